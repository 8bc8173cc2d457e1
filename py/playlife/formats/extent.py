"""Limits on where a file's cells may lie: inside their grid, and within the depth of a quadtree."""

from dataclasses import replace

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot


def within_grid(pattern: Snapshot) -> Snapshot:
    """Drop the cells that lie outside the pattern's grid, and record their number in `dropped`."""
    grid, box = pattern.rule.grid, pattern.cells.bounds
    if box is None or not grid.kind:
        return pattern
    x, width = (grid.left, grid.width) if grid.width else (box.x, box.width)
    y, height = (grid.top, grid.height) if grid.height else (box.y, box.height)
    kept = pattern.cells.cropped(Rect(x, y, width, height))
    return replace(pattern, cells=kept, dropped=pattern.cells.population - kept.population)


def too_deep() -> PatternError:
    return PatternError(
        "The pattern is too wide or too tall for the quadtree depth limit of {limit}.", limit=MAX_TREE_DEPTH
    )
