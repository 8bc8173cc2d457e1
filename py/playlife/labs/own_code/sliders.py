"""Finds the numbers that code marks as adjustable, as in `NOISE = 0.01  # slider 0 to 0.1`."""

import ast
import math
import re
from typing import NamedTuple

from playlife.errors import PatternError

_NUMBER = r"(-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?)"
_MARK = re.compile(r"#\s*(?:slider\b|滑块)", re.IGNORECASE)
_RANGE = re.compile(rf"[\s:：]*(?:from\s*)?{_NUMBER}\s*(?:to|到)\s*{_NUMBER}")


class Slider(NamedTuple):
    """An adjustable number. It takes whole values if the code writes it and its range as integers."""

    name: str
    value: float
    low: float
    high: float
    step: float

    def nearest(self, value: float) -> float:
        """The nearest value that the slider can have."""
        value = min(max(value, self.low), self.high)
        return round(value) if isinstance(self.step, int) else float(value)


def slider_of(statement: ast.Assign | ast.AnnAssign, line: str) -> Slider | None:
    """The slider of an assignment on this line. Raises PatternError if the mark cannot be read."""
    if not (mark := _MARK.search(line)):
        return None
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    written = re.fullmatch(_NUMBER, ast.unparse(statement.value)) if statement.value else None
    ends = _RANGE.match(line, mark.end())
    if isinstance(target, ast.Name) and written and ends:
        numbers = [written[1], *ends.groups()]
        whole = all(number.lstrip("-").isdigit() for number in numbers)
        value, low, high = map(int if whole else float, numbers)
        if low <= value <= high and 0 < high - low < math.inf:
            step = 1 if whole else 10.0 ** math.floor(math.log10(high - low) - 2)
            return Slider(target.id, value, low, high, step)
    raise PatternError(
        "A slider needs a number and a range that holds it, as in “{example}”.",
        example="NOISE = 0.01  # slider 0 to 0.1",
    )
