"""Range analysis of numbers, which lets the compiler omit needless guards on shifts and divisions."""

import operator
from typing import Any, NamedTuple


class Interval(NamedTuple):
    """From `low` to `high`, inclusive."""

    low: int
    high: int

    def covers(self, other: "Interval") -> bool:
        return self.low <= other.low and other.high <= self.high


TRUTH = Interval(0, 1)
SHIFT_COUNTS = Interval(0, 63)


def after(operation: Any, left: Interval, right: Interval) -> Interval | None:
    """Where the result of one of Python's operators lies before it wraps round, if that is known."""
    if operation is operator.and_:
        masks = [each.high for each in (left, right) if each.low >= 0]
        return Interval(0, min(masks)) if masks else None
    if operation is operator.mod:
        return Interval(0, right.high - 1) if right.low > 0 else None
    if _has_extremes_at_corners(operation, right):
        corners = [operation(a, b) for a in left for b in right]
        return Interval(min(corners), max(corners))
    return None


def _has_extremes_at_corners(operation: Any, right: Interval) -> bool:
    if operation in (operator.lshift, operator.rshift):
        return SHIFT_COUNTS.covers(right)
    if operation is operator.floordiv:
        return right.low > 0
    return operation in (operator.add, operator.sub, operator.mul)
