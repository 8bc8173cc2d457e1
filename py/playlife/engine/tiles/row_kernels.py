"""The rows of a tile, with the cells that lie round them."""

from typing import Any

from playlife.compiler import kernel
from playlife.compiler.language import Ints, Lanes, lane, lane_signs, load, shuffle, unrolled
from playlife.engine.tiles.edit_kernels import inside
from playlife.engine.tiles.store_kernels import (
    COLUMNS,
    LINKS,
    ROWS,
    TILE,
    TileStore,
    cells_of,
    tile_at,
)
from playlife.engine.tiles.wake_kernels import sides_touched
from playlife.rules.gates import Circuit, Planes

_LAST_VECTOR = TILE - 4  # Its first word.

Column = tuple[Ints, Ints, Ints]
"""The cells of three tiles, from north to south."""


@kernel
def columns_round(store: TileStore, tile: int, parity: int) -> tuple[Column, ...]:
    header = tile_at(store, tile)
    nw, n, ne, w, e, sw, s, se = tuple(cells_of(store, header[LINKS + side], parity) for side in unrolled(8))
    return (nw, w, sw), (n, cells_of(store, tile, parity), s), (ne, e, se)


@kernel
def rows_of(column: Column, start: int, vector: Any) -> Lanes:
    """Vector -1 to 8 of a tile. The first and the last borrow a row from the tiles above and below."""
    north, middle, south = column
    if vector < 0:
        return shuffle(load(north, start + _LAST_VECTOR), load(middle, start + _LAST_VECTOR), (3, 4, 5, 6))
    if vector > 7:
        return shuffle(load(middle, start), load(south, start), (1, 2, 3, 4))
    return load(middle, start + 4 * vector)


@kernel
def summary(circuit: Circuit, columns: tuple[Column, ...], vector: Any) -> Planes:
    planes = unrolled(circuit.planes)
    west, centre, east = tuple(tuple(rows_of(c, p * TILE, vector) for p in planes) for c in columns)
    lefts = tuple(centre[p] << 1 | west[p] >> 31 for p in planes)
    rights = tuple(centre[p] >> 1 | east[p] << 31 for p in planes)
    return circuit.summarise(lefts, centre, rights)


@kernel
def inside_grid(header: Ints, vector: int) -> Lanes:
    return inside(header[COLUMNS], header[ROWS], vector)


@kernel
def sides_seeing(first: Lanes, every: Lanes, last: Lanes) -> int:
    """The sides that see changes, from those in a tile's first vector, in any vector and in its last."""
    outer_columns = (lane_signs(every << 31) != 0) | (lane_signs(every) != 0) << 31
    return sides_touched(lane(first, 0), outer_columns, lane(last, 3))
