"""HashLife's step: the future of a square's centre, worked out once for each distinct square.

Nodes of one level are worked out in batches, a stage at a time. Each stage is a short loop whose turns do not depend on
one another, so the processor can wait for many rows of memory at once.

The lists of squares in progress lie on `store.lists`, and are passed by their places in it. When its work or its room
runs out, the recursion unwinds. Called again, it finds its way back through the futures that it stored.
"""

from typing import Any

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Lanes, choose, copy, load, shuffle, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.hashlife.block_kernels import block_futures
from playlife.engine.hashlife.pool_kernels import SPARE
from playlife.engine.hashlife.store_kernels import (
    BATCH,
    FULL,
    LEVEL,
    NE,
    NW,
    PARTIAL,
    PARTIAL_STEP,
    RESERVE,
    ROOT,
    SE,
    STACK_WORDS,
    STEPS,
    SW,
    TOP,
    UNKNOWN,
    WORK,
    NodeStore,
    find_leaves,
    find_nodes,
    groups_of,
    join,
    keys_of,
    leaf_at,
    node_at,
    quarters,
    set_key,
    vectors_of,
)
from playlife.quadtree.nodes import LEAF_BITS
from playlife.rules.gates import Circuit

LEAST_ROOT_LEVEL = LEAF_BITS + 2

# A node has nine overlapping squares. Here they are numbered in reading order.
_CORNERS = 0, 2, 6, 8  # Its own quarters.
_BETWEEN = 1, 3, 4, 5, 7
_OVERLAPS = 0, 1, 3, 4, 1, 2, 4, 5, 3, 4, 6, 7, 4, 5, 7, 8  # The four squares that their futures make.

_STACKED_A_NODE = 9 + 4 + 9  # Its nine squares, its four, and those of either that are unknown.
_INWARD = SE, SW, NE, NW


@kernel
def known_future(store: NodeStore, node: int, step: int, full: Any) -> int:
    """A node's centre after its `full` step, or else after 2**step generations. It may be UNKNOWN."""
    words = node_at(store, node)
    return words[FULL] if full else choose(words[PARTIAL_STEP] == step + 1, words[PARTIAL], UNKNOWN)


@kernel
def set_future(store: NodeStore, node: int, step: int, full: Any, future: int) -> None:
    words = node_at(store, node)
    if full:
        words[FULL] = future
    else:
        words[PARTIAL], words[PARTIAL_STEP] = future, step + 1


@kernel
def must_stop(store: NodeStore, top: int) -> bool:
    """Whether work or room has run out. Garbage collection then keeps the squares on the stack below `top`."""
    store.counters[TOP] = top
    return (
        store.counters[WORK] < 0 or min(store.nodes.counters[SPARE], store.leaves.counters[SPARE]) < RESERVE
    )


@kernel
def list_unknown(store: NodeStore, start: int, stop: int, step: int, full: Any) -> int:
    """Follow a list on the stack with its nodes whose futures are unknown, once each. Returns how many there are."""
    unknown, count, distinct = store.lists[stop:], 0, 0
    for index in range(start, stop):
        node = store.lists[index]
        unknown[count] = node
        count += known_future(store, node, step, full) == UNKNOWN
    for index in range(count):
        node = unknown[index]
        unknown[distinct] = node
        distinct += known_future(store, node, step, full) == UNKNOWN
        set_future(store, node, step, full, 0)  # Only until the next loop, so that a repeat is left out.
    for index in range(distinct):
        set_future(store, unknown[index], step, full, UNKNOWN)
    return distinct


@kernel
def list_nine(store: NodeStore, batch: Ints, count: int, nines: Ints) -> None:
    """List the quarters of each node of a batch, and then the five squares between each four."""
    for index in range(count):
        node = batch[index]
        store_lanes(nines, 4 * index, load(node_at(store, node), 0))
        a, b, c, d = tuple(load(node_at(store, quarter), 0) for quarter in quarters(store, node))
        west, east = shuffle(a, c, (1, 2)), shuffle(b, d, (1, 2))
        north, middle, south = tuple(shuffle(*pair, (1, 4, 3, 6)) for pair in ((a, b), (west, east), (c, d)))
        set_key(store, index, (north, west, middle, east, south))
    find_nodes(store, 5 * count, nines[4 * count :])


@kernel
def list_overlaps(store: NodeStore, nines: Ints, count: int, step: int, full: Any, groups: Ints) -> None:
    """Write the futures of each node's nine squares as four overlapping groups of four."""
    for index in range(count):
        corners, between, written = nines[4 * index :], nines[4 * count + 5 * index :], groups[16 * index :]
        for at in unrolled(9):
            square = corners[_CORNERS.index(at)] if _CORNERS.count(at) else between[_BETWEEN.index(at)]
            future = known_future(store, square, step, full)
            for place, wanted in enumerate(_OVERLAPS):
                if wanted == at:
                    written[place] = future


@kernel
def middle_cells(store: NodeStore, leaves: tuple[int, ...]) -> tuple[Lanes, ...]:
    """The leaf in the middle of four."""
    a, b, c, d = tuple(vectors_of(store, leaf_at(store, leaf)) for leaf in leaves)
    if store.leaf_level != LEAF_BITS:
        corners = shuffle(a[0], b[0], (5, 12, 7, 14) * 2), shuffle(c[0], d[0], (1, 8, 3, 10) * 2)
        return (shuffle(*corners, (0, 2)),)
    seam = (1, 16, 3, 18, 5, 20, 7, 22, 9, 24, 11, 26, 13, 28, 15, 30)
    halves = tuple((c[i - 1], d[i - 1]) if i % 2 else (a[i + 1], b[i + 1]) for i in unrolled(len(a)))
    return tuple(shuffle(west, east, seam) for west, east in halves)


