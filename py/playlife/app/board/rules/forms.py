"""Converts rules to and from their History form, and drops the states that a new rule lacks."""

from dataclasses import replace

import numpy as np

from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Leaves, pack, unpack
from playlife.rules import ParsedRule
from playlife.rules.layers import LAYERS
from playlife.rules.multistate import MAX_STATES
from playlife.rules.spelling import toggle_history


def other_form(rule: ParsedRule) -> ParsedRule:
    """The History form of a plain rule, or the plain rule under History, Super or Investigator."""
    return replace(rule, transition=toggle_history(rule.transition))


def live_cells(cells: Quadtree, rule: ParsedRule) -> Quadtree:
    """The cells that the plain rule takes to be alive, in state 1."""
    if not rule.transition.layer:
        return cells
    return _recoloured(cells, dict.fromkeys(LAYERS[rule.transition.layer].alive, 1))


def below(cells: Quadtree, states: int) -> Quadtree:
    """Return the cells whose state is less than `states`."""
    return (
        _recoloured(cells, {state: state for state in range(states)})
        if cells.highest_state >= states
        else cells
    )


def _recoloured(cells: Quadtree, new_states: dict[int, int]) -> Quadtree:
    table = np.array([new_states.get(state, 0) for state in range(MAX_STATES)], np.uint8)

    def recolour(leaves: Leaves, _same: Leaves) -> Leaves:
        return pack(table[unpack(leaves)])

    return cells.merged(cells, recolour)
