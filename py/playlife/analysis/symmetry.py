"""Finds a pattern's rotational and mirror symmetry."""

from playlife.quadtree import Quadtree


def is_image_of(first: Quadtree, second: Quadtree) -> bool:
    return any(
        _same(first, each.turned(turns)) for each in (second, second.transposed()) for turns in range(4)
    )


def symmetry_of(cells: Quadtree) -> str:
    """Return Catagolue's name for the symmetry. Its last digit is how many cells share the centre: 1, 2 or 4."""
    _, _, width, height = cells.bounds or (0, 0, 1, 1)
    centre = (2 - width % 2) * (2 - height % 2)
    upright, level = _same(cells, cells.flipped("x")), _same(cells, cells.flipped("y"))
    diagonals = _same(cells, cells.transposed()) + _same(cells, cells.transposed().turned(2))
    if upright and level:
        return f"D8_{centre}" if diagonals else f"D4_+{centre}"
    if upright or level:
        return f"D2_+{2 - (width if upright else height) % 2}"
    if diagonals:
        return f"D4_x{centre}" if diagonals == 2 else "D2_x"
    if _same(cells, cells.turned(1)):
        return f"C4_{centre}"
    return f"C2_{centre}" if _same(cells, cells.turned(2)) else "C1"


def _same(first: Quadtree, second: Quadtree) -> bool:
    """Whether the two have the same cells, apart from their position."""
    if first.bitmap and second.bitmap:
        return first.bitmap.bits == second.bitmap.bits
    here, there = first.bounds, second.bounds
    if not (here and there and here[2:] == there[2:]):
        return False
    return first == second.moved(here.x - there.x, here.y - there.y)