@kernel
def find_centres(store: NodeStore, groups: Ints, count: int, level: int) -> None:
    """Given groups of four squares of that level, list the square in the middle of each group in their place."""
    if level == store.leaf_level:
        for index in range(count):
            group = groups[4 * index :]
            set_key(store, index, middle_cells(store, tuple(group[quarter] for quarter in unrolled(4))))
        find_leaves(store, count, groups)
    else:
        for index in range(count):
            group, wanted = groups[4 * index :], keys_of(store)[4 * index :]
            for quarter, inward in enumerate(_INWARD):
                wanted[quarter] = node_at(store, group[quarter])[inward]
        find_nodes(store, count, groups)


@kernel
def full_quarters(store: NodeStore, circuit: Circuit, nines: int, count: int, level: int) -> bool:
    """Put the quarters of each node's future in `keys_of`. Returns False if work had to stop."""
    fours, top = nines + 9 * count, nines + 13 * count
    if not work_out(store, circuit, nines, fours, level - 1, 0, True) or must_stop(store, fours):
        return False
    # The nine futures tile the middle of the node, half-way through the step.
    list_overlaps(store, store.lists[nines:], count, 0, True, keys_of(store))
    find_nodes(store, 4 * count, store.lists[fours:])
    if not work_out(store, circuit, fours, top, level - 1, 0, True) or must_stop(store, top):
        return False
    for index in range(count):
        squares, key = store.lists[fours + 4 * index :], keys_of(store)[4 * index :]
        for quarter in unrolled(4):
            key[quarter] = node_at(store, squares[quarter])[FULL]
    return True


@kernel
def partial_quarters(
    store: NodeStore, circuit: Circuit, nines: int, count: int, level: int, step: int
) -> bool:
    """The same for a step shorter than the full one. The nine futures take all of it, and are then trimmed."""
    top, groups = nines + 9 * count, groups_of(store)
    if step == level - 3:
        if not work_out(store, circuit, nines, top, level - 1, 0, True):
            return False
        list_overlaps(store, store.lists[nines:], count, 0, True, groups)
    else:
        if not work_out(store, circuit, nines, top, level - 1, step, False):
            return False
        list_overlaps(store, store.lists[nines:], count, step, False, groups)
    if must_stop(store, top):
        return False
    find_centres(store, groups, 4 * count, level - 2)
    copy(keys_of(store), groups, 4 * count)
    return True


@subroutine
def work_out(
    store: NodeStore, circuit: Circuit, start: int, stop: int, level: int, step: int, full: Any
) -> bool:
    """Make the future of each node on the stack from `start` to `stop` known. Returns False if work had to stop.

    A `full` step is 2**(level - 2) generations, and any other is 2**step.
    """
    first, top = stop, stop + list_unknown(store, start, stop, step, full)
    while first < top:
        batch, count, futures = store.lists[first:], min(top - first, store.counters[BATCH]), groups_of(store)
        if must_stop(store, top):
            return False
        if level == store.leaf_level + 1:
            block_futures(store, circuit, batch, count, 1 << (store.leaf_level - 1 if full else step & 3))
            find_leaves(store, count, futures)
        else:
            list_nine(store, batch, count, store.lists[top:])
            if not (
                full_quarters(store, circuit, top, count, level)
                if full
                else partial_quarters(store, circuit, top, count, level, step)
            ):
                return False
            find_nodes(store, count, futures)
            store.counters[WORK] -= count
        for index in range(count):
            set_future(store, batch[index], step, full, futures[index])
        first += count
    return True


@subroutine
def widen_root(store: NodeStore) -> None:
    """Put the root in the middle of an empty square twice as wide."""
    nw, ne, sw, se = quarters(store, store.counters[ROOT])
    corners = (0, 0, 0, nw), (0, 0, ne, 0), (0, sw, 0, 0), (se, 0, 0, 0)
    store.counters[ROOT] = join(store, *tuple(join(store, *corner) for corner in corners))
    store.counters[LEVEL] += 1


@kernel
def narrow_root(store: NodeStore) -> bool:
    """Replace the root by its centre, if all its cells lie there. Returns whether they do."""
    parts, rim = tuple(quarters(store, quarter) for quarter in quarters(store, store.counters[ROOT])), 0
    for part, inward in zip(parts, _INWARD):  # noqa: B905 A kernel takes no keywords.
        for place, square in enumerate(part):
            rim |= 0 if place == inward else square
    if rim:
        return False
    store.counters[ROOT] = join(store, *tuple(parts[at][_INWARD[at]] for at in unrolled(4)))
    store.counters[LEVEL] -= 1
    return True


@kernel
def step_root(store: NodeStore, circuit: Circuit, step: int, work: int, batch: int) -> bool:
    """Work on advancing the root by 2**step generations. Returns whether that is done.

    It works out about `work` futures at most, and no more than `batch` together.
    """
    counters = store.counters
    counters[WORK] = work
    if must_stop(store, counters[TOP]):
        return False
    while counters[LEVEL] > LEAST_ROOT_LEVEL and narrow_root(store):
        pass
    # Cells move a cell a generation at most, so they stay inside the centre of a root with this much margin.
    widen_root(store)
    widen_root(store)
    while counters[LEVEL] < step + 3:
        widen_root(store)
    counters[BATCH] = min(batch, STACK_WORDS // (_STACKED_A_NODE * counters[LEVEL])) & ~3
    set_future(store, 0, step, False, 0)  # The empty square stays empty.
    store.lists[0] = counters[ROOT]
    if not work_out(store, circuit, 0, 1, counters[LEVEL], step, False):
        return False
    counters[ROOT], counters[TOP] = known_future(store, counters[ROOT], step, False), 0
    counters[LEVEL] -= 1
    counters[STEPS] += 1
    return True
