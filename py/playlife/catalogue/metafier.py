"""Rebuilds a drawing out of metapixels that run it, and finds the short link to such an array."""

from dataclasses import replace

import numpy as np

from playlife.catalogue import metapixels
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.formats.links.generated import MOST_A_SIDE, could_be_array
from playlife.formats.links.patterns import View, write_link
from playlife.motion.boxes import grown
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE, ParsedRule, Totalistic
from playlife.snapshot import Snapshot

_TRIAL_STEPS = 256
_WIDEST_MARGIN = 32
_MARGIN_UNDER_B0 = 8  # B0 changes the whole plane at once, so a trial run cannot show the room needed.


def metafy(drawing: Snapshot, margin: int | None = None) -> Snapshot:
    """Rebuild the drawing with a margin. The default covers the cells that it visits in its first steps."""
    rule, box = _rule_of(drawing), drawing.cells.bounds
    if not box:
        raise PatternError("There is nothing to rebuild. Draw or open a pattern first.")
    if margin is not None and margin < 0:
        raise PatternError("A margin cannot be negative.")
    _check_size(box)
    if margin is None and 0 in rule.birth:
        margin = min(_MARGIN_UNDER_B0, _spare(box))
    area = _visited(drawing, box) if margin is None else _widened(box, margin)
    return rebuild(replace(drawing, comments=()), area)  # A script among them would not suit the new cells.


def rebuild(drawing: Snapshot, area: Rect) -> Snapshot:
    """Rebuild the drawing with a metapixel for each cell of the area."""
    _check_size(area)
    cells = metapixels.build(drawing.cells.to_array(area), _rule_of(drawing))
    return replace(drawing, cells=cells, rule=LIFE, generation=0)


def small_link(pattern: Snapshot, view: View | None) -> str | None:
    """A link that holds only the drawing, if rebuilding that gives exactly this pattern."""
    box = pattern.cells.bounds
    if not box or not could_be_array(pattern):
        return None
    grid, rule = metapixels.read(pattern.cells, box)
    if metapixels.build(grid, rule) != pattern.cells:
        return None
    drawing = replace(pattern, cells=Quadtree.from_array(grid), rule=ParsedRule(rule))
    return write_link(drawing, view, array=View(0, 0, *grid.shape[::-1]))


def _rule_of(drawing: Snapshot) -> Totalistic:
    rule = drawing.rule
    counts = rule.transition.counts
    if not counts or counts.neighbourhood:
        raise PatternError(
            "Metapixels imitate only rules of two states that count eight neighbours, such as B3/S23. "
            "This pattern's rule is {rule}.",
            rule=rule.name,
        )
    if rule.grid.kind:
        raise PatternError("Metapixels cannot imitate a bounded grid. Change to the endless plane first.")
    return Totalistic(*counts)


def _check_size(area: Rect) -> None:
    if max(area.width, area.height) > MOST_A_SIDE:
        raise PatternError(
            "That would take {width} × {height} metapixels, over the limit of {limit} a side.",
            width=f"{area.width:,}",
            height=f"{area.height:,}",
            limit=f"{MOST_A_SIDE:,}",
        )


def _spare(box: Rect) -> int:
    return (MOST_A_SIDE - max(box.width, box.height)) // 2


def _widened(box: Rect, margin: int) -> Rect:
    return Rect(*grown(box, margin))


def _visited(drawing: Snapshot, box: Rect) -> Rect:
    """The cells that the drawing visits in its first steps, and a frame round them."""
    most = _widened(box, min(_WIDEST_MARGIN, _spare(box)))
    universe = Simulation(drawing, algorithm="tiles")
    seen = universe.sample(*most, 0).copy()
    for _ in range(_TRIAL_STEPS):
        if seen[[0, -1]].any() or seen[:, [0, -1]].any():
            break
        universe.advance(1)
        seen |= universe.sample(*most, 0)
    xs, ys = (np.flatnonzero(seen.any(axis=axis)).tolist() for axis in (0, 1))
    visited = Rect(most.x + xs[0], most.y + ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1)
    return _widened(visited, 1).overlap(most) or most
