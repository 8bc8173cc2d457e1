"""HashLife's step: the future of a square's centre, worked out once for each distinct square.

When its work or its room runs out, the recursion unwinds. Called again, it finds its way back through the futures
it stored, at a cost of a few look-ups a level.
"""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import ZIP16, ZIP32, ZIP64, Lanes, choose, load, shuffle, unrolled
from playlife.engine.hashlife.forest_kernels import (
    FRAME_WORDS,
    FULL,
    LEVEL,
    NE,
    NW,
    PARTIAL,
    PARTIAL_STEP,
    RESERVE,
    ROOT,
    SE,
    SPARE,
    STEPS,
    SW,
    UNKNOWN,
    WORK,
    Forest,
    join,
    leaf_at,
    leaf_of,
    node_at,
    quarters,
    vectors_of,
)
from playlife.engine.rule_kernels import Lookup, next_state
from playlife.quadtree.nodes import LEAF_BITS
from playlife.rules.gates import Circuit, Planes

BLOCK_LEVEL = LEAF_BITS + 1
"""A square of four leaves, which is stepped cell by cell."""

# A frame starts with nine overlapping squares, in reading order. Then come:
_FUTURES = 9  # Their nine futures.
_HALFWAY = 18  # The four overlapping squares that those make.
_RESULTS = 22  # The four quarters of the answer.

Block = tuple[Planes, ...]
"""32×32 cells in a tile's order: the planes of vector i hold rows i, 8+i, 16+i and 24+i."""


