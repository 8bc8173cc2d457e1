"""Makes a rule from a Python function, by calling it on every neighbourhood and recording the results."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

import numpy as np

from playlife.errors import PatternError
from playlife.rules.chance import first_use_of_chance
from playlife.rules.neighbourhood import COUNTED
from playlife.rules.rule import ParsedRule
from playlife.rules.simplest import simplest_transition
from playlife.rules.truth_table import TruthTable
from playlife.text.excerpt import excerpt

MAX_CASES = 300_000
"""The most combinations of a cell and its neighbours that a function is called on."""

RuleFunction = Callable[[int, tuple[int, ...]], object]

_SUFFIXES = {"moore": "", "vonneumann": "V", "hexagonal": "H"}


def rule_from_function(function: RuleFunction, states: int, neighbourhood: str, counted: bool) -> ParsedRule:
    """`counted` is whether the function takes the number of neighbours in each state, and not the neighbours."""
    if not callable(function):
        raise TypeError(f"A rule is made from a function, not from {type(function).__name__}.")
    suffix, states = _suffix_of(neighbourhood), operator.index(states)
    size = COUNTED[suffix].bit_count()
    _check_states(states, size, counted)
    if counted:
        rings = list(combinations_with_replacement(range(states), size))
        arguments = [tuple(map(ring.count, range(states))) for ring in rings]
    else:
        rings = arguments = list(product(range(states), repeat=size))
    results = _Caller(function, states, counted).results(list(product(range(states), arguments)))
    table = TruthTable(
        suffix, counted, np.array(rings, np.uint8), np.array(results, np.uint8).reshape(states, -1)
    )
    if states > 2 and results[0]:
        raise PatternError(
            "The function turns an empty cell with no neighbours into state {state}, which would fill the "
            "whole plane at once. Only a rule of two states can do that (B0). Make state 0 the one that stays still.",
            state=results[0],
        )
    return ParsedRule(simplest_transition(table))


def most_states(size: int, counted: bool) -> int:
    """The most states that a function of `size` neighbours can have."""

    def cases(states: int) -> int:
        return states * (math.comb(states + size - 1, size) if counted else int(states**size))

    return max(states for states in range(2, 257) if cases(states) <= MAX_CASES)


def _suffix_of(neighbourhood: str) -> str:
    suffix = _SUFFIXES.get(re.sub(r"[\s_-]", "", str(neighbourhood).lower()))
    if suffix is None:
        raise PatternError(
            "Unknown neighbourhood “{name}”. Choose “moore”, “von neumann” or “hexagonal”.",
            name=excerpt(str(neighbourhood)),
        )
    return suffix


def _check_states(states: int, size: int, counted: bool) -> None:
    most, most_counted = most_states(size, counted), most_states(size, counted=True)
    if most < states <= most_counted:
        raise PatternError(
            "A function of {size} neighbours can have 2 to {most} states, not {states}. "
            "One that is given counts of each state (Rule.from_counts) can have {most_counted}.",
            size=size,
            most=most,
            states=states,
            most_counted=most_counted,
        )
    if not 2 <= states <= most:
        raise PatternError(
            "A function of {size} neighbours can have 2 to {most} states, not {states}.",
            size=size,
            most=most,
            states=states,
        )


@dataclass(frozen=True)
class _Caller:
    """Calls the user's function, and reports each fault with the call that shows it."""

    function: RuleFunction
    states: int
    counted: bool

    def results(self, cases: list[tuple[int, tuple[int, ...]]]) -> list[int]:
        results = [self._call(*case) for case in cases]

        def repeat(indices: Iterable[int]) -> None:
            for index in indices:
                if (again := self._call(*cases[index])) != results[index]:
                    raise PatternError(
                        "The function returned {first} and then {second} for {case}. A rule cannot use chance "
                        "or remember earlier calls: the same neighbourhood must always give the same state.",
                        first=results[index],
                        second=again,
                        case=self._written(*cases[index]),
                    )

        if (index := first_use_of_chance(self.function, repeat, len(cases))) is not None:
            raise PatternError(
                "The function draws a random number for {case}. A rule cannot use chance: "
                "the same neighbourhood must always give the same state.",
                case=self._written(*cases[index]),
            )
        return results

    def _call(self, cell: int, around: tuple[int, ...]) -> int:
        try:
            result = self.function(cell, around)
        except Exception as error:
            raise PatternError(
                "The function raised {error} for {case}.",
                error=f"{type(error).__name__} ({str(error)[:200]})" if str(error) else type(error).__name__,
                case=self._written(cell, around),
            ) from error
        if isinstance(result, (int, np.integer, np.bool_)) and 0 <= (state := int(result)) < self.states:
            return state
        if result is None:
            raise PatternError(
                "The function returned None for {case}. Is a return statement missing?",
                case=self._written(cell, around),
            )
        raise PatternError(
            "The function returned {result} for {case}. A state is a whole number from 0 to {highest}.",
            result=excerpt(repr(result)),
            case=self._written(cell, around),
            highest=self.states - 1,
        )

    def _written(self, cell: int, around: tuple[int, ...]) -> str:
        return f"cell={cell}, {'counts' if self.counted else 'neighbours'}={around}"
