"""Writes the instructions of one function.

Every result goes into a local of its own; the host's optimiser turns those into registers. A value is a
`Local`, a `View`, a tuple of values, or any other Python object, which is then a constant.
"""

import operator
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from playlife.compiler import wasm
from playlife.compiler.language import Element
from playlife.compiler.wasm import I32, I64, V128, simd

ARITHMETIC = {
    operator.add: {I32: b"\x6a", I64: b"\x7c", V128: simd(0xAE)},
    operator.sub: {I32: b"\x6b", I64: b"\x7d", V128: simd(0xB1)},
    operator.mul: {I32: b"\x6c", I64: b"\x7e"},
    operator.floordiv: {I32: b"\x6e", I64: b"\x80"},
    operator.mod: {I32: b"\x70", I64: b"\x82"},
    operator.and_: {I32: b"\x71", I64: b"\x83", V128: simd(0x4E)},
    operator.or_: {I32: b"\x72", I64: b"\x84", V128: simd(0x50)},
    operator.xor: {I32: b"\x73", I64: b"\x85", V128: simd(0x51)},
    operator.lshift: {I32: b"\x74", I64: b"\x86", V128: simd(0xAB)},
    operator.rshift: {I32: b"\x75", I64: b"\x87", V128: simd(0xAD)},
}
COMPARISONS = {
    operator.eq: {I32: b"\x46", I64: b"\x51"},
    operator.ne: {I32: b"\x47", I64: b"\x52"},
    operator.lt: {I32: b"\x48", I64: b"\x53"},
    operator.gt: {I32: b"\x4a", I64: b"\x55"},
    operator.le: {I32: b"\x4c", I64: b"\x57"},
    operator.ge: {I32: b"\x4e", I64: b"\x59"},
}
OPCODES: dict[Any, dict[int, bytes]] = {**ARITHMETIC, **COMPARISONS}
NAMES = {I32: "int", I64: "Long", V128: "Lanes"}


class Local:
    """A number known at run time. Its bit operators write code, so plain Python can draw circuits."""

    def __init__(self, builder: "Builder", kind: int, mutable: bool = False) -> None:
        self.builder, self.kind, self.mutable = builder, kind, mutable
        self.index = wasm.unsigned(len(builder.kinds))
        self.inverse: Local | None = None
        builder.kinds.append(kind)

    def __and__(self, other: "Local") -> Any:
        return self.builder.binary(operator.and_, self, other)

    def __or__(self, other: "Local") -> Any:
        return self.builder.binary(operator.or_, self, other)

    def __xor__(self, other: "Local") -> Any:
        return self.builder.binary(operator.xor, self, other)

    def __invert__(self) -> Any:
        if self.kind != V128:
            return self.builder.binary(operator.xor, self, -1)
        result = self.builder.apply(simd(0x4D), (V128, V128), self)
        result.inverse = None if self.mutable else self
        return result


class View:
    """An array. Its length is known only when bounds are checked."""

    def __init__(self, element: Element, address: Local, length: Local | None) -> None:
        self.element, self.address, self.length = element, address, length


