"""Pictures of patterns that are not on the board. They need no engine, so no rule is compiled for them."""

import numpy as np

from playlife.app.messages.files import PICTURE_SIDE
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import LEAF, Integers, Nodes, scatter
from playlife.text import svg_paths

_LARGEST_CELL = 8  # Pixels. A glider should not fill its picture.
_IDLE_TREE = "\n".join(f"{depth}" + f" {max(depth - 2, 0)}" * 256 for depth in range(1, 6))


def dummy_rule_file(name: str) -> str:
    """Return a dummy rule file that accepts every state. Parsing the real one can take seconds."""
    return f"@RULE {name}\n@TREE\nnum_states=256\nnum_neighbors=4\nnum_nodes=5\n{_IDLE_TREE}\n"


def picture(cells: Quadtree) -> str:
    """An SVG path that shows where the cells are, centred in a square of PICTURE_SIDE."""
    if not cells.bounds:
        return ""
    xs, ys = (places - places.min() for places in _places(cells, cells.bounds))
    side = int(max(xs.max(), ys.max())) + 1
    if side > PICTURE_SIDE:
        xs, ys = xs * PICTURE_SIDE // side, ys * PICTURE_SIDE // side
    width, height = int(xs.max()) + 1, int(ys.max()) + 1
    dots = np.zeros((height, width), np.uint8)
    dots[ys.astype(np.intp), xs.astype(np.intp)] = 1
    size = min(PICTURE_SIDE // max(width, height), _LARGEST_CELL)
    return svg_paths.filled(
        dots, (PICTURE_SIDE - size * width) // 2, (PICTURE_SIDE - size * height) // 2, size
    )


def _places(cells: Quadtree, bounds: Rect) -> tuple[Integers, Integers]:
    """The columns and rows of the cells or, in a large pattern, of the squares that hold them."""
    leaves_a_dot = max(bounds.width, bounds.height) // (LEAF * PICTURE_SIDE)
    if not leaves_a_dot:
        ys, xs = np.nonzero(cells.to_array(bounds))
        return xs.astype(np.int64), ys.astype(np.int64)
    return scatter(Nodes(cells.nodes.leaves, cells.nodes.levels[leaves_a_dot.bit_length() - 1 :]))[:2]
