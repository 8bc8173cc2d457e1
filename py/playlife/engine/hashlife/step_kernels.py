"""HashLife's step: the future of a square's centre, worked out once for each distinct square.

Nodes of one level are worked out in batches, a stage at a time. Each stage is a short loop whose turns do not depend on
one another, so the processor can wait for many rows of memory at once.

The lists of squares in progress lie on a stack at the start of `store.lists`, and are passed by their places in it.
When its work or its room runs out, the recursion unwinds. Called again, it finds its way back through the
futures that it stored.
"""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Lanes, choose, copy, load, shuffle, splat, unrolled
from playlife.compiler.language import store as store_lanes
from playlife.engine.hashlife.block_kernels import block_futures
from playlife.engine.hashlife.pool_kernels import SPARE
from playlife.engine.hashlife.store_kernels import (
    BATCH,
    FULL,
    LEVEL,
    NE,
    NODE_WORDS,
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
    keys_of,
    leaf_at,
    node_at,
    quarters,
    set_key,
    spare_of,
    vectors_of,
)
from playlife.quadtree.nodes import LEAF_BITS
from playlife.rules.gates import Circuit

LEAST_ROOT_LEVEL = LEAF_BITS + 2

# A node has nine overlapping squares. Their futures, numbered in reading order, make four squares that overlap.
_OVERLAPS = 0, 1, 3, 4, 1, 2, 4, 5, 3, 4, 6, 7, 4, 5, 7, 8

_STACKED_A_NODE = 9 + 4 + 9  # Its nine squares, its four, and those of either that are unknown.


@kernel
def futures_of(store: NodeStore, level: int, step: int) -> Ints:
    """At `node * NODE_WORDS`, the future of each node of that level after 2**min(step, level - 2) generations."""
    return store.nodes.rows[choose(step < level - 2, PARTIAL, FULL) :]


@kernel
def must_stop(store: NodeStore, top: int) -> bool:
    """Whether work or room has run out. Garbage collection then keeps the squares on the stack below `top`."""
    store.counters[TOP] = top
    return (
        store.counters[WORK] < 0 or min(store.nodes.counters[SPARE], store.leaves.counters[SPARE]) < RESERVE
    )


@kernel
def forget_other_steps(store: NodeStore, start: int, stop: int, step: int) -> None:
    """Make the partial future of each listed node either that of this step or UNKNOWN. The empty square's is 0."""
    for index in range(start, stop):
        words = node_at(store, store.lists[index])
        words[PARTIAL] = choose(words[PARTIAL_STEP] == step, words[PARTIAL], UNKNOWN)
        words[PARTIAL_STEP] = step
    node_at(store, 0)[PARTIAL] = 0


@kernel
def list_unknown(store: NodeStore, futures: Ints, start: int, stop: int) -> int:
    """Follow a list on the stack with its nodes whose futures are unknown, once each. Returns how many there are."""
    unknown, count, distinct = store.lists[stop:], 0, 0
    for index in range(start, stop):
        node = store.lists[index]
        unknown[count] = node
        count += futures[node * NODE_WORDS] == UNKNOWN
    for index in range(count):
        node = unknown[index]
        unknown[distinct] = node
        distinct += futures[node * NODE_WORDS] == UNKNOWN
        futures[node * NODE_WORDS] = 0  # Only until the next loop, so that a repeat is left out.
    for index in range(distinct):
        futures[unknown[index] * NODE_WORDS] = UNKNOWN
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
def list_overlaps(futures: Ints, nines: Ints, count: int, groups: Ints) -> None:
    """Write the futures of each node's nine squares as four overlapping groups of four."""
    for index in range(count):
        corners, between, written = nines[4 * index :], nines[4 * count + 5 * index :], groups[16 * index :]
        squares = corners[0], between[0], corners[1], between[1], between[2], between[3]
        nine = tuple(
            futures[square * NODE_WORDS] for square in (*squares, corners[2], between[4], corners[3])
        )
        for place, square in enumerate(_OVERLAPS):
            written[place] = nine[square]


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
def find_centres(store: NodeStore, count: int, level: int, centres: Ints) -> None:
    """List the square in the middle of each group in `keys_of`, which are groups of four squares of that level."""
    groups = spare_of(store)
    copy(groups, keys_of(store), 4 * count)
    if level == store.leaf_level:
        for index in range(count):
            group = groups[4 * index :]
            set_key(store, index, middle_cells(store, (group[NW], group[NE], group[SW], group[SE])))
        find_leaves(store, count, centres)
    else:
        for index in range(4 * count):
            keys_of(store)[index] = node_at(store, groups[index])[SE - (index & 3)]
        find_nodes(store, count, centres)


