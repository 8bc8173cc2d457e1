"""The values that expressions have during compilation.

A value is a `Local`, a `View`, a tuple of values, or any other Python object, which is then a constant.
"""

import operator
from collections.abc import Callable
from typing import Any, NoReturn, Protocol

from playlife.compiler import wasm
from playlife.compiler.intervals import Interval
from playlife.compiler.language import Element
from playlife.compiler.wasm import I32, I64, V128

TYPE_NAMES = {I32: "int", I64: "Long", V128: "Lanes"}
WIDTHS = {I32: 32, I64: 64, V128: 32}
"""The bits of a number, or of one lane."""

LIMITS = {
    I32: Interval(-(2**31), 2**31 - 1),
    I64: Interval(-(2**63), 2**63 - 1),
    V128: Interval(0, 2**32 - 1),
}


class CodeWriter(Protocol):
    """What a `Local` needs from the function that it belongs to. `Builder` provides it."""

    kinds: list[int]
    """The type of each local so far."""

    def binary(self, operation: Any, left: Any, right: Any) -> Any: ...

    def invert(self, number: "Local") -> Any: ...


class RunTime:
    """A value that is not known until the kernel runs. Testing or comparing it while compiling is an error."""

    def __bool__(self) -> NoReturn:
        raise TypeError("the truth of this value is not known while compiling")

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("only numbers can be compared at run time")


class Local(RunTime):
    """A number in a WebAssembly local. Its bit operators emit instructions, so plain Python can generate logic."""

    def __init__(self, builder: CodeWriter, kind: int, mutable: bool = False) -> None:
        self.builder = builder
        self.kind = kind
        self.mutable = mutable
        self.index = wasm.unsigned(len(builder.kinds))
        self.interval = LIMITS[kind]
        self.inverse: Local | None = None
        builder.kinds.append(kind)

    def __and__(self, other: "Local") -> Any:
        return self.builder.binary(operator.and_, self, other)

    def __or__(self, other: "Local") -> Any:
        return self.builder.binary(operator.or_, self, other)

    def __xor__(self, other: "Local") -> Any:
        return self.builder.binary(operator.xor, self, other)

    def __invert__(self) -> Any:
        return self.builder.invert(self)


class View(RunTime):
    """An array. Its length is known only when bounds are checked."""

    def __init__(self, element: Element, address: Local, length: Local | None) -> None:
        self.element = element
        self.address = address
        self.length = length


def parts(value: Any) -> list[Any]:
    """The numbers and constants that a value is made of."""
    if isinstance(value, tuple):
        return [part for item in value for part in parts(item)]
    if isinstance(value, View):
        return [value.address] if value.length is None else [value.address, value.length]
    return [value]


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """The value with each of its parts changed."""
    if isinstance(value, tuple):
        return rebuilt(value, [mapped(item, change) for item in value])
    if isinstance(value, View):
        length = None if value.length is None else change(value.length)
        return View(value.element, change(value.address), length)
    return change(value)


def rebuilt(like: tuple[Any, ...], items: list[Any]) -> Any:
    """A tuple or record of the same type, with other items."""
    return getattr(like, "_make", tuple)(items)


def shape_of(value: Any) -> Any:
    """How a value's parts are arranged. A variable can only take values of one shape."""
    if isinstance(value, tuple):
        return type(value), [shape_of(item) for item in value]
    return value.element if isinstance(value, View) else None


def is_constant(value: Any) -> bool:
    return not any(isinstance(part, Local) for part in parts(value))


def kind_of(*values: Any) -> int:
    """The widest type among numbers. Wider types have lower type codes."""
    kind = I32
    for value in values:
        if isinstance(value, Local) and value.kind < kind:
            kind = value.kind
    return kind


def interval_of(number: Any) -> Interval:
    if isinstance(number, Local):
        return number.interval
    if not isinstance(number, int):
        raise TypeError(f"expected a number, found {type(number).__name__}")
    return Interval(number, number)


def as_bits(value: Any, kind: int) -> Any:
    """A constant that fits only as an unsigned number becomes the signed one with the same bits."""
    if isinstance(value, int) and LIMITS[kind].high < value < 1 << WIDTHS[kind]:
        return value - (1 << WIDTHS[kind])
    return value
