"""The types and built-in functions that kernels are written with."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self, overload

from playlife.compiler.wasm import I32, I64, V128, simd

Long = Annotated[int, "64 bits"]


class Lanes:
    """128 bits, as four unsigned 32-bit lanes."""

    if TYPE_CHECKING:

        def __and__(self, other: Self) -> Self: ...
        def __or__(self, other: Self) -> Self: ...
        def __xor__(self, other: Self) -> Self: ...
        def __add__(self, other: Self) -> Self: ...
        def __sub__(self, other: Self) -> Self: ...
        def __lshift__(self, bits: int) -> Self: ...
        def __rshift__(self, bits: int) -> Self: ...
        def __invert__(self) -> Self: ...


class Element(NamedTuple):
    size: int
    kind: int
    load: bytes
    store: bytes


class Array:
    """A contiguous NumPy array, seen as flat. `array[start:]` is a view of the rest."""

    element: Element

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> int: ...
        @overload
        def __getitem__(self, index: slice) -> Self: ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: int, value: int) -> None: ...


class Bytes(Array):
    element = Element(size=1, kind=I32, load=b"\x2d", store=b"\x3a")


class Shorts(Array):
    element = Element(size=2, kind=I32, load=b"\x2f", store=b"\x3b")


class Ints(Array):
    element = Element(size=4, kind=I32, load=b"\x28", store=b"\x36")


class Longs(Array):
    element = Element(size=8, kind=I64, load=b"\x29", store=b"\x37")


class Intrinsic:
    """One instruction, or the name of a method of the code builder."""

    def __init__(self, code: bytes | str, *signature: int) -> None:
        self.code = code
        self.signature = signature  # The types of the arguments, then of the result.

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError("This function exists only inside kernels.")


def unrolled(*limits: int) -> tuple[int, ...]:
    """Like `range`, but the loop is written out and its variable is a constant."""
    return tuple(range(*limits))


load: Callable[[Array, int], Lanes] = Intrinsic("load_lanes")
store: Callable[[Array, int, Lanes], None] = Intrinsic("store_lanes")
copy: Callable[[Array, Array, int], None] = Intrinsic("copy_elements")
shuffle: Callable[[Lanes, Lanes, tuple[int, ...]], Lanes] = Intrinsic("shuffle")
constant_lanes: Callable[[int, int, int, int], Lanes] = Intrinsic("constant_lanes")
lane: Callable[[Lanes, int], int] = Intrinsic("lane")
choose: Callable[[int, int, int], int] = Intrinsic("choose")

popcount: Callable[[int], int] = Intrinsic(b"\x69", I32, I32)
lowest_bit: Callable[[int], int] = Intrinsic(b"\x68", I32, I32)
shift_right: Callable[[int, int], int] = Intrinsic(b"\x76", I32, I32, I32)
widen: Callable[[int], Long] = Intrinsic("widen")
narrow: Callable[[Long], int] = Intrinsic(b"\xa7", I64, I32)

splat: Callable[[int], Lanes] = Intrinsic(simd(0x11), I32, V128)
any_bit: Callable[[Lanes], bool] = Intrinsic(simd(0x53), V128, I32)
equal_lanes: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0x37), V128, V128, V128)
least_lanes: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0xB7), V128, V128, V128)
multiply_lanes: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0xB5), V128, V128, V128)
lane_signs: Callable[[Lanes], int] = Intrinsic(simd(0xA4), V128, I32)
byte_signs: Callable[[Lanes], int] = Intrinsic(simd(0x64), V128, I32)
equal_bytes: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0x23), V128, V128, V128)
add_bytes_capped: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0x70), V128, V128, V128)
subtract_bytes_capped: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0x73), V128, V128, V128)
least_bytes: Callable[[Lanes, Lanes], Lanes] = Intrinsic(simd(0x77), V128, V128, V128)
popcount_bytes: Callable[[Lanes], Lanes] = Intrinsic(simd(0x62), V128, V128)
sum_byte_pairs: Callable[[Lanes], Lanes] = Intrinsic(simd(0x7D), V128, V128)
sum_short_pairs: Callable[[Lanes], Lanes] = Intrinsic(simd(0x7F), V128, V128)


def _zips(count: int) -> tuple[tuple[int, ...], ...]:
    """The shuffles that interleave the low halves, and the high halves, of two vectors of `count` pieces."""
    halves = range(count // 2), range(count // 2, count)
    return tuple(tuple(pick for piece in half for pick in (piece, count + piece)) for half in halves)


# Named for the bits in a piece.
ZIP16 = _zips(8)
ZIP32 = _zips(4)
ZIP64 = _zips(2)
