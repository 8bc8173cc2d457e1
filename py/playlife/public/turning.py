"""Turns and flips a pattern's cells, where its grid and its lattice have that symmetry."""

from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.rules import Grid, ParsedRule


def turned(cells: Quadtree, rule: ParsedRule, quarters: int) -> Quadtree:
    grid = rule.grid
    if not grid.kind and rule.traits.lattice == "squares":
        # A quadtree turns about a corner of the cell (0, 0), which leaves that cell one place off.
        return cells.turned(quarters).moved(*((0, 0), (1, 0), (1, 1), (0, 1))[quarters % 4])
    if quarters % 2:
        if rule.traits.lattice != "squares":
            raise PatternError(
                "The cells of {rule} are not squares, so they have no quarter turn.", rule=str(rule)
            )
        if grid.width != grid.height or grid.shift or grid.kind in ("K", "S"):
            raise PatternError("A quarter turn does not map the grid of {rule} onto itself.", rule=str(rule))
        cells = _mirrored(cells.transposed(), rule, "x")
    if quarters % 4 < 2:
        return cells
    if (grid.kind == "K" and grid.shift) or not _triangles_match(rule, "xy"):
        raise PatternError("A half turn does not map the grid of {rule} onto itself.", rule=str(rule))
    return _mirrored(_mirrored(cells, rule, "x"), rule, "y")


def flipped(cells: Quadtree, rule: ParsedRule, axis: str) -> Quadtree:
    if rule.traits.lattice == "hexagons":
        raise PatternError(
            "The rows of {rule} are slanted, so a flip would change the shape. A half turn is possible.",
            rule=str(rule),
        )
    if not (_joins_match(rule.grid, axis) and _triangles_match(rule, axis)):
        raise PatternError(
            "A flip in {axis} does not map the grid of {rule} onto itself.", axis=axis, rule=str(rule)
        )
    return _mirrored(cells, rule, axis)


def _joins_match(grid: Grid, axis: str) -> bool:
    """Whether the grid's edges are joined in the same way after a flip."""
    if not grid.shift:
        return grid.kind != "S"
    if grid.kind == "K":
        return axis != "xy"[grid.axis]
    # A flip reverses a torus's shift, which changes nothing only if that is half of the side.
    return 2 * abs(grid.shift) == (grid.width, grid.height)[grid.axis]


def _triangles_match(rule: ParsedRule, axes: str) -> bool:
    """Whether flipping in each of the axes puts every triangle on a cell that points the same way as it then does."""
    x, y = (_image_of_zero(rule, axis) if axis in axes else 0 for axis in "xy")
    return rule.traits.lattice != "triangles" or rule.traits.allows_shift(x, y) != ("y" in axes)


def _image_of_zero(rule: ParsedRule, axis: str) -> int:
    """Where a flip puts column or row 0: -1 if the mirror lies between two cells, and 0 if it runs through one."""
    if side := rule.grid.width if axis == "x" else rule.grid.height:
        return side % 2 - 1
    return -1 if axis == "y" and rule.traits.lattice == "triangles" else 0


def _mirrored(cells: Quadtree, rule: ParsedRule, axis: str) -> Quadtree:
    step = _image_of_zero(rule, axis) + 1  # A quadtree flips about the line between -1 and 0.
    return cells.flipped(axis).moved(*((step, 0) if axis == "x" else (0, step)))
