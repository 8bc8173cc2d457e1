"""The @TABLE section of a rule file."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import TypeVar

from playlife.errors import PatternError
from playlife.rules.cost_budget import CostBudget
from playlife.rules.matching import States, TableRow, in_any_order, in_order
from playlife.rules.multistate import MAX_STATES
from playlife.rules.neighbourhood import NAMES
from playlife.text.excerpt import excerpt

T = TypeVar("T")

MAX_TRANSITIONS = 400_000
_LINE_COST = 200
_TRANSITION_COST = 45
_IMAGE_COST = 10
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


def read_table(lines: list[tuple[int, str]], budget: CostBudget) -> tuple[int, tuple[int, ...], bytes, str]:
    """The states, order, nodes and neighbourhood of a table's `Diagram`, from its numbered lines."""
    settings: dict[str, str] = {}
    body = []
    for number, line in lines:
        if setting := re.fullmatch(r"(n_states|neighborhood|symmetries)\s*:\s*(\w{1,30})", line):
            settings[setting[1]] = setting[2]
        else:
            body.append((number, line))
    states = _choice(settings, "n_states", {str(count): count for count in range(2, MAX_STATES + 1)})
    suffix, ring, symmetries = _choice(settings, "neighborhood", _NEIGHBOURHOODS)
    turns, mirrored = _choice(
        settings, "symmetries", symmetries | {"none": (1, False), "permute": (0, False)}
    )
    order = tuple(NAMES.index(name) for name in ["C", *ring.split()])
    transitions = list(itertools.islice(_transitions(body, states, len(order), budget), MAX_TRANSITIONS + 1))
    if turns:
        images = _images(transitions, _arrangements(len(order) - 1, turns, mirrored), budget)
        transitions = list(itertools.islice(images, MAX_TRANSITIONS + 1))
    if len(transitions) > MAX_TRANSITIONS:
        raise _too_long()
    anything = (frozenset(range(states)),) * (len(order) - 1)
    transitions += [((frozenset({state}), *anything), state) for state in range(states)]
    return states, order, (in_order if turns else in_any_order)(transitions, states, budget), suffix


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


def _transitions(
    lines: list[tuple[int, str]], states: int, cells: int, budget: CostBudget
) -> Iterator[TableRow]:
    singles = [frozenset({state}) for state in range(states)]
    variables: dict[str, States] = {}
    kinds = {kind: kind for kind in singles}  # Equal sets compare at once if they are one object.

    def meaning(word: str) -> States:
        return variables[word] if word in variables else singles[int(word) if word.isdecimal() else states]

    for number, line in lines:
        budget.spend(_LINE_COST + 2 * len(line))
        try:
            if variable := re.fullmatch(r"var\s+([^\s={]+)(.*)", line):
                words = re.findall(r"[^\s,={}]+", variable[2])  # As in Golly, = and braces are optional.
                parts = set(map(meaning, words))
                budget.spend(4 * len(words) + sum(map(len, parts)))
                kind = frozenset().union(*parts)
                variables[variable[1]] = kinds.setdefault(kind, kind)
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
        except PatternError:
            raise
        except (IndexError, ValueError):
            raise unreadable(number, line) from None
        if (count := math.prod(len(variables[word]) for word in bound)) > MAX_TRANSITIONS:
            raise _too_long()
        budget.spend(count * _TRANSITION_COST + sum(2 * len(variables[word]) for word in bound))
        # Each cell is picked from the values of the bound variables, followed by the line's own sets.
        places = [bound.index(word) if word in bound else len(bound) + at for at, word in enumerate(words)]
        pick, own = itemgetter(*places[:-1]), (*allowed, meaning(output))
        for values in itertools.product(
            *([singles[state] for state in sorted(variables[word])] for word in bound)
        ):
            sets = values + own
            (state,) = sets[places[-1]]
            yield pick(sets), state


def _arrangements(size: int, turns: int, mirrored: bool) -> list[list[int]]:
    """The order of the cells in each image of a ring of neighbours. The centre stays first."""
    signs, shifts = (1, -1) if mirrored else (1,), range(0, size, size // turns)
    return [
        [0, *(1 + (sign * at + shift) % size for at in range(size))] for sign in signs for shift in shifts
    ]


def _images(
    transitions: list[TableRow], arrangements: list[list[int]], budget: CostBudget
) -> Iterator[TableRow]:
    picks = [itemgetter(*arrangement) for arrangement in arrangements]
    for sets, output in transitions:
        budget.spend(_IMAGE_COST * len(picks))
        for image in dict.fromkeys([pick(sets) for pick in picks]):
            yield image, output
