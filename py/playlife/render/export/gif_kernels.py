"""Kernels that index and compress the pixels of a GIF frame."""

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints, Shorts, unrolled

COLOURS = 256
CODES = 4096


@kernel
def _nearest(palette: Ints, colour: int) -> int:
    best = 1
    least = 1 << 30
    for index in range(1, COLOURS):
        distance = 0
        for shift in unrolled(0, 24, 8):
            gap = (palette[index] >> shift & 255) - (colour >> shift & 255)
            distance += gap * gap
        if distance < least:
            best = index
            least = distance
    return best


@kernel
def index_changes(pixels: Ints, shown: Ints, count: int, indices: Bytes, palette: Ints) -> int:
    """Give each changed pixel a palette index, and return how many palette entries are used.

    Index 0 means unchanged. Once the palette is full, a new colour gets the nearest entry.
    """
    used = 1
    index = 0
    for at in range(count):
        colour = pixels[at]
        if colour == shown[at]:
            indices[at] = 0
            continue
        if palette[index] != colour:
            index = 1
            while index < used and palette[min(index, COLOURS - 1)] != colour:
                index += 1
            if index == COLOURS:
                index = _nearest(palette, colour)
            elif index == used:
                palette[index] = colour
                used += 1
        indices[at] = index
        shown[at] = palette[index]
    return used


@kernel
def _put(out: Bytes, bit: int, code: int) -> None:
    shifted = code << (bit & 7)
    out[bit >> 3] = out[bit >> 3] | shifted & 255
    out[(bit >> 3) + 1] = shifted >> 8 & 255
    out[(bit >> 3) + 2] = shifted >> 16


@kernel
def compress(indices: Bytes, count: int, depth: int, longer: Shorts, out: Bytes) -> int:
    """LZW-compress indices of `depth` bits. Returns the length in bytes, at most 2 * count + 8.

    `longer` is the dictionary, which maps a code and an index to a longer code. It and `out` must start as
    zeros.
    """
    clear = 1 << depth
    width = depth + 1
    free = clear + 2
    _put(out, 0, clear)
    bit = width
    code = indices[0]
    for at in range(1, count + 1):
        index = indices[min(at, count - 1)]
        slot = code << depth | index
        if at < count and longer[slot] != 0:
            code = longer[slot]
            continue
        _put(out, bit, code)
        bit += width
        code = index
        if free < CODES:
            longer[slot] = free
            if free == 1 << width:
                width += 1
            free += 1
        else:
            _put(out, bit, clear)
            bit += width
            width = depth + 1
            free = clear + 2
            for each in range(CODES << depth):
                longer[each] = 0
    _put(out, bit, clear + 1)
    return (bit + width + 7) >> 3
