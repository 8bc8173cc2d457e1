"""Searches for a pattern inside a larger one, without listing the cells of the larger."""

import math

import numpy as np

from playlife.quadtree import measure, operations
from playlife.quadtree.bitmap import STRIDE, bits_of, places_in
from playlife.quadtree.nodes import Leaves, occupied
from playlife.quadtree.rect import Rect
from playlife.quadtree.tree import Quadtree, depth_for

_PROBES_A_TRIAL = 8  # About what it costs to try one place.
_PROBES_A_ROUND = 6
_MOST_BITS = 4 * 10**6  # The largest area that is searched as one integer. It has under a million places.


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
    """The same offsets as `places_of`, sorted by y and then x, found with the whole as one integer.

    None unless both have two states, the part fits a bitmap, and the whole is not very large.
    """
    small = part.small
    if not (small and small.bitmap):
        return None
    whole = whole.small or whole
    if bitmap := whole.bitmap:
        x, y, width = whole.x, whole.y, bitmap.width
        stride, cells, wanted = STRIDE, bitmap.bits, small.bitmap.bits
    else:
        x, y, width, height = box = whole.bounds or Rect(0, 0, 0, 0)
        if (width + STRIDE) * (height + STRIDE) > _MOST_BITS or whole.highest_state != 1:
            return None
        stride = max(width, small.bitmap.width) + 2
        cells, wanted = bits_of(whole.to_array(box), stride), bits_of(small.bitmap.to_array(), stride)
    x, y, last_column = x - small.x, y - small.y, width - small.bitmap.width
    places = _matching_bits(wanted, cells, stride)
    return [(x + at % stride, y + at // stride) for at in places if at % stride <= last_column]


def _matching_bits(wanted: int, cells: int, stride: int) -> list[int]:
    """The shifts that put `wanted` onto equal `cells` with an empty border. Both end each row with two empty bits."""
    zone = wanted | wanted << 1 | wanted << 2
    zone |= zone << stride | zone << 2 * stride
    # Both move one cell right and down, to make room for the border.
    cells, wanted = cells << stride + 1, wanted << stride + 1
    places, count, alive, dead = -1, math.inf, wanted, zone ^ wanted
    # A probe costs as much as trying one place. Live cells rule out more, so they go first.
    while alive or dead:
        for _ in range(_PROBES_A_ROUND):
            if alive:
                probe = alive.bit_length() - 1
                places, alive = places & cells >> probe, alive ^ 1 << probe
            elif dead:
                probe = dead.bit_length() - 1
                places, dead = places ^ places & cells >> probe, dead ^ 1 << probe
        before, count = count, places.bit_count()
        if (
            count <= alive.bit_count() + dead.bit_count()
            and min(count, before - count) <= 2 * _PROBES_A_ROUND
        ):
            found = []
            while places:
                place = places.bit_length() - 1
                places ^= 1 << place
                if cells >> place & zone == wanted:
                    found.append(place)
            return found[::-1]
    return list(places_in(places).tolist())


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
