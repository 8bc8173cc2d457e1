"""Life-like rules: a cell's fate depends on how many of its eight neighbours are alive."""

import re
from dataclasses import dataclass

from playlife.errors import PatternError
from playlife.excerpt import excerpt

_BIRTH, _SURVIVAL = r"(?P<birth>[0-9]*)", r"(?P<survival>[0-9]*)"
_SPELLINGS = (
    f"B{_BIRTH}[/_]?S{_SURVIVAL}",
    f"S{_SURVIVAL}[/_]?B{_BIRTH}",
    f"B{_BIRTH}(?:/{_SURVIVAL})?",
    f"S{_SURVIVAL}(?:/{_BIRTH})?",
    f"{_BIRTH}/S{_SURVIVAL}",
    f"{_SURVIVAL}/B?{_BIRTH}",  # Without letters, survival comes first.
)


@dataclass(frozen=True)
class Totalistic:
    birth: frozenset[int]
    survival: frozenset[int]

    @property
    def states(self) -> int:
        return 2

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"


def parse_totalistic(text: str) -> Totalistic | None:
    """The Life-like rule that the text spells, or None if it belongs to another family."""
    match = next(filter(None, (re.fullmatch(spelling, text.upper()) for spelling in _SPELLINGS)), None)
    if match is None:
        return None
    birth, survival = (frozenset(map(int, set(match[part] or ""))) for part in ("birth", "survival"))
    if 9 in birth | survival:
        raise PatternError("The rule {rule} counts 9 neighbours, but a cell has only 8.", rule=excerpt(text))
    if 0 in birth:
        raise PatternError(
            "The rule {rule} has birth with no neighbours (B0), which is not supported.", rule=excerpt(text)
        )
    return Totalistic(birth, survival)
