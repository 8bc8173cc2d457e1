"""HashLife's step: the future of a square's centre, worked out once for each distinct square.

When its work or its room runs out, the recursion unwinds. Called again, it finds its way back through the futures
it stored, at a cost of a few look-ups a level.
"""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, choose, shuffle, unrolled
from playlife.engine.hashlife.block_kernels import block_future, small_block_future
from playlife.engine.hashlife.store_kernels import (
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
    NodeStore,
    Quarters,
    fetch,
    join,
    leaf_at,
    leaf_of,
    node_at,
    quarters,
    vectors_of,
)
from playlife.quadtree.nodes import LEAF_BITS
from playlife.rules.gates import Circuit

LEAST_ROOT_LEVEL = LEAF_BITS + 2

# A frame starts with nine overlapping squares, in reading order. Then come:
_FUTURES = 9  # Their nine futures.
_HALFWAY = 18  # The four overlapping squares that those make.
_RESULTS = 22  # The four quarters of the answer.


@subroutine
def centre_of(store: NodeStore, nw: int, ne: int, sw: int, se: int, level: int) -> int:
    """The square in the middle of four of that level."""
    if level > store.leaf_level:
        inward = (
            node_at(store, nw)[SE],
            node_at(store, ne)[SW],
            node_at(store, sw)[NE],
            node_at(store, se)[NW],
        )
        return join(store, *inward)
    a, b, c, d = tuple(vectors_of(store, leaf_at(store, leaf)) for leaf in (nw, ne, sw, se))
    if store.leaf_level != LEAF_BITS:
        corners = shuffle(a[0], b[0], (5, 12, 7, 14) * 2), shuffle(c[0], d[0], (1, 8, 3, 10) * 2)
        return leaf_of(store, (shuffle(*corners, (0, 2)),))
    seam = (1, 16, 3, 18, 5, 20, 7, 22, 9, 24, 11, 26, 13, 28, 15, 30)
    halves = tuple((c[i - 1], d[i - 1]) if i % 2 else (a[i + 1], b[i + 1]) for i in unrolled(len(a)))
    return leaf_of(store, tuple(shuffle(west, east, seam) for west, east in halves))


@kernel
def future(store: NodeStore, circuit: Circuit, node: int, level: int, step: int) -> int:
    """The centre of a square, 2**min(step, level - 2) generations on, or UNKNOWN if work had to stop."""
    words = node_at(store, node)
    shorter = choose(words[PARTIAL_STEP] == step + 1, words[PARTIAL], UNKNOWN)
    known = choose(step >= level - 2, words[FULL], shorter)
    return (
        work_out(store, circuit, node, level, step) if known == UNKNOWN and node else choose(node, known, 0)
    )


@kernel
def overlap(frame: Ints, quarter: int) -> Quarters:
    """The four of the nine futures that lie towards a corner."""
    futures = frame[quarter + (quarter >> 1) :]
    return futures[_FUTURES], futures[_FUTURES + 1], futures[_FUTURES + 3], futures[_FUTURES + 4]


@kernel
def from_parts(store: NodeStore, circuit: Circuit, node: int, level: int, step: int) -> int:
    frame = store.frames[level * FRAME_WORDS :]
    nw, ne, sw, se = quarters(store, node)
    a, b, c, d = quarters(store, nw), quarters(store, ne), quarters(store, sw), quarters(store, se)
    between = (
        (a[NE], b[NW], a[SE], b[SW]),
        (a[SW], a[SE], c[NW], c[NE]),
        (a[SE], b[SW], c[NE], d[NW]),
        (b[SW], b[SE], d[NW], d[NE]),
        (c[NE], d[NW], c[SE], d[SW]),
    )
    fetch(store, between)
    frame[0], frame[2], frame[6], frame[8] = nw, ne, sw, se
    for place, parts in zip((1, 3, 4, 5, 7), between):  # noqa: B905
        frame[place] = join(store, *parts)
    # The futures of these nine overlapping squares tile the middle, and make four overlapping squares again.
    for part in range(9):
        found = future(store, circuit, frame[part], level - 1, step)
        if found == UNKNOWN:
            return UNKNOWN
        frame[_FUTURES + part] = found
    if step >= level - 2:
        fetch(store, tuple(overlap(frame, quarter) for quarter in unrolled(4)))
    for quarter in range(4):
        tiles = overlap(frame, quarter)
        if step >= level - 2:
            frame[_HALFWAY + quarter] = join(store, *tiles)
        else:
            frame[_RESULTS + quarter] = centre_of(store, *tiles, level - 2)
    for quarter in range(4 if step >= level - 2 else 0):
        found = future(store, circuit, frame[_HALFWAY + quarter], level - 1, step)
        if found == UNKNOWN:
            return UNKNOWN
        frame[_RESULTS + quarter] = found
    return join(store, frame[_RESULTS + NW], frame[_RESULTS + NE], frame[_RESULTS + SW], frame[_RESULTS + SE])


@kernel
def must_stop(store: NodeStore) -> bool:
    return (
        store.counters[WORK] < 0 or min(store.nodes.counters[SPARE], store.leaves.counters[SPARE]) < RESERVE
    )


@subroutine
def work_out(store: NodeStore, circuit: Circuit, node: int, level: int, step: int) -> int:
    if must_stop(store):
        return UNKNOWN
    if level > store.leaf_level + 1:
        result, cost = from_parts(store, circuit, node, level, step), 1
    elif store.leaf_level == LEAF_BITS:
        result, cost = block_future(store, circuit, node, 1 << min(step, 3)), circuit.cost
    else:
        result, cost = small_block_future(store, circuit, node, 1 + (step > 0)), 1
    if result != UNKNOWN:
        store.counters[WORK] -= cost
        words = node_at(store, node)
        if step >= level - 2:
            words[FULL] = result
        else:
            words[PARTIAL], words[PARTIAL_STEP] = result, step + 1
    return result


@subroutine
def widen_root(store: NodeStore) -> None:
    """Put the root in the middle of an empty square twice as wide."""
    nw, ne, sw, se = quarters(store, store.counters[ROOT])
    corners = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
    store.counters[ROOT] = join(store, *tuple(join(store, *corner) for corner in corners))
    store.counters[LEVEL] += 1


@kernel
def has_empty_rim(store: NodeStore) -> bool:
    """Whether the root's cells all lie in its centre."""
    rim = 0
    for place, quarter in enumerate(quarters(store, store.counters[ROOT])):
        for inner, square in enumerate(quarters(store, quarter)):
            rim |= 0 if inner == 3 - place else square
    return rim == 0


@kernel
def step_root(store: NodeStore, circuit: Circuit, step: int) -> bool:
    """Work on advancing the root by 2**step generations. Returns whether that is done."""
    counters = store.counters
    if must_stop(store):
        return False
    while counters[LEVEL] > LEAST_ROOT_LEVEL and has_empty_rim(store):
        counters[ROOT] = centre_of(store, *quarters(store, counters[ROOT]), counters[LEVEL] - 1)
        counters[LEVEL] -= 1
    # Cells move a cell a generation at most, so they stay inside the centre of a root with this much margin.
    widen_root(store)
    widen_root(store)
    while counters[LEVEL] < step + 3:
        widen_root(store)
    result = future(store, circuit, counters[ROOT], counters[LEVEL], step)
    if result == UNKNOWN:
        return False
    counters[ROOT] = result
    counters[LEVEL] -= 1
    counters[STEPS] += 1
    return True