@kernel
def column_of(forest: Forest, north: int, south: int, plane: int) -> tuple[Lanes, ...]:
    """Two leaves, one above the other, with rows i, 8+i, 16+i and 24+i side by side."""
    a, b, c, d = tuple(
        load(leaf_at(forest, (north, south)[part // 2]), 8 * plane + part % 2 * 4) for part in unrolled(4)
    )
    upper, lower = tuple(shuffle(a, b, z) for z in ZIP16), tuple(shuffle(c, d, z) for z in ZIP16)
    return tuple(shuffle(upper[part // 2], lower[part // 2], ZIP32[part % 2]) for part in unrolled(4))


@kernel
def block_of(forest: Forest, node: int) -> Block:
    nw, ne, sw, se = quarters(forest, node)
    planes = unrolled(forest.planes)
    west, east = (
        tuple(column_of(forest, nw, sw, p) for p in planes),
        tuple(column_of(forest, ne, se, p) for p in planes),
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
def stepped(circuit: Circuit, lookup: Lookup, block: Block) -> Block:
    """One generation. The outermost cells come out wrong, which eats one cell a generation into the margin."""
    inner = tuple(summary(circuit, rows) for rows in block)
    before = tuple(shuffle(bits, bits, (3, 0, 1, 2)) for bits in inner[7])
    after = tuple(shuffle(bits, bits, (1, 2, 3, 0)) for bits in inner[0])
    rows = (before, *inner, after)
    return tuple(next_state(circuit, lookup, rows[i], rows[i + 1], rows[i + 2]) for i in unrolled(8))


@subroutine
def block_future(forest: Forest, circuit: Circuit, node: int, generations: int) -> int:
    block = block_of(forest, node)
    for _ in range(generations):
        block = stepped(circuit, forest.lookup, block)
    return leaf_of(forest, tuple(middle_rows(block, i // 2, i % 2) for i in unrolled(2 * forest.planes)))


@subroutine
def centre_of(forest: Forest, nw: int, ne: int, sw: int, se: int, level: int) -> int:
    """The square in the middle of four of that level."""
    if level > LEAF_BITS:
        inward = (
            node_at(forest, nw)[SE],
            node_at(forest, ne)[SW],
            node_at(forest, sw)[NE],
            node_at(forest, se)[NW],
        )
        return join(forest, *inward)
    a, b, c, d = tuple(vectors_of(leaf_at(forest, leaf), forest.planes) for leaf in (nw, ne, sw, se))
    seam = (1, 16, 3, 18, 5, 20, 7, 22, 9, 24, 11, 26, 13, 28, 15, 30)
    halves = tuple((c[i - 1], d[i - 1]) if i % 2 else (a[i + 1], b[i + 1]) for i in unrolled(len(a)))
    return leaf_of(forest, tuple(shuffle(west, east, seam) for west, east in halves))


@kernel
def future(forest: Forest, circuit: Circuit, node: int, level: int, step: int) -> int:
    """The centre of a square, 2**min(step, level - 2) generations on, or UNKNOWN if work had to stop."""
    words = node_at(forest, node)
    shorter = choose(words[PARTIAL_STEP] == step + 1, words[PARTIAL], UNKNOWN)
    known = choose(step >= level - 2, words[FULL], shorter)
    return (
        work_out(forest, circuit, node, level, step) if known == UNKNOWN and node else choose(node, known, 0)
    )


@kernel
def from_parts(forest: Forest, circuit: Circuit, node: int, level: int, step: int) -> int:
    frame = forest.frames[level * FRAME_WORDS :]
    nw, ne, sw, se = quarters(forest, node)
    a, b, c, d = quarters(forest, nw), quarters(forest, ne), quarters(forest, sw), quarters(forest, se)
    frame[0], frame[1], frame[2] = nw, join(forest, a[NE], b[NW], a[SE], b[SW]), ne
    frame[3] = join(forest, a[SW], a[SE], c[NW], c[NE])
    frame[4] = join(forest, a[SE], b[SW], c[NE], d[NW])
    frame[5] = join(forest, b[SW], b[SE], d[NW], d[NE])
    frame[6], frame[7], frame[8] = sw, join(forest, c[NE], d[NW], c[SE], d[SW]), se
    # The futures of these nine overlapping squares tile the middle, and make four overlapping squares again.
    for part in range(9):
        found = future(forest, circuit, frame[part], level - 1, step)
        if found == UNKNOWN:
            return UNKNOWN
        frame[_FUTURES + part] = found
    for quarter in range(4):
        tiles = frame[_FUTURES + quarter + (quarter >> 1) :]
        if step >= level - 2:
            frame[_HALFWAY + quarter] = join(forest, tiles[0], tiles[1], tiles[3], tiles[4])
        else:
            frame[_RESULTS + quarter] = centre_of(forest, tiles[0], tiles[1], tiles[3], tiles[4], level - 2)
    for quarter in range(4 if step >= level - 2 else 0):
        found = future(forest, circuit, frame[_HALFWAY + quarter], level - 1, step)
        if found == UNKNOWN:
            return UNKNOWN
        frame[_RESULTS + quarter] = found
    return join(
        forest, frame[_RESULTS + NW], frame[_RESULTS + NE], frame[_RESULTS + SW], frame[_RESULTS + SE]
    )


@kernel
def must_stop(forest: Forest) -> bool:
    return (
        forest.counters[WORK] < 0
        or min(forest.nodes.counters[SPARE], forest.leaves.counters[SPARE]) < RESERVE
    )


@subroutine
def work_out(forest: Forest, circuit: Circuit, node: int, level: int, step: int) -> int:
    if must_stop(forest):
        return UNKNOWN
    if level == BLOCK_LEVEL:
        result = block_future(forest, circuit, node, 1 << min(step, 3))
    else:
        result = from_parts(forest, circuit, node, level, step)
    if result != UNKNOWN:
        forest.counters[WORK] -= circuit.cost if level == BLOCK_LEVEL else 1
        words = node_at(forest, node)
        if step >= level - 2:
            words[FULL] = result
        else:
            words[PARTIAL], words[PARTIAL_STEP] = result, step + 1
    return result


@subroutine
def widen_root(forest: Forest) -> None:
    """Put the root in the middle of an empty square twice as wide."""
    nw, ne, sw, se = quarters(forest, forest.counters[ROOT])
    corners = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
    forest.counters[ROOT] = join(forest, *tuple(join(forest, *corner) for corner in corners))
    forest.counters[LEVEL] += 1


@kernel
def has_empty_rim(forest: Forest) -> bool:
    """Whether the root's cells all lie in its centre."""
    rim = 0
    for place, quarter in enumerate(quarters(forest, forest.counters[ROOT])):
        for inner, square in enumerate(quarters(forest, quarter)):
            rim |= 0 if inner == 3 - place else square
    return rim == 0


@kernel
def step_root(forest: Forest, circuit: Circuit, step: int) -> bool:
    """Work on advancing the root by 2**step generations. Gives whether that is done."""
    counters = forest.counters
    if must_stop(forest):
        return False
    while counters[LEVEL] > BLOCK_LEVEL + 1 and has_empty_rim(forest):
        counters[ROOT] = centre_of(forest, *quarters(forest, counters[ROOT]), counters[LEVEL] - 1)
        counters[LEVEL] -= 1
    # Cells move a cell a generation at most, so they stay inside the centre of a root with this much margin.
    widen_root(forest)
    widen_root(forest)
    while counters[LEVEL] < step + 3:
        widen_root(forest)
    result = future(forest, circuit, counters[ROOT], counters[LEVEL], step)
    if result == UNKNOWN:
        return False
    counters[ROOT] = result
    counters[LEVEL] -= 1
    counters[STEPS] += 1
    return True
