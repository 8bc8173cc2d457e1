"""HashLife's step: the future of a square's centre, worked out once for each distinct square.

When its work or its room runs out, the recursion unwinds. Called again, it finds its way back through the futures
it stored, at a cost of a few look-ups a level.
"""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, load, shuffle, unrolled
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
    join,
    join_each,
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

_OVERLAPS = (
    (0, 1, 4, 5),
    (1, 2, 5, 6),
)  # From two rows of three futures: the four to the west, and to the east.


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
def must_stop(store: NodeStore) -> bool:
    return (
        store.counters[WORK] < 0 or min(store.nodes.counters[SPARE], store.leaves.counters[SPARE]) < RESERVE
    )


@kernel
def list_parts(store: NodeStore, node: int, frame: Ints) -> None:
    """Start a frame with a node's nine overlapping squares."""
    nw, ne, sw, se = quarters(store, node)
    a, b, c, d = tuple(load(node_at(store, quarter), 0) for quarter in (nw, ne, sw, se))
    north, south = shuffle(a, b, (1, 4, 3, 6)), shuffle(c, d, (1, 4, 3, 6))
    west, middle, east = tuple(shuffle(*pair, (1, 2)) for pair in ((a, c), (north, south), (b, d)))
    frame[0], frame[2], frame[6], frame[8] = nw, ne, sw, se
    join_each(store, (north, west, middle, east, south), frame, (1, 3, 4, 5, 7))


@kernel
def smallest_future(store: NodeStore, circuit: Circuit, node: int, step: int) -> int:
    """The future of a square of four leaves."""
    if store.leaf_level == LEAF_BITS:
        store.counters[WORK] -= circuit.cost
        return block_future(store, circuit, node, 1 << min(step, 3))
    store.counters[WORK] -= 1
    return small_block_future(store, circuit, node, 1 + (step > 0))


@kernel
def full_futures(
    store: NodeStore, circuit: Circuit, squares: Ints, futures: Ints, count: Any, level: int
) -> bool:
    """Find the full future of each square of that level. Returns False if work had to stop."""
    for index in unrolled(count):
        futures[index] = node_at(store, squares[index])[FULL]
        if futures[index] == UNKNOWN:
            found = work_out_full(store, circuit, squares[index], level)
            if found == UNKNOWN:
                return False
            futures[index] = found
    return True


@subroutine
def work_out_full(store: NodeStore, circuit: Circuit, node: int, level: int) -> int:
    """The centre of a square, 2**(level - 2) generations on, or UNKNOWN if work had to stop."""
    if must_stop(store):
        return UNKNOWN
    if level == store.leaf_level + 1:
        result = smallest_future(store, circuit, node, level - 2)
    else:
        frame = store.frames[level * FRAME_WORDS :]
        list_parts(store, node, frame)
        # The futures of the nine squares tile the middle, and make four overlapping squares again.
        if not full_futures(store, circuit, frame, frame[_FUTURES:], 9, level - 1):
            return UNKNOWN
        rows = tuple(load(frame, _FUTURES + 3 * row) for row in unrolled(3))
        halfway = tuple(shuffle(rows[q // 2], rows[q // 2 + 1], _OVERLAPS[q % 2]) for q in unrolled(4))
        join_each(store, halfway, frame[_HALFWAY:], unrolled(4))
        if not full_futures(store, circuit, frame[_HALFWAY:], frame[_RESULTS:], 4, level - 1):
            return UNKNOWN
        result = join(store, *tuple(frame[_RESULTS + quarter] for quarter in unrolled(4)))
        store.counters[WORK] -= 1
    node_at(store, node)[FULL] = result
    return result


@kernel
def future(store: NodeStore, circuit: Circuit, node: int, level: int, step: int) -> int:
    """The centre of a square, 2**min(step, level - 2) generations on, or UNKNOWN if work had to stop."""
    words = node_at(store, node)
    if step >= level - 2 or not node:  # The empty square's full future is always known.
        return work_out_full(store, circuit, node, level) if words[FULL] == UNKNOWN else words[FULL]
    if words[PARTIAL_STEP] == step + 1:
        return words[PARTIAL]
    return work_out_partial(store, circuit, node, level, step)


@subroutine
def work_out_partial(store: NodeStore, circuit: Circuit, node: int, level: int, step: int) -> int:
    """The centre of a square after a step that is shorter than the full one."""
    if must_stop(store):
        return UNKNOWN
    if level == store.leaf_level + 1:
        result = smallest_future(store, circuit, node, step)
    else:
        frame = store.frames[level * FRAME_WORDS :]
        list_parts(store, node, frame)
        for part in range(9):
            found = future(store, circuit, frame[part], level - 1, step)
            if found == UNKNOWN:
                return UNKNOWN
            frame[_FUTURES + part] = found
        for quarter in range(4):
            futures = frame[_FUTURES + quarter + (quarter >> 1) :]
            frame[_RESULTS + quarter] = centre_of(
                store, futures[0], futures[1], futures[3], futures[4], level - 2
            )
        result = join(store, *tuple(frame[_RESULTS + quarter] for quarter in unrolled(4)))
        store.counters[WORK] -= 1
    words = node_at(store, node)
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
