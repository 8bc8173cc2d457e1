"""Ages, trails and the "ever alive" mark, sixteen samples at a time."""

from playlife.compiler import kernel
from playlife.compiler.language import (
    Bytes,
    Lanes,
    add_bytes_capped,
    equal_bytes,
    least_bytes,
    load,
    splat,
    store,
    subtract_bytes_capped,
)

# An age is one byte: 0 is empty, 1 to TRAIL is a fading trail, and NEWBORN to DENSEST is a live cell.
TRAIL = 16  # generations
UNSEEN = 127  # The sample was out of view when ages were last counted.
NEWBORN = 128
SETTLED = 152  # Ages stop here. A settled sample holds SETTLED plus its own value, to keep its density.
DENSEST = 254
EVER = 255  # Empty now, but alive once.


@kernel
def grow_older(ages: Bytes, before: Bytes, samples: Bytes, count: int, elapsed: int) -> None:
    """Compute `ages` from the ages `before` and the `samples` taken `elapsed` generations later.

    A live cell whose birth was not seen, because it was drawn or out of view, is settled.
    `elapsed` is at most 255, and `count` at least 16.
    """
    zero, newborn, passed = splat(0), _sixteen(NEWBORN), _sixteen(elapsed)
    unseen_mark, settled, densest = _sixteen(UNSEEN), _sixteen(SETTLED), _sixteen(DENSEST)
    first_age = _sixteen(NEWBORN if elapsed else SETTLED)
    fresh_trail = _sixteen(TRAIL + 1 if elapsed else 0)  # An erased cell leaves no trail.
    for start in range(0, count, 16):
        at = min(start, count - 16)  # The last sixteen overlap, so the samples need no padded copy.
        age, sample = load(before, at), load(samples, at)
        lived, unseen = equal_bytes(age & newborn, newborn), equal_bytes(age, unseen_mark)
        older = least_bytes(add_bytes_capped(age, passed), settled)
        counted = _pick(lived, older, _pick(unseen, settled, first_age))
        life = least_bytes(add_bytes_capped(counted, sample & equal_bytes(counted, settled)), densest)
        trail = subtract_bytes_capped(_pick(lived, fresh_trail, age & ~unseen), passed)
        store(ages, at, _pick(equal_bytes(sample, zero), trail, life))


@kernel
def mark_ever(marks: Bytes, shades: Bytes, count: int) -> None:
    """Overwrite `marks` with the shades, using EVER for an empty sample that is marked.

    The arrays are padded to a multiple of 16.
    """
    zero, highest = splat(0), _sixteen(EVER - 1)
    for at in range(0, count, 16):
        shade = load(shades, at)
        once = equal_bytes(shade, zero) & ~equal_bytes(load(marks, at), zero)
        store(marks, at, least_bytes(shade, highest) | once)


@kernel
def _sixteen(byte: int) -> Lanes:
    return splat(byte | byte << 8 | byte << 16 | byte << 24)


@kernel
def _pick(mask: Lanes, where_set: Lanes, elsewhere: Lanes) -> Lanes:
    return (where_set & mask) | (elsewhere & ~mask)
