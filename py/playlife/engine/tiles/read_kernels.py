"""Reading the tile store: counting, listing and drawing. Ghost cells are never seen."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    Ints,
    Lanes,
    Long,
    Longs,
    any_bit,
    load,
    lowest_bit,
    narrow,
    popcount_bytes,
    splat,
    unrolled,
    widen,
)
from playlife.compiler.language import store as store_lanes
from playlife.engine.canvas_kernels import Canvas, density, draw_leaf, sample_at
from playlife.engine.tiles.row_kernels import inside_grid
from playlife.engine.tiles.step_kernels import step
from playlife.engine.tiles.store_kernels import (
    CAPACITY,
    COLUMNS,
    EDGE,
    INNER,
    KIND,
    LEAF_ROWS,
    PARITY,
    ROWS,
    STRIP_HEIGHT,
    STRIP_WIDTH,
    TILE,
    TILE_BITS,
    WORK,
    TileStore,
    bits_between,
    cells_of,
    find,
    sum_of_bytes,
    tile_at,
    tile_size,
    union_of,
    word_of,
)
from playlife.engine.tiles.strip_kernels import MARGIN_BITS
from playlife.engine.tiles.strip_leaf_kernels import cells_within, split_strip, strip_population, strip_state
from playlife.quadtree.nodes import LEAF, LEAF_BITS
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
    if store.strips:
        return strip_population(store, tile)
    counts = splat(0)
    for vector in unrolled(8):
        counts += popcount_bytes(live_rows(store, tile, vector))
    return sum_of_bytes(counts)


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
    while done < generations and step(store, circuits, 1, 1):
        counts[done] = population(store)
        store.counters[WORK] -= store.counters[CAPACITY] >> 3
        done += 1
    return done


@kernel
def row_of(store: TileStore, tile: int, plane: int, row: int) -> int:
    header, cells = tile_at(store, tile), cells_of(store, tile, store.counters[PARITY])
    return cells[plane * TILE + word_of(row)] & header[COLUMNS] & -(header[ROWS] >> row & 1)


@kernel
def split_tile(store: TileStore, tile: int, leaves: Ints) -> int:
    if not any_bit(union_of(cells_of(store, tile, store.counters[PARITY]), TILE * store.planes)):
        return 0
    size, filled = 8 * store.planes, 0
    for plane in range(store.planes):
        for pair in range(16):
            upper, lower = row_of(store, tile, plane, 2 * pair), row_of(store, tile, plane, 2 * pair + 1)
            words = leaves[(pair >> 3) * size + plane * 8 + (pair & 7) :]
            words[0] = upper & 0xFFFF | lower << 16
            words[LEAF_ROWS * size] = upper >> 16 & 0xFFFF | lower & 0xFFFF0000
    for index in (0, 1, LEAF_ROWS, LEAF_ROWS + 1):
        filled |= any_bit(union_of(leaves[index * size :], size)) << index
    return filled


@kernel
def split(store: TileStore, tile: int) -> int:
    """Write a tile's leaves to `scratch`, each at its number. Returns a bit for each one that has cells."""
    return (split_strip if store.strips else split_tile)(store, tile, store.scratch)


@kernel
def corner_of(store: TileStore, tile: int) -> tuple[Long, Long]:
    width, height = tile_size(store.strips)
    return store.places[2 * tile] * width, store.places[2 * tile + 1] * height


@kernel
def split_leaf(store: TileStore, tile: int, index: int) -> tuple[Long, Long, Ints]:
    """After `split`, the place of the leaf with that number, counted in leaves, and its cells."""
    x, y = corner_of(store, tile)
    leaf = store.scratch[index * 8 * store.planes :]
    return (x >> LEAF_BITS) + index // LEAF_ROWS, (y >> LEAF_BITS) + index % LEAF_ROWS, leaf


