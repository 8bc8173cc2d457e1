"""The grid of a rule: unbounded, or the plane or torus that a suffix such as `:T30,20` names."""

import re
from dataclasses import dataclass

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt

_SUFFIX = re.compile(r"([PT])([0-9]+)(?:,([0-9]+))?")
_MAX_SIDE_DIGITS = len(str(2**MAX_TREE_DEPTH)) - 1
_UNSUPPORTED = {
    r"K[0-9].*": "The grid :{grid} is a Klein bottle, which is not supported.",
    r"C[0-9].*": "The grid :{grid} is a cross-surface, which is not supported.",
    r"S[0-9].*": "The grid :{grid} is a sphere, which is not supported.",
    r"T[0-9,]+[+-][0-9,]+": "The grid :{grid} is a shifted torus, which is not supported.",
}


@dataclass(frozen=True)
class Grid:
    kind: str = ""
    """Empty when unbounded, "P" for a plane with dead cells beyond its edges, "T" for a torus."""
    width: int = 0
    """0 means infinite, as does a height of 0."""
    height: int = 0

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def __str__(self) -> str:
        return f":{self.kind}{self.width},{self.height}" if self.kind else ""


def parse_grid(text: str) -> Grid:
    """The grid named by what follows a rule's colon."""
    if match := _SUFFIX.fullmatch(text.upper()):
        width, height = _side(match[2]), _side(match[3] or match[2])
        return Grid(match[1], width, height) if width or height else Grid()
    for shape, refusal in _UNSUPPORTED.items():
        if re.fullmatch(shape, text.upper()):
            raise PatternError(refusal, grid=excerpt(text))
    raise PatternError(
        "Unknown grid :{grid}. Write :T30,20 for a torus or :P30,20 for a plane.", grid=excerpt(text)
    )


def _side(digits: str) -> int:
    if len(digits) > _MAX_SIDE_DIGITS:
        raise PatternError(
            "A side of the grid has {digits} digits; the limit is {limit}.",
            digits=len(digits),
            limit=_MAX_SIDE_DIGITS,
        )
    return int(digits)
