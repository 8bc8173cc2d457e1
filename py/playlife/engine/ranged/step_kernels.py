"""A generation: wake the patches near which something differs from two generations ago, and step those."""

from playlife.compiler import kernel
from playlife.compiler.language import narrow, unrolled
from playlife.engine.ranged.count_kernels import include_new_cells, step_rows
from playlife.engine.ranged.layout import CHANGED, REACH, Counter
from playlife.engine.ranged.store_kernels import (
    AWAKE,
    BOTTOM,
    BOX,
    CURSOR,
    FORMER,
    LEFT,
    PARITY,
    PERIOD,
    RESTLESS,
    RIGHT,
    SEEN,
    STAGE,
    STEPPING,
    STEPS,
    STIRRING,
    TOP,
    USED,
    WAKING,
    WITHIN_A_PATCH,
    WORK,
    Patches,
    box_of,
    corner_of,
    find_or_add,
    header_of,
    include,
    is_empty,
    make_empty,
    release,
    sides,
    stretch,
)
from playlife.engine.ranged.window_kernels import begin_patch

# Why `step` stopped.
GOING, SHORT_OF_PATCHES, ASLEEP = range(3)

_PATCH_COST = 20  # Of waking and passing over one, in vectors.


@kernel
def _announce(patches: Patches, counter: Counter, patch: int) -> bool:
    """Tell each patch within reach of these cells where they are. False if patches ran short."""
    header, edges = header_of(patches, patch), patches.edges
    left, top, right, bottom = sides(box_of(patches, patch, patches.counters[PARITY]))
    restless = header[RESTLESS]
    if restless:
        header[AWAKE], patches.counters[STIRRING] = 1, 1
        left, top = min(left, header[FORMER + LEFT]), min(top, header[FORMER + TOP])
        right, bottom = max(right, header[FORMER + RIGHT]), max(bottom, header[FORMER + BOTTOM])
    if left >= right:
        return True
    corner_x, corner_y = corner_of(patches, patch)
    west, east = left - counter.figures[REACH], right + counter.figures[REACH]
    y, south = top - counter.figures[REACH + 1], bottom + counter.figures[REACH + 1]
    if not edges[PERIOD]:
        west, east = narrow(max(edges[LEFT] - corner_x, west)), narrow(min(edges[RIGHT] - corner_x, east))
        y, south = narrow(max(edges[TOP] - corner_y, y)), narrow(min(edges[BOTTOM] - corner_y, south))
    while y < south:
        patch_y, down, rows = stretch(patches, 1, corner_y + y, south - y)
        x = west
        while x < east:
            patch_x, across, columns = stretch(patches, 0, corner_x + x, east - x)
            other = find_or_add(patches, patch_x, patch_y)
            if other < 0:
                return False
            told, dx, dy = header_of(patches, other), across - x, down - y
            include(told[SEEN:], left + dx, top + dy, right + dx, bottom + dy)
            told[AWAKE] |= restless
            x += columns
        y += rows
    return True


@kernel
def _finish(patches: Patches, counter: Counter, patch: int) -> None:
    header, box = header_of(patches, patch), box_of(patches, patch, 1 - patches.counters[PARITY])
    for word in unrolled(BOX):
        header[FORMER + word] = box[word]
    make_empty(box)
    include_new_cells(counter, box)
    header[RESTLESS], header[AWAKE] = max(header[RESTLESS] - 1, counter.progress[CHANGED]), 0


@kernel
def _visit(patches: Patches, counter: Counter, patch: int) -> None:
    """Step a patch, or part of it, if it is awake. Release it if it is empty and out of every cell's reach."""
    counters, header = patches.counters, header_of(patches, patch)
    if header[AWAKE]:
        if counters[STAGE] == WITHIN_A_PATCH or begin_patch(patches, counter, patch):
            counters[STAGE] = WITHIN_A_PATCH
            if not step_rows(patches, counter, patch):
                return
            counters[STAGE] = STEPPING
        _finish(patches, counter, patch)
    elif is_empty(header[SEEN:]) and is_empty(header) and is_empty(header[BOX:]):
        release(patches, counters[CURSOR])
        return
    make_empty(header[SEEN:])
    counters[CURSOR] += 1


@kernel
def step(patches: Patches, counter: Counter, generations: int) -> int:
    """Run until that many are done or the work is spent, and return why it stopped."""
    counters = patches.counters
    while generations > 0 and counters[WORK] > 0:
        counters[WORK] -= _PATCH_COST
        if counters[CURSOR] < counters[USED]:
            patch = patches.order[counters[CURSOR]]
            if counters[STAGE] != WAKING:
                _visit(patches, counter, patch)
            elif _announce(patches, counter, patch):
                counters[CURSOR] += 1
            else:
                return SHORT_OF_PATCHES
        elif counters[STAGE] == WAKING:
            counters[CURSOR] = 0
            if not counters[STIRRING]:
                return ASLEEP
            counters[STAGE] = STEPPING
        else:
            counters[STAGE], counters[CURSOR], counters[STIRRING] = WAKING, 0, 0
            counters[PARITY] = 1 - counters[PARITY]
            counters[STEPS] += 1
            generations -= 1
    return GOING
