"""Strips the trails and marks from History and Super patterns, so that analysis sees only live cells."""

from dataclasses import replace

import numpy as np

from playlife.analysis.running import after
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Leaves, occupied
from playlife.quadtree.slices import finish
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

_WALL = 6  # The boundary state, which kills the live cells next to it.
_INVESTIGATOR_WALL = 3  # The boundary state of the Investigator rules, which leave no trails.


def plain_rule(rule: ParsedRule) -> ParsedRule:
    """Return the rule without its History or Super states."""
    transition = rule.transition
    if transition.base_rule and transition.layer in ("History", "Super"):
        return replace(rule, transition=transition.base_rule)
    return rule


def live_cells(pattern: Snapshot) -> Quadtree:
    if plain_rule(pattern.rule) == pattern.rule:
        return pattern.cells
    return pattern.cells.merged(pattern.cells, lambda leaves, _: leaves[:, :1])


def walls_of(pattern: Snapshot) -> Quadtree:
    if plain_rule(pattern.rule) == pattern.rule or pattern.cells.highest_state < _WALL:
        return Quadtree.empty()

    def in_walls(leaves: Leaves, _: Leaves) -> Leaves:
        bits = [[0xFFFF * (_WALL >> plane & 1)] for plane in range(leaves.shape[1])]
        return ~occupied(leaves ^ np.array(bits, np.uint16))

    return pattern.cells.merged(pattern.cells, in_walls)


def without_marks(pattern: Snapshot) -> Snapshot:
    """Return an equivalent pattern that has only the live cells and any walls."""
    if not pattern.rule.transition.layer:
        return pattern
    bare = _bare(pattern)
    if bare.cells.highest_state == _INVESTIGATOR_WALL and pattern.rule.states_of == "Super":
        # A wall erases some marks in the first generation, which can prevent a birth. If so, start one later.
        later = _bare(finish(after(pattern, 1)))
        return bare if finish(after(bare, 1)).cells == later.cells else later
    return bare


def _bare(pattern: Snapshot) -> Snapshot:
    transition, cells, walls = pattern.rule.transition, live_cells(pattern), walls_of(pattern)
    if not walls.bounds:
        return replace(pattern, cells=cells, rule=plain_rule(pattern.rule))
    walls = Quadtree.filled(walls.bounds, _INVESTIGATOR_WALL).merged(walls, lambda a, b: a & occupied(b))
    rule = replace(pattern.rule, transition=transition.with_layer("Investigator"))
    return replace(pattern, cells=cells.combined(walls, "or"), rule=rule)
