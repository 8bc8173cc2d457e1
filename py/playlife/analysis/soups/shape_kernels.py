"""Kernels that look up the shape of each cluster in a soup's ash, and prove that no two will collide."""

from typing import NamedTuple

from playlife.analysis.soups.cluster_kernels import (
    AGES,
    FAMILY,
    GAP,
    LEFT,
    MOST_CELLS,
    SLOT,
    TOP,
    Ash,
    X,
    Y,
    cell_at,
    cluster_at,
    find_clusters,
    list_cells,
    make_families,
    span_of,
)
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Long, Longs, narrow, widen
from playlife.engine.tiles.store_kernels import TileStore
from playlife.rules.gates import Circuit

SLOTS = 2**15

# The fields of a shape's record. PERIOD is 0 if it does not repeat. COUNT is how often it was counted, and
# FIRST the first soup with it. REACH is a box (left, right, top, bottom) that moves steadily and always holds
# it.
PERIOD, DX, DY, COUNT, FIRST, REACH = range(6)
SHAPE_WORDS = REACH + 4

# What an examination finds. NEW + n means that the shape of cluster n is not known yet.
SETTLED, UNDECIDED, MEETING, NEW = range(4)


class Shapes(NamedTuple):
    """A hash table of known shapes. It stores a 63-bit hash and not the cells, since collisions are negligible."""

    keys: Longs
    words: Ints


@kernel
def key_of(ash: Ash, number: int) -> Long:
    """A hash of a cluster's cells, whatever their order. It is never 0."""
    cluster, key = cluster_at(ash, number), widen(0)
    for at in range(*span_of(ash, number)):
        cell = cell_at(ash, ash.order[at])
        mixed = widen(cell[X] - cluster[LEFT]) << 32 | (cell[Y] - cluster[TOP] << 2) + cell[AGES]
        mixed *= 0x9E3779B97F4A7C15
        mixed = (mixed ^ mixed >> 29 & 0x7FFFFFFFF) * 0xBF58476D1CE4E5B9
        key += (mixed ^ mixed >> 32 & 0xFFFFFFFF) * 0x94D049BB133111EB
    return key | 1


@kernel
def look_up(ash: Ash, shapes: Shapes, number: int) -> bool:
    """Store the slot of the cluster's shape in its record. Returns whether the shape was already known."""
    key = key_of(ash, number)
    slot = narrow(key >> 40) & SLOTS - 1
    while shapes.keys[slot] != 0 and shapes.keys[slot] != key:
        slot = slot + 1 & SLOTS - 1
    known = shapes.keys[slot] == key
    cluster_at(ash, number)[SLOT], shapes.keys[slot] = slot, key
    return known


@kernel
def shape_of(ash: Ash, shapes: Shapes, number: int) -> Ints:
    return shapes.words[cluster_at(ash, number)[SLOT] * SHAPE_WORDS :]


@kernel
def is_still_or_p2(shape: Ints) -> bool:
    return 1 <= shape[PERIOD] <= 2 and not shape[DX] and not shape[DY]


@kernel
def closing(ash: Ash, shapes: Shapes, one: int, other: int, axis: int) -> tuple[Long, Long, Long]:
    """Return two clusters' relative speed along an axis, and the range of relative travel in which they
    touch.

    The signs are flipped if needed, so that the speed is not negative.
    """
    mine, theirs = shape_of(ash, shapes, one), shape_of(ash, shapes, other)
    apart = cluster_at(ash, other)[LEFT + axis] - cluster_at(ash, one)[LEFT + axis]
    least = apart + theirs[REACH + 2 * axis] - mine[REACH + 2 * axis + 1] - GAP
    most = apart + theirs[REACH + 2 * axis + 1] - mine[REACH + 2 * axis] + GAP
    speed = mine[DX + axis] * theirs[PERIOD] - theirs[DX + axis] * mine[PERIOD]
    if speed < 0:
        speed, least, most = -speed, -most, -least
    return speed, least, most


@kernel
def forecast(ash: Ash, shapes: Shapes, one: int, other: int) -> int:
    """Return SETTLED if two clusters' boxes never touch, UNDECIDED if they always do, and otherwise MEETING."""
    across, least_x, most_x = closing(ash, shapes, one, other, 0)
    down, least_y, most_y = closing(ash, shapes, one, other, 1)
    if most_x < 0 or most_y < 0 or (across == 0 and least_x > 0) or (down == 0 and least_y > 0):
        return SETTLED
    if least_x * down > most_y * across or least_y * across > most_x * down:
        return SETTLED
    return MEETING if across + down > 0 else UNDECIDED


@kernel
def count_shapes(ash: Ash, shapes: Shapes, clusters: int, soup: int) -> None:
    for number in range(1, clusters + 1):
        shape = shape_of(ash, shapes, number)
        if not shape[COUNT]:
            shape[FIRST] = soup
        shape[COUNT] += 1


@subroutine
def examine(store: TileStore, circuit: Circuit, ash: Ash, shapes: Shapes, soup: int) -> int:
    """Decide whether the soup has settled, and if so count its shapes. Returns the verdict."""
    count = list_cells(store, circuit, ash)
    if count == MOST_CELLS:
        return UNDECIDED
    make_families(ash, count)
    clusters, regroup = 0, True
    while regroup:
        clusters, regroup = find_clusters(ash, count), False
        for number in range(1, clusters + 1):
            if not look_up(ash, shapes, number):
                return NEW + number
            family = cell_at(ash, ash.order[span_of(ash, number)[0]])[FAMILY]
            shape = shape_of(ash, shapes, number)
            if ash.gaps[family] < GAP and not is_still_or_p2(shape):  # An island that needs its neighbours.
                ash.gaps[family], regroup = GAP, True
            elif not shape[PERIOD] and not regroup:
                return UNDECIDED
    verdict = SETTLED
    for one in range(1, clusters + 1):
        if not is_still_or_p2(shape_of(ash, shapes, one)):
            for other in range(1, clusters + 1):
                if other != one:
                    verdict = max(verdict, forecast(ash, shapes, one, other))
    if verdict == SETTLED:
        count_shapes(ash, shapes, clusters, soup)
    return verdict
