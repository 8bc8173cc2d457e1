"""Vector instructions by the bytes in a lane. The narrower a rule's counts, the more of them fit in a vector."""

from collections.abc import Callable

from playlife.compiler.language import Intrinsic, Lanes
from playlife.compiler.wasm import V128, simd


def _binary(opcodes: dict[int, int]) -> dict[int, Callable[[Lanes, Lanes], Lanes]]:
    return {size: Intrinsic(simd(opcode), V128, V128, V128) for size, opcode in opcodes.items()}


def _unary(opcodes: dict[int, int]) -> dict[int, Callable[[Lanes], Lanes]]:
    return {size: Intrinsic(simd(opcode), V128, V128) for size, opcode in opcodes.items()}


ADD = _binary({1: 0x6E, 2: 0x8E, 4: 0xAE})
SUBTRACT = _binary({1: 0x71, 2: 0x91, 4: 0xB1})
MULTIPLY = _binary({2: 0x95, 4: 0xB5})
AT_MOST = _binary({1: 0x2A, 2: 0x34, 4: 0x3E})
"""All ones where the first is at most the second, both unsigned."""

# Signed. Two vectors narrow into one, and each half of a vector widens into one.
NARROW = _binary({2: 0x65, 4: 0x85})
WIDEN_LOW = _unary({1: 0x87, 2: 0xA7})
WIDEN_HIGH = _unary({1: 0x88, 2: 0xA8})
