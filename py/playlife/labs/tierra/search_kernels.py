"""Finding a template's complement, sixteen addresses at a time."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, byte_signs, equal_bytes, load, lowest_bit, shuffle, splat
from playlife.labs.tierra.layout import CELLS, NOP1
from playlife.labs.tierra.memory_kernels import wrap

FORWARD, BACKWARD, OUTWARD = 1, 2, 3
REVERSED = tuple(range(15, -1, -1))


@kernel
def template_length(cells: Bytes, ip: int) -> int:
    """The instruction at `ip` is no nop, so the run ends even if it circles the soup."""
    length = 0
    while cells[wrap(ip + 1 + length)] <= NOP1:
        length += 1
    return length


@subroutine
def matches_across_the_join(cells: Bytes, ip: int, length: int, nearest: int, step: int) -> int:
    found = 0
    for distance in range(16):
        start, same = nearest + step * distance, 0
        while same < length and cells[wrap(start + same)] == cells[wrap(ip + 1 + same)] ^ 1:
            same += 1
        if same == length:
            found |= 1 << distance
    return found


@kernel
def matches(cells: Bytes, ip: int, length: int, nearest: int, step: int) -> int:
    """Bit d is set if the complement starts at `nearest + step * d`."""
    first = nearest if step > 0 else nearest - 15
    if first < 0 or max(first + 16, ip + 1) + length > CELLS:
        return matches_across_the_join(cells, ip, length, nearest, step)
    alike = splat(-1)
    for offset in range(length):
        wanted = splat((cells[ip + 1 + offset] ^ 1) * 0x01010101)
        alike &= equal_bytes(load(cells, first + offset), wanted)
        if byte_signs(alike) == 0:
            return 0
    return byte_signs(alike if step > 0 else shuffle(alike, alike, REVERSED))


@kernel
def search(cells: Bytes, ip: int, length: int, ways: int, reach: int) -> int:
    """The address just after the nearest match, or -1."""
    for distance in range(0, reach, 16):
        ahead, behind = ip + length + 2 + distance, ip - length - distance
        forward = matches(cells, ip, length, ahead, 1) if ways & FORWARD else 0
        backward = matches(cells, ip, length, behind, -1) if ways & BACKWARD else 0
        if forward | backward:
            nearest = lowest_bit(forward | backward)
            if distance + nearest >= reach:
                return -1
            return wrap((ahead + nearest if forward >> nearest & 1 else behind - nearest) + length)
    return -1
