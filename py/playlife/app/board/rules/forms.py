"""Changes the board to its rule's History form and back, and drops the states that a new rule lacks."""

from dataclasses import replace

import numpy as np

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Leaves, pack, unpack
from playlife.rules import ParsedRule
from playlife.rules.layers import LAYERS
from playlife.rules.multistate import MAX_STATES
from playlife.rules.spelling import toggle_history


def switch_history(document: Document, channel: Channel) -> None:
    """Switch as one undo step, keeping the live cells. Raises PatternError if the rule has no other form."""
    rule = replace(document.rule, transition=toggle_history(document.rule.transition))
    document.land_floating()
    cells = document.universe.snapshot().cells
    kept = _live_cells(cells, document.rule)
    document.edit(rule=rule, cells=kept)
    if kept == cells:
        channel.notice("The rule is now {rule}.", rule=rule)
    else:
        channel.notice("The rule is now {rule}. Undo brings back the trails and marks.", rule=rule)


def _live_cells(cells: Quadtree, rule: ParsedRule) -> Quadtree:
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
