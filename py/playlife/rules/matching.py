"""From a table's transitions to a decision diagram. The first transition that matches wins."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.rules.diagrams import unfold
from playlife.rules.effort import MAX_EFFORT, Effort
from playlife.rules.tallies import by_tally, tally_effort

States = frozenset[int]
Transition = tuple[tuple[States, ...], int]
"""What the centre and each neighbour may be, and the new state."""

_BITS_A_UNIT = 768  # Of effort, in the operations that narrow a set of transitions.
_BITS_A_WORD = 32
_FLAGS_A_UNIT = 32  # In whole-array operations.
_NEED_EFFORT = 100
_CLASS_EFFORT = 20
_COLUMN_EFFORT = 4  # For each transition.
_TRIAL_EFFORT = MAX_EFFORT // 25
_MOST_TALLY_EFFORT = MAX_EFFORT * 3 // 4
_PLACES_BITS = 24  # The limit on effort comes long before this many sets of places.


def in_order(transitions: list[Transition], states: int, effort: Effort) -> bytes:
    """A situation is the transitions that still match, as the bits of a number."""
    allowing, anything, classes = [], [], []
    for column in _columns(transitions, effort):
        distinct = list(set(column))
        kinds = _indices(column, distinct)
        holds, class_of = _classes(distinct, states, effort)
        effort.spend(len(column) * len(holds) // _FLAGS_A_UNIT)
        allowing.append([_bits(flags[kinds]) for flags in holds])
        anything.append(_bits(np.logical_and.reduce(holds)[kinds]))
        classes.append(class_of)
    certain = [-1] * len(classes)  # The transitions that match whatever the later cells are.
    for at in reversed(range(len(classes) - 1)):
        certain[at] = certain[at + 1] & anything[at + 1]

    def follow(matching: int, at: int) -> list[int]:
        effort.spend(len(allowing[at]) * (2 + matching.bit_length() // _BITS_A_UNIT))
        # Nothing after the first certain match matters. There always is one: the cell stays as it is.
        sure = matching & certain[at]
        narrowed = [matching & allowed for allowed in allowing[at]]
        return [each & _up_to_lowest(each & sure) for each in narrowed]

    def outcome(matching: int) -> int:
        return transitions[matching.bit_length() - 1][1]

    everything = (1 << len(transitions)) - 1
    return unfold(
        everything, follow, outcome, classes, effort, lambda bits: bits.bit_length() // _BITS_A_WORD
    )


def in_any_order(transitions: list[Transition], states: int, effort: Effort) -> bytes:
    """Tallies take a known effort. Needs take much less for a simple table, and much more for a full one."""
    kinds = list({kind for sets, _ in transitions for kind in sets[1:]})
    holds, class_of = _classes(kinds, states, effort)
    effort.spend(len(transitions) * (_CLASS_EFFORT + states // _FLAGS_A_UNIT))
    own, *ring = _columns(transitions, effort)
    own_kinds = list(set(own))
    own_holds, own_class_of = _classes(own_kinds, states, effort)
    centres = own_holds[own_class_of][:, _indices(own, own_kinds)]
    known_effort = tally_effort(centres, len(holds), len(ring))
    if known_effort > _MOST_TALLY_EFFORT:
        return _by_needs(transitions, kinds, holds, class_of, effort)
    effort.spend(_TRIAL_EFFORT + int(known_effort))
    with suppress(PatternError):
        return _by_needs(transitions, kinds, holds, class_of, Effort(_TRIAL_EFFORT))
    fits = [holds[:, _indices(column, kinds)] for column in ring]
    return by_tally(centres, fits, np.array([output for _, output in transitions], np.int32), class_of)


def _by_needs(
    transitions: list[Transition],
    kinds: list[States],
    holds: NDArray[np.bool],
    class_of: list[int],
    effort: Effort,
) -> bytes:
    """A situation lists, in order, the needs of the transitions that still match."""
    states = len(class_of)
    needs = _Needs(kinds, states, effort)
    steps = [_Step(needs, flags.tolist()) for flags in holds]
    numbers = {kind: number for number, kind in enumerate(kinds)}
    start = tuple(
        needs.number(line, tuple(sorted(numbers[kind] for kind in sets[1:])))
        for line, (sets, _) in enumerate(transitions)
    )

    def follow(situation: tuple[int, ...], at: int) -> list[tuple[int, ...]]:
        if at == 0:
            effort.spend(2 * len(situation) * states)
            return [
                needs.that_matter({need for need in situation if state in transitions[_line(need)][0][0]})
                for state in range(states)
            ]
        afters = []
        for step in steps:
            left = list(chain.from_iterable(map(step.__getitem__, situation)))
            effort.spend(_CLASS_EFFORT + 2 * (len(situation) + len(left)))
            afters.append(needs.that_matter(set(left)))
        return afters

    def outcome(situation: tuple[int, ...]) -> int:
        return transitions[_line(situation[0])][1]

    neighbours = len(transitions[0][0]) - 1
    return unfold(start, follow, outcome, [range(states), *[class_of] * neighbours], effort)


def _line(need: int) -> int:
    return need >> _PLACES_BITS


class _Needs:
    """A need is a transition and its unfilled places, as one number that sorts by the transition.

    A place is the index of a kind: the set of states that can fill it.
    """

    def __init__(self, kinds: list[States], states: int, effort: Effort) -> None:
        self._masks = [sum(1 << state for state in kind) for kind in kinds]
        self._anything, self._effort = (1 << states) - 1, effort
        self._numbers: dict[tuple[int, ...], int] = {}
        self._places: dict[int, tuple[int, ...]] = {}
        self._certain: set[int] = set()

    def number(self, line: int, places: tuple[int, ...]) -> int:
        self._effort.spend(_NEED_EFFORT)
        need = line << _PLACES_BITS | self._numbers.setdefault(places, len(self._numbers))
        self._places[need] = places
        if all(self._masks[place] == self._anything for place in places):
            self._certain.add(need)
        return need

    def filled(self, need: int, fits: list[bool]) -> list[int]:
        """What may be left of a need after a neighbour that fits those kinds."""
        places = self._places[need]
        fitting = {place: self._masks[place] for place in places if fits[place]}
        self._effort.spend(_NEED_EFFORT // 2 + 2 * len(fitting) ** 2)
        left = []
        for place, mask in fitting.items():
            # Filling a narrower place is never worse than filling a wider one.
            if not any(other != mask and other & mask == other for other in fitting.values()):
                at = places.index(place)
                left.append(self.number(_line(need), places[:at] + places[at + 1 :]))
        return left

    def that_matter(self, needs: set[int]) -> tuple[int, ...]:
        """In order, up to the first that any neighbours meet. There always is one: the cell stays as it is."""
        ordered = sorted(needs)
        certain = min(needs & self._certain)
        return *ordered[: bisect_left(ordered, _line(certain) << _PLACES_BITS)], certain


class _Step(dict[int, list[int]]):
    """What one class of neighbour leaves of each need, worked out when first asked."""

    def __init__(self, needs: _Needs, fits: list[bool]) -> None:
        self._needs, self._fits = needs, fits

    def __missing__(self, need: int) -> list[int]:
        self[need] = self._needs.filled(need, self._fits)
        return self[need]


def _classes(kinds: Sequence[States], states: int, effort: Effort) -> tuple[NDArray[np.bool], list[int]]:
    """Groups the states that lie in just the same kinds: the kinds that hold each class, and each state's class."""
    effort.spend(sum(_CLASS_EFFORT + 3 * len(kind) + states // _FLAGS_A_UNIT for kind in kinds))
    holds = np.zeros((states, len(kinds)), bool)
    for number, kind in enumerate(kinds):
        holds[list(kind), number] = True
    numbers: dict[bytes, int] = {}
    class_of = [numbers.setdefault(row.tobytes(), len(numbers)) for row in holds]
    return holds[[class_of.index(number) for number in range(len(numbers))]], class_of


def _columns(transitions: list[Transition], effort: Effort) -> Iterator[list[States]]:
    """For each cell in turn, what every transition allows there."""
    for at in range(len(transitions[0][0])):
        effort.spend(_COLUMN_EFFORT * len(transitions))
        yield [sets[at] for sets, _ in transitions]


def _indices(column: Sequence[States], kinds: list[States]) -> NDArray[np.intp]:
    numbers = {kind: number for number, kind in enumerate(kinds)}
    return np.fromiter(map(numbers.__getitem__, column), np.intp, len(column))


def _bits(flags: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _up_to_lowest(bits: int) -> int:
    """The lowest set bit, and all below it."""
    return bits ^ (bits - 1)
