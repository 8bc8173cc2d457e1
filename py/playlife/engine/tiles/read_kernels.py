"""Reading the tile store: counting, listing and drawing. Ghost cells are never seen."""

from playlife.compiler import kernel
from playlife.compiler.language import (
    Ints,
    Lanes,
    Long,
    Longs,
    any_bit,
    lane,
    load,
    narrow,
    popcount_bytes,
    splat,
    sum_byte_pairs,
    sum_short_pairs,
    unrolled,
    widen,
)
from playlife.engine.canvas_kernels import Canvas, density, draw_leaf, sample_at
from playlife.engine.tiles.row_kernels import inside_grid
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    CAPACITY,
    COLUMNS,
    EDGE,
    INNER,
    KIND,
    PARITY,
    ROWS,
    TILE,
    TILE_BITS,
    WORK,
    TileStore,
    cells_of,
    find,
    tile_at,
    union_of,
    word_of,
)
from playlife.rules.gates import Circuit


@kernel
def in_use(store: TileStore, tile: int) -> bool:
    return INNER <= tile_at(store, tile)[KIND] <= EDGE


@kernel
def live_rows(store: TileStore, tile: int, vector: int) -> Lanes:
    cells, rows = cells_of(store, tile, store.counters[PARITY]), splat(0)
    for plane in unrolled(store.planes):
        rows |= load(cells, plane * TILE + 4 * vector)
    return rows & inside_grid(tile_at(store, tile), vector)


@kernel
def tile_population(store: TileStore, tile: int) -> int:
    counts = splat(0)
    for vector in unrolled(8):
        counts += popcount_bytes(live_rows(store, tile, vector))
    sums = sum_short_pairs(sum_byte_pairs(counts))
    return lane(sums, 0) + lane(sums, 1) + lane(sums, 2) + lane(sums, 3)


@kernel
def population(store: TileStore) -> Long:
    total = widen(0)
    for tile in range(1, store.counters[CAPACITY]):
        if in_use(store, tile):
            total += tile_population(store, tile)
    return total


@kernel
def trace(store: TileStore, circuits: tuple[Circuit, ...], counts: Longs, generations: int) -> int:
    """Like `step`, and writes down the population after each generation."""
    done = 0
    while done < generations and step(store, circuits, 1):
        counts[done] = population(store)
        store.counters[WORK] -= store.counters[CAPACITY] >> 3
        done += 1
    return done


@kernel
def row_of(store: TileStore, tile: int, plane: int, row: int) -> int:
    header, cells = tile_at(store, tile), cells_of(store, tile, store.counters[PARITY])
    return cells[plane * TILE + word_of(row)] & header[COLUMNS] & -(header[ROWS] >> row & 1)


@kernel
def split_tile(store: TileStore, tile: int, leaves: Ints) -> None:
    """Write a tile as its four leaves."""
    size = 8 * store.planes
    for plane in range(store.planes):
        for pair in range(16):
            upper, lower = row_of(store, tile, plane, 2 * pair), row_of(store, tile, plane, 2 * pair + 1)
            west = leaves[(pair >> 3) * 2 * size + plane * 8 + (pair & 7) :]
            west[0], west[size] = upper & 0xFFFF | lower << 16, upper >> 16 & 0xFFFF | lower & 0xFFFF0000


@kernel
def has_cells(store: TileStore, tile: int) -> bool:
    cells = cells_of(store, tile, store.counters[PARITY])
    return in_use(store, tile) and any_bit(union_of(cells, TILE * store.planes))


@kernel
def list_leaves(store: TileStore, places: Longs, ids: Ints, leaves: Ints) -> int:
    """Write out each tile as leaves, and list those with cells. Returns how many are listed."""
    size, written, count = 8 * store.planes, 0, 0
    for tile in range(1, store.counters[CAPACITY]):
        if has_cells(store, tile):
            split_tile(store, tile, leaves[written * size :])
            for quarter in unrolled(4):
                places[2 * count] = 2 * store.places[2 * tile] + quarter % 2
                places[2 * count + 1] = 2 * store.places[2 * tile + 1] + quarter // 2
                ids[count] = written + quarter
                count += any_bit(union_of(leaves[(written + quarter) * size :], size))
            written += 4
    return count


@kernel
def read_states(store: TileStore, points: Longs, states: Ints, count: int) -> None:
    for index in range(count):
        x, y = points[2 * index], points[2 * index + 1]
        tile = find(store, x >> TILE_BITS, y >> TILE_BITS)
        for plane in range(store.planes):
            row = row_of(store, tile, plane, narrow(y) & TILE - 1)
            states[index] |= (row >> (narrow(x) & TILE - 1) & 1) << plane


@kernel
def corner_of(store: TileStore, tile: int, shrink: int, left: Long, top: Long) -> tuple[Long, Long]:
    """The sample that holds a tile's first cell."""
    x, y = store.places[2 * tile] << TILE_BITS, store.places[2 * tile + 1] << TILE_BITS
    return (x >> min(shrink, 63)) - left, (y >> min(shrink, 63)) - top


@kernel
def draw_near(store: TileStore, canvas: Canvas, left: Long, top: Long) -> None:
    """Draw at a shrink of 4 or less."""
    side = TILE >> canvas.shrink
    for tile in range(1, store.counters[CAPACITY]):
        x, y = corner_of(store, tile, canvas.shrink, left, top)
        if -side < x < canvas.width and -side < y < canvas.height and has_cells(store, tile):
            split_tile(store, tile, store.scratch)
            for quarter in range(4):
                across, down = (
                    narrow(x) + (quarter & 1) * (side >> 1),
                    narrow(y) + (quarter >> 1) * (side >> 1),
                )
                draw_leaf(canvas, store.scratch[quarter * 8 * store.planes :], store.planes, across, down)


@kernel
def draw_far(store: TileStore, canvas: Canvas, left: Long, top: Long, totals: Ints) -> None:
    """Draw where whole tiles fall in one sample. `totals` has a zero for each sample, before and after."""
    for finishing in range(2):
        for tile in range(1, store.counters[CAPACITY]):
            x, y = corner_of(store, tile, canvas.shrink, left, top)
            if 0 <= x < canvas.width and 0 <= y < canvas.height:
                total = totals[narrow(y) * canvas.width + narrow(x) :]
                if not finishing and in_use(store, tile):
                    total[0] += tile_population(store, tile)
                elif finishing and total[0]:
                    sample_at(canvas, narrow(x), narrow(y))[0] = density(widen(total[0]), canvas.shrink)
                    total[0] = 0
