"""The @TABLE section of a rule file."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.rules.diagrams import unfold
from playlife.rules.neighbourhood import NAMES

T = TypeVar("T")
States = frozenset[int]
Transition = tuple[tuple[States, ...], int]
"""What the centre and each neighbour may be, and the new state."""

MAX_TRANSITIONS = 400_000
_SQUARE = {"rotate4": (4, False), "reflect_horizontal": (1, True), "rotate4reflect": (4, True)}

# Each neighbourhood's suffix, its ring of neighbours, and its symmetries as (turns, whether mirrored too).
_NEIGHBOURHOODS = {
    "Moore": ("", "N NE E SE S SW W NW", _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)}),
    "vonNeumann": ("V", "N E S W", _SQUARE),
    "hexagonal": (
        "H",
        "N E SE S W NW",
        {"rotate2": (2, False), "rotate3": (3, False), "rotate6": (6, False), "rotate6reflect": (6, True)},
    ),
    "oneDimensional": ("", "W E", {"reflect": (2, False)}),
}


def unreadable(number: int, line: str) -> PatternError:
    return PatternError(
        "Line {line} of the rule file cannot be read: “{text}”.", line=number, text=excerpt(line)
    )


def read_table(lines: list[tuple[int, str]]) -> tuple[int, tuple[int, ...], bytes, str]:
    """The states, order, nodes and neighbourhood of a table's `Diagram`, from its numbered lines."""
    settings: dict[str, str] = {}
    body = []
    for number, line in lines:
        if setting := re.fullmatch(r"(n_states|neighborhood|symmetries)\s*:\s*(\w{1,30})", line):
            settings[setting[1]] = setting[2]
        else:
            body.append((number, line))
    states = _choice(settings, "n_states", {str(count): count for count in range(2, 257)})
    suffix, ring, symmetries = _choice(settings, "neighborhood", _NEIGHBOURHOODS)
    turns, mirrored = _choice(
        settings, "symmetries", symmetries | {"none": (1, False), "permute": (0, False)}
    )
    order = tuple(NAMES.index(name) for name in ["C", *ring.split()])
    transitions = list(itertools.islice(_transitions(body, states, len(order)), MAX_TRANSITIONS + 1))
    if turns:
        images = (_images(transition, turns, mirrored) for transition in transitions)
        transitions = list(itertools.islice(itertools.chain.from_iterable(images), MAX_TRANSITIONS + 1))
    if len(transitions) > MAX_TRANSITIONS:
        raise _too_long()
    anything = (frozenset(range(states)),) * (len(order) - 1)
    transitions += [((frozenset({state}), *anything), state) for state in range(states)]
    return states, order, (_in_order if turns else _in_any_order)(transitions, states), suffix


def _choice(settings: dict[str, str], key: str, choices: dict[str, T]) -> T:
    if settings.get(key) not in choices:
        raise PatternError(
            "The rule file's {key} is missing or not supported: “{value}”.",
            key=key,
            value=settings.get(key, ""),
        )
    return choices[settings[key]]


def _too_long() -> PatternError:
    return PatternError("The rule table expands to over {limit} transitions.", limit=f"{MAX_TRANSITIONS:,}")


def _transitions(lines: list[tuple[int, str]], states: int, cells: int) -> Iterator[Transition]:
    singles = [frozenset({state}) for state in range(states)]
    variables: dict[str, States] = {}

    def meaning(word: str) -> States:
        return variables[word] if word in variables else singles[int(word) if word.isdecimal() else states]

    for number, line in lines:
        try:
            if variable := re.fullmatch(r"var\s+([^\s={]+)(.*)", line):
                words = re.findall(r"[^\s,={}]+", variable[2])  # As in Golly, = and braces are optional.
                variables[variable[1]] = frozenset().union(*map(meaning, words))
                continue
            words = re.findall(r"[^\s,]+", line)
            if len(words) == 1 and states <= 10:
                words = list(words[0])
            *inputs, output = words
            allowed = [meaning(word) for word in inputs]
            # A variable that is used twice has the same value both times.
            bound = [word for word, uses in Counter(words).items() if uses > 1 and word in variables]
            if len(inputs) != cells or (output not in bound and len(meaning(output)) != 1):
                raise unreadable(number, line)
        except (IndexError, ValueError):
            raise unreadable(number, line) from None
        if math.prod(len(variables[word]) for word in bound) > MAX_TRANSITIONS:
            raise _too_long()
        for values in itertools.product(*(sorted(variables[word]) for word in bound)):
            chosen = dict(zip(bound, values, strict=True))
            sets = (
                singles[chosen[w]] if w in chosen else each for w, each in zip(inputs, allowed, strict=True)
            )
            yield tuple(sets), chosen[output] if output in chosen else min(meaning(output))


