"""Compiles a rule table's transitions into a decision diagram. The first transition that matches wins."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.rules.cost_budget import MAX_COST, CostBudget
from playlife.rules.diagrams import unfold
from playlife.rules.multisets import by_multiset, multiset_cost

States = frozenset[int]
TableRow = tuple[tuple[States, ...], int]
"""One transition of a table: what the centre and each neighbour may be, and the new state."""

_BITS_A_UNIT = 768  # For each unit of cost, in the operations that narrow a set of transitions.
_BITS_A_WORD = 32
_FLAGS_A_UNIT = 32  # In whole-array operations.
_PARTIAL_COST = 100
_CLASS_COST = 20
_COLUMN_COST = 4  # For each transition.
_TRIAL_COST = MAX_COST // 25
_MOST_MULTISET_COST = MAX_COST * 3 // 4
_PLACES_BITS = 24  # The budget runs out long before this many sets of places.


def in_order(transitions: list[TableRow], states: int, budget: CostBudget) -> bytes:
    """Compile a table whose neighbours are ordered. A situation has a bit for each transition that still matches."""
    allowing, anything, classes = [], [], []
    for column in _columns(transitions, budget):
        distinct = list(set(column))
        kinds = _indices(column, distinct)
        holds, class_of = _classes(distinct, states, budget)
        budget.spend(len(column) * len(holds) // _FLAGS_A_UNIT)
        allowing.append([_bits(flags[kinds]) for flags in holds])
        anything.append(_bits(np.logical_and.reduce(holds)[kinds]))
        classes.append(class_of)
    certain = [-1] * len(classes)  # The transitions that match whatever the later cells are.
    for at in reversed(range(len(classes) - 1)):
        certain[at] = certain[at + 1] & anything[at + 1]

    def follow(matching: int, at: int) -> list[int]:
        budget.spend(len(allowing[at]) * (2 + matching.bit_length() // _BITS_A_UNIT))
        # Nothing after the first certain match matters. There always is one: the cell stays as it is.
        sure = matching & certain[at]
        narrowed = [matching & allowed for allowed in allowing[at]]
        return [each & _up_to_lowest(each & sure) for each in narrowed]

    def outcome(matching: int) -> int:
        return transitions[matching.bit_length() - 1][1]

    everything = (1 << len(transitions)) - 1
    return unfold(
        everything, follow, outcome, classes, budget, lambda bits: bits.bit_length() // _BITS_A_WORD
    )


def in_any_order(transitions: list[TableRow], states: int, budget: CostBudget) -> bytes:
    """Compile a `permute` table, by the cheaper of two methods.

    Listing every multiset of neighbours has a known cost. Tracking partial matches costs far less for a simple table
    and far more for a full one, so it is tried first on a small budget.
    """
    kinds = list({kind for sets, _ in transitions for kind in sets[1:]})
    holds, class_of = _classes(kinds, states, budget)
    budget.spend(len(transitions) * (_CLASS_COST + states // _FLAGS_A_UNIT))
    own, *ring = _columns(transitions, budget)
    own_kinds = list(set(own))
    own_holds, own_class_of = _classes(own_kinds, states, budget)
    centres = own_holds[own_class_of][:, _indices(own, own_kinds)]
    known_cost = multiset_cost(centres, len(holds), len(ring))
    if known_cost > _MOST_MULTISET_COST:
        return _by_partial_matches(transitions, kinds, holds, class_of, budget)
    budget.spend(_TRIAL_COST + int(known_cost))
    with suppress(PatternError):
        return _by_partial_matches(transitions, kinds, holds, class_of, CostBudget(_TRIAL_COST))
    fits = [holds[:, _indices(column, kinds)] for column in ring]
    return by_multiset(centres, fits, np.array([output for _, output in transitions], np.int32), class_of)


def _by_partial_matches(
    transitions: list[TableRow],
    kinds: list[States],
    holds: NDArray[np.bool],
    class_of: list[int],
    budget: CostBudget,
) -> bytes:
    """Compile a `permute` table. A situation lists, in order, the partial matches that can still succeed."""
    states = len(class_of)
    partials = _PartialMatches(kinds, states, budget)
    steps = [_Step(partials, flags.tolist()) for flags in holds]
    numbers = {kind: number for number, kind in enumerate(kinds)}
    start = tuple(
        partials.number(line, tuple(sorted(numbers[kind] for kind in sets[1:])))
        for line, (sets, _) in enumerate(transitions)
    )

    def follow(situation: tuple[int, ...], at: int) -> list[tuple[int, ...]]:
        if at == 0:
            budget.spend(2 * len(situation) * states)
            return [
                partials.that_matter(
                    {partial for partial in situation if state in transitions[_line(partial)][0][0]}
                )
                for state in range(states)
            ]
        afters = []
        for step in steps:
            left = list(chain.from_iterable(map(step.__getitem__, situation)))
            budget.spend(_CLASS_COST + 2 * (len(situation) + len(left)))
            afters.append(partials.that_matter(set(left)))
        return afters

    def outcome(situation: tuple[int, ...]) -> int:
        return transitions[_line(situation[0])][1]

    neighbours = len(transitions[0][0]) - 1
    return unfold(start, follow, outcome, [range(states), *[class_of] * neighbours], budget)


def _line(partial: int) -> int:
    return partial >> _PLACES_BITS


class _PartialMatches:
    """Numbers the partial matches. Each is a transition and its unfilled places, and sorts by the transition.

    A place is the index of a kind: the set of states that can fill it.
    """

    def __init__(self, kinds: list[States], states: int, budget: CostBudget) -> None:
        self._masks = [sum(1 << state for state in kind) for kind in kinds]
        self._anything, self._budget = (1 << states) - 1, budget
        self._numbers: dict[tuple[int, ...], int] = {}
        self._places: dict[int, tuple[int, ...]] = {}
        self._certain: set[int] = set()

    def number(self, line: int, places: tuple[int, ...]) -> int:
        self._budget.spend(_PARTIAL_COST)
        partial = line << _PLACES_BITS | self._numbers.setdefault(places, len(self._numbers))
        self._places[partial] = places
        if all(self._masks[place] == self._anything for place in places):
            self._certain.add(partial)
        return partial

    def filled(self, partial: int, fits: list[bool]) -> list[int]:
        """The partial matches that this one can become after a neighbour that fits those kinds."""
        places = self._places[partial]
        fitting = {place: self._masks[place] for place in places if fits[place]}
        self._budget.spend(_PARTIAL_COST // 2 + 2 * len(fitting) ** 2)
        left = []
        for place, mask in fitting.items():
            # Filling a narrower place is never worse than filling a wider one.
            if not any(other != mask and other & mask == other for other in fitting.values()):
                at = places.index(place)
                left.append(self.number(_line(partial), places[:at] + places[at + 1 :]))
        return left

    def that_matter(self, partials: set[int]) -> tuple[int, ...]:
        """Sort them, and drop those after the first that must succeed. The default of staying unchanged always does."""
        ordered = sorted(partials)
        certain = min(partials & self._certain)
        return *ordered[: bisect_left(ordered, _line(certain) << _PLACES_BITS)], certain


class _Step(dict[int, list[int]]):
    """A cache of what each partial match becomes after one class of neighbour."""

    def __init__(self, partials: _PartialMatches, fits: list[bool]) -> None:
        self._partials, self._fits = partials, fits

    def __missing__(self, partial: int) -> list[int]:
        self[partial] = self._partials.filled(partial, self._fits)
        return self[partial]


def _classes(kinds: Sequence[States], states: int, budget: CostBudget) -> tuple[NDArray[np.bool], list[int]]:
    """Groups the states that lie in just the same kinds: the kinds that hold each class, and each state's class."""
    budget.spend(sum(_CLASS_COST + 3 * len(kind) + states // _FLAGS_A_UNIT for kind in kinds))
    holds = np.zeros((states, len(kinds)), bool)
    for number, kind in enumerate(kinds):
        holds[list(kind), number] = True
    numbers: dict[bytes, int] = {}
    class_of = [numbers.setdefault(row.tobytes(), len(numbers)) for row in holds]
    return holds[[class_of.index(number) for number in range(len(numbers))]], class_of


def _columns(transitions: list[TableRow], budget: CostBudget) -> Iterator[list[States]]:
    """For each cell in turn, what every transition allows there."""
    for at in range(len(transitions[0][0])):
        budget.spend(_COLUMN_COST * len(transitions))
        yield [sets[at] for sets, _ in transitions]


def _indices(column: Sequence[States], kinds: list[States]) -> NDArray[np.intp]:
    numbers = {kind: number for number, kind in enumerate(kinds)}
    return np.fromiter(map(numbers.__getitem__, column), np.intp, len(column))


def _bits(flags: NDArray[Any]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _up_to_lowest(bits: int) -> int:
    """The lowest set bit, and all below it."""
    return bits ^ (bits - 1)
