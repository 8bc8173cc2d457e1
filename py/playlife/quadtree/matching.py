"""Searches for a pattern inside a larger one, without listing the cells of the larger."""

import numpy as np

from playlife.quadtree import measure, operations
from playlife.quadtree.bitmap import STRIDE
from playlife.quadtree.nodes import Leaves, occupied
from playlife.quadtree.rect import Rect
from playlife.quadtree.tree import Quadtree, depth_for

_PROBES_A_TRIAL = 8  # About what it costs to try one place.
_BITMAP_PROBES = 6


def places_of(part: Quadtree, whole: Quadtree, within: Rect | None = None) -> Quadtree:
    """A cell at each (dx, dy) that moves `part` onto equal cells of `whole` that no other cell touches.

    `part` must not be empty. `within` limits the offsets that are considered.

    A probe is one cell of the part or of its border: it rules out, all at once, the places where the whole
    differs there. A large part has too many to use them all, so places are first tried one by one, and each
    that fails shows a probe worth using.
    """
    zone = _with_border(part)
    x, y = _first_cell(part)
    places, found = whole.moved(-x, -y), []
    if within:  # With a root no larger than that, a probe reads only the same part of the whole.
        depth = min(depth_for(max(within.width, within.height)), len(places.nodes.levels))
        box = within.overlap(places.bounds or within) or within
        places = places.framed(box.x, box.y, depth).cropped(within)
    for _ in range(zone.population // _PROBES_A_TRIAL):
        if not places.population:
            break
        dx, dy = _first_cell(places)
        seen = _merged_within(zone, whole.moved(-dx, -dy), lambda zone, cells: cells & occupied(zone))
        faults = _merged_within(seen, part, np.bitwise_xor)
        if faults.population:
            places = _probed(places, whole, part, *_first_cell(faults))
        else:
            found.append((dx, dy))
            places = places.without(Rect(dx, dy, 1, 1))
    for x, y, _ in zone.cells().tolist() if places.population else ():
        places = _probed(places, whole, part, x, y)
    return places.combined(Quadtree.from_cells(found), "or") if found else places


def places_in_bitmap(part: Quadtree, whole: Quadtree) -> list[tuple[int, int]] | None:
    """The same offsets as `places_of`, sorted by y and then x. None unless both fit a bitmap."""
    small_whole = whole.small
    small_part = small_whole and part.small
    if not (small_whole and small_whole.bitmap and small_part and small_part.bitmap):
        return None
    cells, wanted = small_whole.bitmap.bits, small_part.bitmap.bits
    places, unprobed = -1, wanted
    for _ in range(min(_BITMAP_PROBES, wanted.bit_count())):
        probe = unprobed.bit_length() - 1
        places &= cells >> probe
        unprobed ^= 1 << probe
    # Both move one cell right and down, to make room for the border.
    zone = wanted | wanted << 1 | wanted << 2
    zone |= zone << STRIDE | zone << 2 * STRIDE
    cells, wanted = cells << STRIDE + 1, wanted << STRIDE + 1
    last_column, found = small_whole.bitmap.width - small_part.bitmap.width, []
    while places:
        place = places.bit_length() - 1
        places ^= 1 << place
        if cells >> place & zone == wanted and place % STRIDE <= last_column:
            y, x = divmod(place, STRIDE)
            found.append((small_whole.x + x - small_part.x, small_whole.y + y - small_part.y))
    return found[::-1]


def _probed(places: Quadtree, whole: Quadtree, part: Quadtree, x: int, y: int) -> Quadtree:
    state = measure.state_at(part.nodes, x - part.x, y - part.y)

    def agreeing(places: Leaves, cells: Leaves) -> Leaves:
        if state >> cells.shape[1]:
            return np.zeros_like(occupied(places))
        wanted = np.array([[0xFFFF * (state >> plane & 1)] for plane in range(cells.shape[1])], np.uint16)
        return occupied(places) & ~occupied(cells ^ wanted)

    return _merged_within(places, whole.moved(-x, -y), agreeing)


def _merged_within(base: Quadtree, other: Quadtree, merge: operations.Merge) -> Quadtree:
    """Like `merged`, but only within the base's root, so that a small base costs little."""
    layer = other.framed(base.x, base.y, len(base.nodes.levels))
    return Quadtree(operations.merged(base.nodes, layer.nodes, merge), base.x, base.y)


def _with_border(cells: Quadtree) -> Quadtree:
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        cells = cells.merged(cells.moved(dx, dy), np.bitwise_or)
    return cells


def _first_cell(cells: Quadtree) -> tuple[int, int]:
    """The leftmost of the top row."""
    assert cells.bounds
    row = cells.cropped(cells.bounds._replace(height=1)).bounds
    assert row
    return row.x, row.y
