"""Finds the simplest family of rules that can express a truth table."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.rules.circuits import LAYER_STATES, planes_for
from playlife.rules.mapped import isotropic, letters_of, map_rule, parse_shapes, wolfram
from playlife.rules.multistate import CLASS_WORDS, WIREWORLD, Annotated, Generations
from playlife.rules.neighbourhood import CASES, CENTRE, COUNTED, NAMES, tabulate
from playlife.rules.rule_file import read_rule_file
from playlife.rules.spelling import parse_wolfram
from playlife.rules.totalistic import Totalistic
from playlife.rules.transition import Transition, TwoState
from playlife.rules.truth_table import TruthTable

_LANGTON_STATES = 8


def simplest_transition(table: TruthTable) -> Transition:
    """A rule that has a rule string, if one is equal to the table, and otherwise a rule file's diagram."""
    base = _two_state_rule(_births_and_survivals(table), table.neighbourhood)
    if table.states == 2:
        return base
    for candidate in _multistate_candidates(table, base.respelled(layered=True)):
        if _agrees(candidate, table):
            return candidate
    return read_rule_file(table.rule_file())


def _births_and_survivals(table: TruthTable) -> int:
    """The 512-bit table of where the result is state 1, among cells of states 0 and 1."""
    squares = (np.array(CASES)[:, None] >> np.arange(9)[::-1] & 1).astype(np.uint8)
    results = table.results[squares[:, NAMES.index("C")], table.indices_of(squares[:, table.places])]
    return tabulate(lambda case: results[case] == 1)


def _two_state_rule(bits: int, neighbourhood: str) -> TwoState:
    candidates = _two_state_candidates(bits, neighbourhood)
    return next((rule for rule in candidates if rule.table == bits), None) or map_rule(bits, neighbourhood)


def _two_state_candidates(bits: int, neighbourhood: str) -> Iterator[TwoState]:
    """The one rule of each family that could have this table, simplest first."""
    births, survivals = (
        {case & ~CENTRE for case in CASES if case & CENTRE == centre and bits >> case & 1}
        for centre in (0, CENTRE)
    )
    for suffix in [neighbourhood] if neighbourhood else ["", "V", "H"]:
        birth, survival = (
            frozenset((case & COUNTED[suffix]).bit_count() for case in cases) for cases in (births, survivals)
        )
        yield Totalistic(birth, survival, suffix)
    if not neighbourhood:
        yield isotropic(_shapes(births), _shapes(survivals))
        yield wolfram(sum((bits >> (above << 6) & 1) << above for above in range(1, 8)))


def _shapes(cases: set[int]) -> tuple[str, set[int]]:
    """Hensel's spelling and the cases of the shapes that lie wholly among these cases."""
    spelling = "".join(
        f"{count}{letter}"
        for count in range(9)
        for letter, images in letters_of(count).items()
        if images <= cases
    )
    return parse_shapes(spelling, spelling)


def _multistate_candidates(table: TruthTable, base: TwoState) -> Iterator[Transition]:
    if parse_wolfram(str(base)):  # A Wolfram rule has no spelling with more states.
        base = map_rule(base.table, "")
    yield Generations(base, table.states)
    if table.states == LAYER_STATES["History"]:
        yield Annotated(base, "History")
    if table.states == WIREWORLD.states and not table.neighbourhood:
        yield WIREWORLD
    if table.states == _LANGTON_STATES and table.neighbourhood == "V" and not table.counted:
        from playlife.rules import langton

        yield langton.diagram()


def _agrees(candidate: Transition, table: TruthTable) -> bool:
    """Whether the candidate gives the table's result in every case. All the cases run at once, as arrays."""
    square = np.zeros((9, *table.results.shape), np.uint8)
    square[table.places] = table.rings.T[:, None]
    square[NAMES.index("C")] = np.arange(table.states)[:, None]
    return np.array_equal(_next_states(candidate, square), table.results)


def _next_states(transition: Transition, square: NDArray[np.uint8]) -> NDArray[Any]:
    if walk := transition.diagram_walk:
        words = np.frombuffer(transition.nodes, "<i4")
        found = np.full(square.shape[1:], CLASS_WORDS * len(walk.order))
        for depth, place in enumerate(walk.order):
            found = words[found + words[CLASS_WORDS * depth :][square[place]]]
        return found
    (circuit,) = transition.circuits()
    cells: list[Any] = [
        tuple(cell >> plane & 1 == 1 for plane in range(planes_for(transition.states))) for cell in square
    ]
    planes = circuit.combine(*(circuit.summarise(*cells[start : start + 3]) for start in (0, 3, 6)))
    return np.packbits(planes, axis=0, bitorder="little")[0, ...]