def parts(value: Any) -> list[Any]:
    """The numbers and constants that a value is made of."""
    if isinstance(value, tuple):
        return [part for item in value for part in parts(item)]
    if isinstance(value, View):
        return [value.address, value.length] if value.length else [value.address]
    return [value]


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """The value with each of its parts changed."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(mapped(item, change) for item in value)
    if isinstance(value, View):
        return View(value.element, change(value.address), value.length and change(value.length))
    return change(value)


def is_constant(value: Any) -> bool:
    return not any(isinstance(part, Local) for part in parts(value))


def kind_of(*values: Any) -> int:
    """The widest type among numbers."""
    return min((value.kind for value in values if isinstance(value, Local)), default=I32)


class Builder:
    def __init__(self) -> None:
        self.kinds: list[int] = []
        self.code = bytearray()
        self.depth = 0

    def push(self, value: Any, kind: int) -> None:
        if isinstance(value, Local) and (value.kind == kind or (value.kind, kind) == (I32, I64)):
            self.code += wasm.LOCAL_GET + value.index + (wasm.I64_EXTEND if value.kind != kind else b"")
        elif isinstance(value, int) and kind != V128:
            half = 1 << (31 if kind == I32 else 63)
            if not -half <= value < 2 * half:
                raise TypeError(f"{value} does not fit in {NAMES[kind]}")
            self.code += wasm.I32_CONST if kind == I32 else wasm.I64_CONST
            self.code += wasm.signed((value + half) % (2 * half) - half)
        else:
            found = NAMES[value.kind] if isinstance(value, Local) else type(value).__name__
            raise TypeError(f"expected {NAMES[kind]}, found {found}")

    def pop(self, kind: int) -> Local:
        result = Local(self, kind)
        self.code += wasm.LOCAL_SET + result.index
        return result

    def apply(self, code: bytes, kinds: tuple[int, ...], *arguments: Any) -> Local:
        for argument, kind in zip(arguments, kinds[:-1], strict=True):
            self.push(argument, kind)
        self.code += code
        return self.pop(kinds[-1])

    def variable(self, like: Any) -> Any:
        return mapped(like, lambda part: Local(self, kind_of(part), mutable=True))

    def assign(self, variable: Any, value: Any) -> None:
        for target, part in zip(parts(variable), parts(value), strict=True):
            self.push(part, target.kind)
        for target in reversed(parts(variable)):
            self.code += wasm.LOCAL_SET + target.index

    def frozen(self, value: Any) -> Any:
        """The value as it is now, safe from later assignments."""

        def freeze(part: Any) -> Any:
            return (
                self.apply(b"", (part.kind,) * 2, part) if isinstance(part, Local) and part.mutable else part
            )

        return mapped(value, freeze)

    def binary(self, operation: Any, left: Any, right: Any) -> Any:
        if not isinstance(left, Local) and not isinstance(right, Local):
            return operation(left, right)
        kind = kind_of(left, right)
        if kind not in OPCODES[operation]:
            raise TypeError(f"{NAMES[kind]} does not support {operation.__name__}")
        if kind == V128 and operation is operator.and_:
            for kept, removed in ((left, right), (right, left)):
                if getattr(removed, "inverse", None):
                    return self.apply(simd(0x4F), (V128,) * 3, kept, removed.inverse)
        shifts_lanes = kind == V128 and operation in (operator.lshift, operator.rshift)
        kinds = (kind, I32 if shifts_lanes else kind, I32 if operation in COMPARISONS else kind)
        return self.apply(OPCODES[operation][kind], kinds, left, right)

    def truth(self, value: Any) -> Any:
        return self.binary(operator.ne, value, 0) if kind_of(value) != I32 else value

    @contextmanager
    def block(self, opening: bytes, condition: Any = None) -> Iterator[int]:
        """A block, loop or `if`. Gives the label to jump to."""
        if condition is not None:
            self.push(self.truth(condition), I32)
        self.code += opening
        self.depth += 1
        yield self.depth
        self.depth -= 1
        self.code += wasm.END

    def jump(self, label: int, unless: Any = None) -> None:
        if unless is not None:
            self.push(self.truth(unless), I32)
        self.code += wasm.BR if unless is None else wasm.I32_EQZ + wasm.BR_IF
        self.code += wasm.unsigned(self.depth - label)

    def rest(self, view: View, start: Any) -> View:
        self._check(view, start, 0)
        length = view.length and self.binary(operator.sub, view.length, start)
        return View(view.element, self._address(view, start), length)

    def load(self, view: View, index: Any) -> Local:
        self.code += view.element.load + self._access(view, index, 1)
        return self.pop(view.element.kind)

    def store(self, view: View, index: Any, value: Any) -> None:
        place = self._access(view, index, 1)
        self.push(value, view.element.kind)
        self.code += view.element.store + place

    def load_lanes(self, view: View, index: Any) -> Local:
        self.code += simd(0x00) + self._access(view, index, 16 // view.element.size)
        return self.pop(V128)

    def store_lanes(self, view: View, index: Any, value: Any) -> None:
        place = self._access(view, index, 16 // view.element.size)
        self.push(value, V128)
        self.code += simd(0x0B) + place

    def copy_elements(self, target: View, source: View, count: Any) -> None:
        if target.element != source.element:
            raise TypeError("the arrays differ in type")
        self._check(target, 0, count)
        self._check(source, 0, count)
        for argument in (
            target.address,
            source.address,
            self.binary(operator.mul, count, source.element.size),
        ):
            self.push(argument, I32)
        self.code += wasm.MEMORY_COPY

    def shuffle(self, first: Any, second: Any, picks: tuple[int, ...]) -> Local:
        size = 16 // len(picks)
        order = bytes(pick * size + byte for pick in picks for byte in range(size))
        if len(order) != 16 or max(order) > 31:
            raise ValueError("a shuffle picks 2, 4, 8 or 16 parts of its two vectors")
        return self.apply(simd(0x0D) + order, (V128,) * 3, first, second)

    def constant_lanes(self, *lanes: int) -> Local:
        return self.apply(simd(0x0C) + struct.pack("<4I", *lanes), (V128,))

    def lane(self, lanes: Any, index: int) -> Local:
        return self.apply(simd(0x1B) + bytes([range(4)[index]]), (V128, I32), lanes)

    def choose(self, condition: Any, yes: Any, no: Any) -> Local:
        kind = kind_of(yes, no)
        return self.apply(wasm.SELECT, (kind, kind, I32, kind), yes, no, self.truth(condition))

    def _address(self, view: View, index: Any) -> Any:
        offset = self.binary(operator.lshift, index, view.element.size.bit_length() - 1)
        return self.binary(operator.add, view.address, offset)

    def _access(self, view: View, index: Any, count: int) -> bytes:
        """Push an element's address, and give the alignment and offset that follow the instruction."""
        self._check(view, index, count)
        folded = isinstance(index, int) and index >= 0
        self.push(view.address if folded else self._address(view, index), I32)
        return b"\x00" + wasm.unsigned(index * view.element.size if folded else 0)

    def _check(self, view: View, index: Any, count: Any) -> None:
        if not isinstance(view, View):
            raise TypeError("expected an array")
        if view.length:
            for end in (index, self.binary(operator.add, index, count)):
                with self.block(wasm.IF, self.apply(wasm.I32_GT_U, (I32,) * 3, end, view.length)):
                    self.code += wasm.UNREACHABLE