def _images(transition: Transition, turns: int, mirrored: bool) -> list[Transition]:
    (centre, *ring), output = transition
    size = len(ring)
    signs, shifts = (1, -1) if mirrored else (1,), range(0, size, size // turns)
    images = (
        tuple(ring[(sign * i + shift) % size] for i in range(size)) for sign in signs for shift in shifts
    )
    return [((centre, *image), output) for image in dict.fromkeys(images)]


def _classes(kinds: list[States], states: int) -> tuple[list[int], list[int]]:
    """Groups the states that lie in just the same sets: a state from each group, and each state's group."""
    numbers: dict[tuple[bool, ...], int] = {}
    groups = [
        numbers.setdefault(tuple(state in kind for kind in kinds), len(numbers)) for state in range(states)
    ]
    return [groups.index(number) for number in range(len(numbers))], groups


def _in_order(transitions: list[Transition], states: int) -> bytes:
    """A situation is the transitions that still match, as the bits of a number."""
    depth = len(transitions[0][0])

    def bits(flags: Iterator[bool]) -> int:
        return int("".join("01"[flag] for flag in flags)[::-1], 2)

    allowing, classes = [], []
    for at in range(depth):
        kinds = {sets[at] for sets, _ in transitions}
        examples, class_of = _classes(list(kinds), states)
        allowing.append([bits(state in sets[at] for sets, _ in transitions) for state in examples])
        classes.append(class_of)
    certain = [-1] * depth  # The transitions that match whatever the later cells are.
    for at in reversed(range(depth - 1)):
        certain[at] = certain[at + 1] & bits(len(sets[at + 1]) == states for sets, _ in transitions)

    def follow(matching: int, at: int) -> list[int]:
        narrowed = (matching & allowed for allowed in allowing[at])
        # The first match wins, so nothing after a certain one matters.
        return [each & ((sure := each & certain[at]) ^ sure - 1) for each in narrowed]

    return unfold(
        (1 << len(transitions)) - 1, follow, lambda last: transitions[last.bit_length() - 1][1], classes
    )


def _in_any_order(transitions: list[Transition], states: int) -> bytes:
    """A situation lists, in order, each transition that still matches and the neighbours that it still needs."""
    kinds = list({each for sets, _ in transitions for each in sets[1:]})
    examples, class_of = _classes(kinds, states)
    numbers = {kind: number for number, kind in enumerate(kinds)}
    Need = tuple[int, tuple[int, ...]]

    @cache
    def without(needed: tuple[int, ...], state: int) -> list[tuple[int, ...]]:
        fitting = {number for number in needed if state in kinds[number]}
        # Filling a narrower place is never worse than filling a wider one.
        narrowest = (n for n in sorted(fitting) if not any(kinds[other] < kinds[n] for other in fitting))
        return [needed[: needed.index(n)] + needed[needed.index(n) + 1 :] for n in narrowest]

    def after(needs: tuple[Need, ...], at: int, state: int) -> Iterator[Need]:
        for line, needed in needs:
            for rest in without(needed, state) if at else [needed] * (state in transitions[line][0][0]):
                yield line, rest
                if all(len(kinds[number]) == states for number in rest):
                    return

    def follow(needs: tuple[Need, ...], at: int) -> list[tuple[Need, ...]]:
        return [tuple(sorted(set(after(needs, at, state)))) for state in (examples if at else range(states))]

    start = tuple(
        (line, tuple(sorted(numbers[each] for each in sets[1:])))
        for line, (sets, _) in enumerate(transitions)
    )
    return unfold(
        start,
        follow,
        lambda needs: transitions[needs[0][0]][1],
        [range(states)] + [class_of] * (len(transitions[0][0]) - 1),
    )
