"""Writes the instructions of one function.

Every result goes into a local of its own; the host's optimiser turns those into registers.
"""

import operator
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playlife.compiler import intervals, wasm
from playlife.compiler.intervals import Interval
from playlife.compiler.values import (
    LIMITS,
    TYPE_NAMES,
    Local,
    View,
    as_bits,
    interval_of,
    kind_of,
    mapped,
    parts,
    rebuilt,
    shape_of,
)
from playlife.compiler.wasm import I32, I64, V128, VECTOR_BYTES, simd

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
UNSIGNED_GREATER = {I32: b"\x4b", I64: b"\x56"}
CONSTANT = {I32: b"\x41", I64: b"\x42"}

WRAPPING = (operator.add, operator.sub, operator.mul, operator.and_, operator.or_, operator.xor)
"""The operators whose wrapped result is the same whether an operand's top bit counts as a sign or not."""


class Builder:
    """Accumulates the bytecode of one function. Each method emits one operation, and returns its result if any."""

    def __init__(self) -> None:
        self.kinds: list[int] = []
        self.code = bytearray()
        self.depth = 0

    def push(self, value: Any, kind: int) -> None:
        if isinstance(value, Local) and value.kind == kind:
            self.code += wasm.LOCAL_GET + value.index
        elif isinstance(value, Local) and (value.kind, kind) == (I32, I64):
            self.code += wasm.LOCAL_GET + value.index + wasm.I64_EXTEND
        elif isinstance(value, int) and kind != V128:
            if not LIMITS[kind].low <= value <= LIMITS[kind].high:
                raise TypeError(f"{value} does not fit in {TYPE_NAMES[kind]}")
            self.code += CONSTANT[kind] + wasm.signed(value)
        else:
            found = TYPE_NAMES[value.kind] if isinstance(value, Local) else type(value).__name__
            raise TypeError(f"expected {TYPE_NAMES[kind]}, found {found}")

    def pop(self, kind: int) -> Local:
        result = Local(self, kind)
        self.code += wasm.LOCAL_SET + result.index
        return result

    def apply(self, code: bytes, signature: tuple[int, ...], *arguments: Any) -> Local:
        """Write an instruction. `signature` has the types of its arguments, and then of its result."""
        *kinds, result = signature
        for argument, kind in zip(arguments, kinds, strict=True):
            self.push(argument, kind)
        self.code += code
        return self.pop(result)

    def apply_to_bits(self, code: bytes, signature: tuple[int, ...], *arguments: Any) -> Local:
        """Like `apply`, for an instruction to which a constant is only a pattern of bits."""
        kinds = signature[:-1]
        if len(arguments) != len(kinds):
            raise TypeError(f"this function takes {len(kinds)} arguments")
        return self.apply(code, signature, *map(as_bits, arguments, kinds))

    def variable(self, like: Any) -> Any:
        return mapped(like, lambda part: Local(self, kind_of(part), mutable=True))

    def assign(self, variable: Any, value: Any) -> None:
        if shape_of(variable) != shape_of(value):
            raise TypeError("this value differs in type from the first that was given")
        targets = parts(variable)
        for target, part in zip(targets, parts(value), strict=True):
            self.push(part, target.kind)
        for target in reversed(targets):
            self.code += wasm.LOCAL_SET + target.index

    def frozen(self, value: Any) -> Any:
        """A copy of the value that later assignments to its variables will not change."""
        if isinstance(value, Local):
            if not value.mutable:
                return value
            self.push(value, value.kind)
            return self.pop(value.kind)
        if isinstance(value, tuple):
            return rebuilt(value, list(map(self.frozen, value)))
        return mapped(value, self.frozen) if isinstance(value, View) else value

    def widen(self, number: Any) -> Local:
        if isinstance(number, Local) and number.kind == I64:
            return number
        self.push(number, I64)
        result = self.pop(I64)
        result.interval = interval_of(number)
        return result

    def binary(self, operation: Any, left: Any, right: Any) -> Any:
        """One instruction, so division is unsigned and a shift count is taken modulo the width."""
        if not isinstance(left, Local) and not isinstance(right, Local):
            return operation(left, right)
        kind = kind_of(left, right)
        if kind not in OPCODES[operation]:
            raise TypeError(f"{TYPE_NAMES[kind]} does not support {operation.__name__}")
        code = OPCODES[operation][kind]
        if kind == V128:
            return self._binary_lanes(operation, code, left, right)
        if operation in COMPARISONS:
            result = self.apply(code, (kind, kind, I32), left, right)
            result.interval = intervals.TRUTH
            return result
        if operation in WRAPPING:
            left, right = as_bits(left, kind), as_bits(right, kind)
        elif operation is operator.lshift:
            left = as_bits(left, kind)
        return self.note_interval(self.apply(code, (kind, kind, kind), left, right), operation, left, right)

    def note_interval(self, result: Local, operation: Any, left: Any, right: Any) -> Local:
        interval = intervals.after(operation, interval_of(left), interval_of(right))
        if interval is not None and LIMITS[result.kind].covers(interval):
            result.interval = interval
        return result

    def invert(self, number: Local) -> Any:
        if number.kind != V128:
            return self.binary(operator.xor, number, -1)
        result = self.apply(wasm.V128_NOT, (V128, V128), number)
        result.inverse = None if number.mutable else number
        return result

    def exceeds(self, number: Any, limit: Any) -> Local:
        """Whether a number is negative or over a limit."""
        kind = kind_of(number, limit)
        return self.apply(UNSIGNED_GREATER[kind], (kind, kind, I32), number, limit)

    def truth(self, value: Any) -> Any:
        if not isinstance(value, Local):
            return bool(value)
        return value if value.kind == I32 else self.binary(operator.ne, value, 0)

    def choose(self, condition: Any, yes: Any, no: Any) -> Local:
        kind = kind_of(yes, no)
        return self.apply(wasm.SELECT, (kind, kind, I32, kind), yes, no, self.truth(condition))

    @contextmanager
    def block(self, opening: bytes, condition: Any = None) -> Iterator[int]:
        """A block, loop or `if`. Returns the label to jump to."""
        if opening == wasm.IF:
            self.push(self.truth(condition), I32)
        self.code += opening
        self.depth += 1
        yield self.depth
        self.depth -= 1
        self.code += wasm.END

    def jump(self, label: int) -> None:
        self.code += wasm.BR + wasm.unsigned(self.depth - label)

    def jump_if(self, condition: Any, label: int) -> None:
        self.push(self.truth(condition), I32)
        self.code += wasm.BR_IF + wasm.unsigned(self.depth - label)

    def jump_unless(self, condition: Any, label: int) -> None:
        self.push(self.truth(condition), I32)
        self.code += wasm.I32_EQZ + wasm.BR_IF + wasm.unsigned(self.depth - label)

    def trap_if(self, condition: Any) -> None:
        with self.block(wasm.IF, condition):
            self.code += wasm.UNREACHABLE

    def rest(self, view: View, start: Any) -> View:
        self._check(view, start, 0)
        length = None if view.length is None else self.binary(operator.sub, view.length, start)
        return View(view.element, self._address(view, start), length)

    def load(self, view: View, index: Any) -> Local:
        place = self._access(view, index, 1)
        self.code += view.element.load + place
        result = self.pop(view.element.kind)
        every_unsigned = Interval(0, 256**view.element.size - 1)
        if result.interval.covers(every_unsigned):
            result.interval = every_unsigned
        return result

    def store(self, view: View, index: Any, value: Any) -> None:
        place = self._access(view, index, 1)
        self.push(as_bits(value, view.element.kind), view.element.kind)
        self.code += view.element.store + place

    def load_lanes(self, view: View, index: Any) -> Local:
        place = self._access(view, index, VECTOR_BYTES // view.element.size)
        self.code += wasm.V128_LOAD + place
        return self.pop(V128)

    def store_lanes(self, view: View, index: Any, value: Any) -> None:
        place = self._access(view, index, VECTOR_BYTES // view.element.size)
        self.push(value, V128)
        self.code += wasm.V128_STORE + place

    def copy_elements(self, target: View, source: View, count: Any) -> None:
        if target.element != source.element:
            raise TypeError("the arrays differ in type")
        self._check(target, 0, count)
        self._check(source, 0, count)
        size = self.binary(operator.mul, count, source.element.size)
        for argument in (target.address, source.address, size):
            self.push(argument, I32)
        self.code += wasm.MEMORY_COPY

    def shuffle(self, first: Any, second: Any, picks: tuple[int, ...]) -> Local:
        size = VECTOR_BYTES // len(picks)
        order = bytes(pick * size + byte for pick in picks for byte in range(size))
        if len(order) != VECTOR_BYTES or max(order) >= 2 * VECTOR_BYTES:
            raise ValueError("a shuffle picks 2, 4, 8 or 16 parts of its two vectors")
        return self.apply(wasm.V128_SHUFFLE + order, (V128, V128, V128), first, second)

    def constant_lanes(self, *lanes: int) -> Local:
        return self.apply(wasm.V128_CONST + struct.pack("<4I", *lanes), (V128,))

    def lane(self, lanes: Any, index: int) -> Local:
        if not isinstance(index, int) or not 0 <= index < 4:
            raise ValueError("a lane is picked by a constant from 0 to 3")
        return self.apply(wasm.V128_LANE + bytes([index]), (V128, I32), lanes)

    def _binary_lanes(self, operation: Any, code: bytes, left: Any, right: Any) -> Local:
        if operation is operator.and_:
            for kept, removed in ((left, right), (right, left)):
                if isinstance(removed, Local) and removed.inverse is not None:
                    return self.apply(wasm.V128_AND_NOT, (V128, V128, V128), kept, removed.inverse)
        is_shift = operation in (operator.lshift, operator.rshift)
        return self.apply(code, (V128, I32 if is_shift else V128, V128), left, right)

    def _address(self, view: View, index: Any) -> Any:
        offset = self.binary(operator.lshift, index, view.element.size.bit_length() - 1)
        return self.binary(operator.add, view.address, offset)

    def _access(self, view: View, index: Any, count: int) -> bytes:
        """Push an element's address, and return the alignment and offset that follow the instruction."""
        self._check(view, index, count)
        if isinstance(index, int):
            self.push(view.address, I32)
            return wasm.UNALIGNED + wasm.unsigned(index * view.element.size)
        self.push(self._address(view, index), I32)
        return wasm.UNALIGNED + wasm.unsigned(0)

    def _check(self, view: View, index: Any, count: Any) -> None:
        if not isinstance(view, View):
            raise TypeError("expected an array")
        if isinstance(index, int) and not 0 <= index * view.element.size < wasm.ADDRESS_SPACE:
            raise IndexError(f"no array has an index of {index}")
        if view.length is not None:
            for end in (index, self.binary(operator.add, index, count)):
                self.trap_if(self.exceeds(end, view.length))