@kernel
def list_leaves(store: TileStore, places: Longs, ids: Ints, leaves: Ints) -> int:
    """List the leaves that have cells, and return how many there are."""
    size, count = 8 * store.planes, 0
    for tile in range(1, store.counters[CAPACITY]):
        remaining = split(store, tile) if in_use(store, tile) else 0
        while remaining:
            x, y, leaf = split_leaf(store, tile, lowest_bit(remaining))
            remaining &= remaining - 1
            places[2 * count], places[2 * count + 1], ids[count] = x, y, count
            for word in unrolled(0, size, 4):
                store_lanes(leaves[count * size :], word, load(leaf, word))
            count += 1
    return count


@kernel
def tile_state(store: TileStore, x: Long, y: Long) -> int:
    tile, state = find(store, x >> TILE_BITS, y >> TILE_BITS), 0
    for plane in range(store.planes):
        state |= (row_of(store, tile, plane, narrow(y) & TILE - 1) >> (narrow(x) & TILE - 1) & 1) << plane
    return state


@kernel
def read_states(store: TileStore, points: Longs, states: Ints, count: int) -> None:
    state_at = strip_state if store.strips else tile_state
    for index in range(count):
        states[index] = state_at(store, points[2 * index], points[2 * index + 1])


@kernel
def draw_leaves_of(store: TileStore, tile: int, canvas: Canvas, left: Long, top: Long) -> None:
    remaining, side = split(store, tile), LEAF >> canvas.shrink
    while remaining:
        across, down, leaf = split_leaf(store, tile, lowest_bit(remaining))
        remaining &= remaining - 1
        x, y = across * side - left, down * side - top
        if -side < x < canvas.width and -side < y < canvas.height:
            draw_leaf(canvas, leaf, store.planes, narrow(x), narrow(y))


@subroutine
def add_to_sample(canvas: Canvas, totals: Ints, x: Long, y: Long, cells: int) -> None:
    if cells and 0 <= x < canvas.width and 0 <= y < canvas.height:
        total = totals[narrow(y) * canvas.width + narrow(x) :]
        total[0] += cells
        sample_at(canvas, narrow(x), narrow(y))[0] = density(widen(total[0]), canvas.shrink)


@kernel
def add_strip(store: TileStore, strip: int, canvas: Canvas, left: Long, top: Long, totals: Ints) -> None:
    """Share a strip's cells among the samples that it overlaps. They are wider than it is."""
    shrink, (x, y) = min(canvas.shrink, 63), corner_of(store, strip)
    last_x = x + STRIP_WIDTH - 1 >> shrink
    east = bits_between((last_x << shrink) - x + MARGIN_BITS, widen(TILE))
    for down in range(y >> shrink, (y + STRIP_HEIGHT - 1 >> shrink) + 1):
        # Vector 1 starts at the strip's first row.
        vectors = bits_between(((down << shrink) - y >> 2) + 1, ((down + 1 << shrink) - y >> 2) + 1)
        add_to_sample(canvas, totals, last_x - left, down - top, cells_within(store, strip, vectors, east))
        if x >> shrink < last_x:
            cells = cells_within(store, strip, vectors, ~east)
            add_to_sample(canvas, totals, last_x - 1 - left, down - top, cells)


@kernel
def draw(store: TileStore, canvas: Canvas, left: Long, top: Long, totals: Ints) -> None:
    """Where a sample is larger than a leaf, `totals` needs a zero for each sample."""
    shrink, (width, height) = min(canvas.shrink, 63), tile_size(store.strips)
    for tile in range(1, store.counters[CAPACITY]):
        x, y = corner_of(store, tile)
        first_x, last_x = x >> shrink, x + width - 1 >> shrink
        first_y, last_y = y >> shrink, y + height - 1 >> shrink
        # A strip also draws the rest of the leaves that it overlaps, so it counts from a leaf further away.
        across = left - LEAF <= last_x and first_x < left + canvas.width + LEAF
        if not (across and top <= last_y and first_y < top + canvas.height and in_use(store, tile)):
            continue
        if shrink <= LEAF_BITS:
            draw_leaves_of(store, tile, canvas, left, top)
        elif first_x == last_x and first_y == last_y:
            add_to_sample(canvas, totals, first_x - left, first_y - top, tile_population(store, tile))
        elif store.strips:  # A square tile always lies in one sample.
            add_strip(store, tile, canvas, left, top, totals)
