"""Emits the operators whose meaning in Python differs from that of the WebAssembly instruction.

WebAssembly rounds a quotient towards zero and takes a shift count modulo the width. Python does neither.
"""

import operator
from typing import Any

from playlife.compiler import wasm
from playlife.compiler.builder import COMPARISONS, Builder
from playlife.compiler.intervals import Interval
from playlife.compiler.values import LIMITS, WIDTHS, Local, interval_of, kind_of
from playlife.compiler.wasm import I32, I64, V128

SIGNED_QUOTIENT = {I32: b"\x6d", I64: b"\x7f"}
SIGNED_REMAINDER = {I32: b"\x6f", I64: b"\x81"}


def operate(out: Builder, operation: Any, left: Any, right: Any) -> Any:
    if not isinstance(left, Local) and not isinstance(right, Local):
        return operation(left, right)
    if operation in (operator.lshift, operator.rshift):
        return _shift(out, operation, left, right)
    if kind_of(left, right) != V128:
        if operation in COMPARISONS:
            return _compare(out, operation, left, right)
        if operation in (operator.floordiv, operator.mod):
            return _divide(out, operation, left, right)
    return out.binary(operation, left, right)


def extreme(out: Builder, pick: Any, left: Any, right: Any) -> Any:
    """`pick` is `min` or `max`."""
    if not isinstance(left, Local) and not isinstance(right, Local):
        return pick(left, right)
    order = operator.lt if pick is min else operator.gt
    result = out.choose(out.binary(order, left, right), left, right)
    first, second = interval_of(left), interval_of(right)
    result.interval = Interval(pick(first.low, second.low), pick(first.high, second.high))
    return result


def _compare(out: Builder, operation: Any, left: Any, right: Any) -> Any:
    # With <, >, <= or >=, a constant too large for an int is compared as a Long. With == or != it is refused,
    # since no int can equal it and the test is probably a mistake.
    is_ordering = operation not in (operator.eq, operator.ne)
    are_ints = LIMITS[I32].covers(interval_of(left)) and LIMITS[I32].covers(interval_of(right))
    if is_ordering and not are_ints and kind_of(left, right) == I32:
        left = out.widen(left)
    return out.binary(operation, left, right)


def _shift(out: Builder, operation: Any, number: Any, count: Any) -> Any:
    if isinstance(count, int) and count < 0:
        raise ValueError("negative shift count")
    if isinstance(count, Local) and count.kind == I64:
        number = out.widen(number)
    shifted = out.binary(operation, number, count)
    kind, width = shifted.kind, WIDTHS[shifted.kind]
    if Interval(0, width - 1).covers(interval_of(count)):
        return shifted
    result = out.variable(shifted)
    out.assign(result, shifted)
    # Seen as unsigned, a negative count is too large as well, so the usual case costs one branch.
    with out.block(wasm.IF, out.exceeds(count, width - 1)):
        out.trap_if(out.binary(operator.lt, count, 0))
        if kind == V128:
            out.assign(result, out.constant_lanes(0, 0, 0, 0))
        elif operation is operator.lshift:
            out.assign(result, 0)
        else:
            out.assign(result, out.binary(operator.rshift, number, width - 1))
    return result


def _divide(out: Builder, operation: Any, dividend: Any, divisor: Any) -> Any:
    if isinstance(divisor, int) and divisor == 0:
        raise ZeroDivisionError("division by zero")
    if interval_of(dividend).low >= 0 and interval_of(divisor).low >= 0:
        return out.binary(operation, dividend, divisor)
    kind = kind_of(dividend, divisor)
    if isinstance(divisor, int) and 0 < divisor <= LIMITS[kind].high and divisor.bit_count() == 1:
        if operation is operator.mod:
            return out.binary(operator.and_, dividend, divisor - 1)
        return out.binary(operator.rshift, dividend, divisor.bit_length() - 1)
    # The unsigned instruction is right, and the quickest, unless a number turns out to be negative.
    result = Local(out, kind, mutable=True)
    either_sign = out.binary(operator.or_, dividend, divisor)
    with out.block(wasm.IF, out.binary(operator.ge, either_sign, 0)):
        out.assign(result, out.binary(operation, dividend, divisor))
        out.code += wasm.ELSE
        out.assign(result, _divide_signed(out, operation, dividend, divisor))
    return out.note_interval(out.frozen(result), operation, dividend, divisor)


def _divide_signed(out: Builder, operation: Any, dividend: Any, divisor: Any) -> Any:
    kind = kind_of(dividend, divisor)
    signature = (kind, kind, kind)
    if kind == I64:
        divisor = out.widen(divisor)
    remainder = out.apply(SIGNED_REMAINDER[kind], signature, dividend, divisor)
    signs_differ = out.binary(operator.lt, out.binary(operator.xor, remainder, divisor), 0)
    was_rounded_up = signs_differ & out.binary(operator.ne, remainder, 0)
    if operation is operator.mod:
        return out.choose(was_rounded_up, out.binary(operator.add, remainder, divisor), remainder)
    # The instruction traps when the most negative number is divided by -1, so negate in that case.
    negates = out.binary(operator.eq, divisor, -1)
    quotient = out.apply(SIGNED_QUOTIENT[kind], signature, dividend, out.choose(negates, 1, divisor))
    negated = out.binary(operator.sub, 0, quotient)
    return out.choose(negates, negated, out.binary(operator.sub, quotient, was_rounded_up))
