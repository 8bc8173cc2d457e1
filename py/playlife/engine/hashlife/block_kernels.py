"""The future of a square of four leaves, which is worked out cell by cell."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import ZIP16, ZIP32, ZIP64, Lanes, any_bit, load, shuffle, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.diagram_kernels import next_states, offsets_of
from playlife.engine.hashlife.store_kernels import NodeStore, leaf_at, leaf_of, quarters
from playlife.rules.circuits import DiagramWalk
from playlife.rules.gates import Circuit, MostlyPlain, Planes

# Where a block of small leaves lies in `scratch`, in rows of 8 bytes; then its next generation; then the result.
_SIDE = 8
_NEXT = _SIDE * _SIDE
_RESULT = 2 * _NEXT

Block = tuple[Planes, ...]
"""32×32 cells in a tile's order: the planes of vector i hold rows i, 8+i, 16+i and 24+i."""


@kernel
def column_of(store: NodeStore, north: int, south: int, plane: int) -> tuple[Lanes, ...]:
    """Two leaves, one above the other, with rows i, 8+i, 16+i and 24+i side by side."""
    a, b, c, d = tuple(
        load(leaf_at(store, (north, south)[part // 2]), 8 * plane + part % 2 * 4) for part in unrolled(4)
    )
    upper, lower = tuple(shuffle(a, b, z) for z in ZIP16), tuple(shuffle(c, d, z) for z in ZIP16)
    return tuple(shuffle(upper[part // 2], lower[part // 2], ZIP32[part % 2]) for part in unrolled(4))


@kernel
def block_of(store: NodeStore, node: int) -> Block:
    nw, ne, sw, se = quarters(store, node)
    planes = unrolled(store.planes)
    west, east = (
        tuple(column_of(store, nw, sw, p) for p in planes),
        tuple(column_of(store, ne, se, p) for p in planes),
    )
    return tuple(
        tuple(shuffle(west[p][i // 2], east[p][i // 2], ZIP16[i % 2]) for p in planes) for i in unrolled(8)
    )


@kernel
def middle_rows(block: Block, plane: int, half: int) -> Lanes:
    """Columns 8 to 23 of rows 8 to 15 (half 0) or 16 to 23 (half 1)."""
    pairs = tuple(
        shuffle(block[i][plane] >> 8, block[i + 1][plane] >> 8, ZIP16[half]) for i in unrolled(0, 8, 2)
    )
    first, second = shuffle(pairs[0], pairs[1], ZIP32[1 - half]), shuffle(pairs[2], pairs[3], ZIP32[1 - half])
    return shuffle(first, second, ZIP64[0])


@kernel
def summary(circuit: Circuit, rows: Planes) -> Planes:
    return circuit.summarise(tuple(bits << 1 for bits in rows), rows, tuple(bits >> 1 for bits in rows))


@kernel
def stepped(circuit: Circuit, block: Block) -> Block:
    """One generation. The outermost cells come out wrong, so the valid area shrinks by one cell on each side."""
    inner = tuple(summary(circuit, rows) for rows in block)
    before = tuple(shuffle(bits, bits, (3, 0, 1, 2)) for bits in inner[7])
    after = tuple(shuffle(bits, bits, (1, 2, 3, 0)) for bits in inner[0])
    rows = (before, *inner, after)
    return tuple(circuit.combine(rows[i], rows[i + 1], rows[i + 2]) for i in unrolled(8))


@kernel
def is_plain(circuit: MostlyPlain, block: Block) -> bool:
    found = circuit.unusual(block[0])
    for rows in block[1:]:
        found |= circuit.unusual(rows)
    return not any_bit(found)


@subroutine
def block_future(store: NodeStore, circuit: Circuit, node: int, generations: int) -> int:
    block = block_of(store, node)
    if isinstance(circuit, MostlyPlain) and is_plain(circuit, block):
        planes = circuit.plain.planes
        lower = tuple(rows[:planes] for rows in block)
        for _ in range(generations):
            lower = stepped(circuit.plain, lower)
        block = tuple(lower[i] + block[i][planes:] for i in unrolled(8))
    else:
        for _ in range(generations):
            block = stepped(circuit, block)
    return leaf_of(store, tuple(middle_rows(block, i // 2, i % 2) for i in unrolled(2 * store.planes)))


@subroutine
def small_block_future(store: NodeStore, walk: DiagramWalk, node: int, generations: int) -> int:
    """The middle of 8×8 cells, one or two generations on."""
    cells, offsets = store.lookup.scratch, offsets_of(walk.order, 1, _SIDE)
    leaves = tuple(load(leaf_at(store, leaf), 0) for leaf in quarters(store, node))
    for part in unrolled(4):
        store_lanes(cells, 16 * part, shuffle(leaves[part & 2], leaves[part | 1], ZIP32[part % 2]))
    start = _SIDE + 1
    if generations == 2:
        start = _NEXT
        for y in range(0, 6 * _SIDE, _SIDE):
            row = cells[y:]
            for x, state in enumerate(
                next_states(store.lookup, tuple(row[x:] for x in unrolled(6)), offsets)
            ):
                row[_NEXT + x] = state
    for y in range(4):
        row, results = cells[start + y * _SIDE :], cells[_RESULT + 4 * y :]
        for x, state in enumerate(next_states(store.lookup, tuple(row[x:] for x in unrolled(4)), offsets)):
            results[x] = state
    return leaf_of(store, (load(cells, _RESULT),))