@kernel
def node_futures(
    store: NodeStore, circuit: Circuit, batch: Ints, count: int, top: int, level: int, step: int
) -> bool:
    """Put the quarters of each node's future in `keys_of`. Returns False if work had to stop."""
    fours, end = top + 9 * count, top + 13 * count
    below, keys, squares = futures_of(store, level - 1, step), keys_of(store), store.lists[fours:]
    list_nine(store, batch, count, store.lists[top:])
    if not work_out(store, circuit, top, fours, level - 1, step) or must_stop(store, fours):
        return False
    list_overlaps(below, store.lists[top:], count, keys)
    if step < level - 2:  # The nine futures have taken the whole step, and need only be trimmed.
        find_centres(store, 4 * count, level - 2, squares)
        copy(keys, squares, 4 * count)
        return True
    find_nodes(store, 4 * count, squares)  # They are half-way through the step.
    if not work_out(store, circuit, fours, end, level - 1, step) or must_stop(store, end):
        return False
    for index in range(count):
        four, key = squares[4 * index :], keys[4 * index :]
        for quarter in unrolled(4):
            key[quarter] = below[four[quarter] * NODE_WORDS]
    return True


@subroutine
def work_out(store: NodeStore, circuit: Circuit, start: int, stop: int, level: int, step: int) -> bool:
    """Make the future of each node on the stack from `start` to `stop` known. Returns False if work had to stop."""
    if step < level - 2:
        forget_other_steps(store, start, stop, step)
    futures, found = futures_of(store, level, step), spare_of(store)
    first, top = stop, stop + list_unknown(store, futures, start, stop)
    while first < top:
        batch, count = store.lists[first:], min(top - first, store.counters[BATCH])
        if must_stop(store, top):
            return False
        if level == store.leaf_level + 1:
            block_futures(store, circuit, batch, count, 1 << (min(step, level - 2) & 3))
            find_leaves(store, count, found)
        elif node_futures(store, circuit, batch, count, top, level, step):
            find_nodes(store, count, found)
            store.counters[WORK] -= count
        else:
            return False
        for index in range(count):
            futures[batch[index] * NODE_WORDS] = found[index]
        first += count
    return True


@subroutine
def widen_root(store: NodeStore) -> None:
    """Put the root in the middle of an empty square twice as wide. `SE - quarter` is the opposite quarter."""
    keys, corners, root = keys_of(store), spare_of(store), node_at(store, store.counters[ROOT])
    for quarter in range(4):
        store_lanes(keys, 4 * quarter, splat(0))
        keys[4 * quarter + SE - quarter] = root[quarter]
    find_nodes(store, 4, corners)
    copy(keys, corners, 4)
    find_nodes(store, 1, corners)
    store.counters[ROOT] = corners[0]
    store.counters[LEVEL] += 1


@kernel
def narrow_root(store: NodeStore) -> bool:
    """Replace the root by its centre, if all its cells lie there. Returns whether they do."""
    for quarter in range(4):
        parts = node_at(store, node_at(store, store.counters[ROOT])[quarter])
        for part in range(4):
            if part == SE - quarter:
                keys_of(store)[quarter] = parts[part]
            elif parts[part]:
                return False
    find_nodes(store, 1, spare_of(store))
    store.counters[ROOT] = spare_of(store)[0]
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
    # Every level's batch must fit on the stack, and a multiple of four fills the lanes of a vector.
    counters[BATCH] = min(batch, STACK_WORDS // (_STACKED_A_NODE * counters[LEVEL])) & ~3
    store.lists[0] = counters[ROOT]
    if not work_out(store, circuit, 0, 1, counters[LEVEL], step):
        return False
    counters[ROOT], counters[TOP] = node_at(store, counters[ROOT])[PARTIAL], 0
    counters[LEVEL] -= 1
    counters[STEPS] += 1
    return True
