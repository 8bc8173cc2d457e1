"""The grid of a rule: unbounded, or the surface that a suffix such as `:T30,20` names."""

import re
from dataclasses import dataclass

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.text.excerpt import excerpt

_SIDE = r"([0-9]+)(\*?)([+-][0-9]+)?"
_SUFFIX = re.compile(f"([PTKCS]){_SIDE}(?:,{_SIDE}|,)?")
_MAX_SIDE_DIGITS = len(str(2**MAX_TREE_DEPTH)) - 1


@dataclass(frozen=True)
class Grid:
    """The surface that cells live on: its size, and how its edges are joined."""

    kind: str = ""
    """Empty when unbounded; else P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)."""
    width: int = 0
    """0 means infinite, as does a height of 0."""
    height: int = 0
    shift: int = 0
    axis: int = 0
    """The side that is shifted or twisted: 0 for the width (top and bottom edges), 1 for the height."""

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def seen_at(self, x: int, y: int) -> tuple[int, int] | None:
        """The cell that a position inside or just outside the grid stands for. None beyond a plane's edge."""
        sides, point = (self.width, self.height), [x - self.left, y - self.top]
        beyond = [at // side if side else 0 for at, side in zip(point, sides, strict=True)]
        if not any(beyond):
            return x, y
        if self.kind == "P":
            return None
        if self.kind in "CS" and all(beyond):
            point = [at - way for at, way in zip(point, beyond, strict=True)]
        elif self.kind == "S":
            point = [point[1] - beyond[1], point[0] - beyond[0]]
        else:
            for axis in (0, 1) if self.kind == "C" else (self.axis,):
                if way := beyond[1 - axis]:
                    twisted = sides[axis] - 1 - self.shift - point[axis]
                    point[axis] = point[axis] + way * self.shift if self.kind == "T" else twisted
        across, down = (at % side if side else at for at, side in zip(point, sides, strict=True))
        return across + self.left, down + self.top

    def __str__(self) -> str:
        sides = [str(self.width), str(self.height)]
        sides[self.axis] += "*" * (self.kind == "K") + (f"{self.shift:+}" if self.shift else "")
        return f":{self.kind}{','.join(sides[: 1 if self.kind == 'S' else 2])}" if self.kind else ""


def parse_grid(text: str) -> Grid:
    """The grid named by what follows a rule's colon."""
    match = _SUFFIX.fullmatch(text.upper())
    if match is None:
        raise _unknown(text)
    kind, sides = match[1], (_number(match[2]), _number(match[5] or match[2]))
    stars, shifts = [bool(match[3]), bool(match[6])], [_number(match[4] or "0"), _number(match[7] or "0")]
    if all(shifts) and kind == "T":
        raise PatternError("The torus :{grid} cannot shift both pairs of edges.", grid=excerpt(text))
    axis = int(not stars[0] if kind == "K" else bool(shifts[1]))
    misplaced = (
        (any(stars) and kind != "K") or all(stars) or shifts[1 - axis] or (any(shifts) and kind in "PCS")
    )
    if misplaced or (kind == "S" and match[5]):
        raise _unknown(text)
    if not all(sides) and (kind in "KCS" or any(shifts)):
        raise PatternError("The grid :{grid} needs both its sides to be finite.", grid=excerpt(text))
    shift = shifts[axis]
    if kind == "K":
        shift = int(shift != 0 and sides[axis] % 2 == 0)
    elif shift:
        shift = abs(shift) % sides[axis] * (1 if shift > 0 else -1)
    return Grid(kind, *sides, shift, axis if shift or kind == "K" else 0) if any(sides) else Grid()


def _unknown(text: str) -> PatternError:
    return PatternError(
        "Unknown grid :{grid}. Write :T30,20 for a torus or :P30,20 for a plane.", grid=excerpt(text)
    )


def _number(digits: str) -> int:
    if len(digits) > _MAX_SIDE_DIGITS:
        raise PatternError(
            "A side of the grid has {digits} digits; the limit is {limit}.",
            digits=len(digits),
            limit=_MAX_SIDE_DIGITS,
        )
    return int(digits)
