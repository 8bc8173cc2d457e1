"""Keys that stay the same when a pattern is moved, turned or mirrored."""

import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Box = tuple[int, int, int, int]
"""The first and last column, and the first and last row."""
Picture = NDArray[np.uint8]

SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
"""A cell and its neighbours, in reading order."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39
_GAP = re.compile(f"0{{2,{_LONGEST_GAP}}}")
_LETTERS = _DIGITS.encode().ljust(256)


def picture(cells: Iterable[Cell]) -> Picture:
    points = np.array(list(cells))
    points -= points.min(axis=0)
    drawn = np.zeros(points.max(axis=0)[::-1] + 1, np.uint8)
    drawn[points[:, 1], points[:, 0]] = 1
    return drawn


def box_of(cells: Iterable[Cell]) -> Box:
    xs, ys = zip(*cells, strict=True)
    return min(xs), max(xs), min(ys), max(ys)


def _orientations(drawn: Picture) -> Iterator[Picture]:
    for turned in (drawn, drawn.T):
        yield from (turned, turned[::-1], turned[:, ::-1], turned[::-1, ::-1])


def shape_key(drawn: Picture) -> str:
    least = min(repr(each.shape).encode() + each.tobytes() for each in _orientations(drawn))
    return f"{int(drawn.sum())}-{zlib.crc32(least):08x}"


def apgcode(phases: list[Picture], moves: bool) -> str:
    """Return Catagolue's code for an object: the shortest encoding of any phase and orientation, then the lowest."""
    return _prefix(len(phases), int(np.count_nonzero(phases[0])), moves) + _best_spelling(phases)


def apgcode_of_cells(phases: Sequence[Collection[Cell]], moves: bool) -> str:
    """Like `apgcode`, but it skips the phases that are too large to give the shortest encoding."""
    smallest, *others = sorted(phases, key=len)
    best = _best_spelling([picture(smallest)])
    if rivals := [picture(phase) for phase in others if _fewest_letters(phase) <= len(best)]:
        best = _best_spelling(rivals, best)
    return _prefix(len(phases), len(smallest), moves) + best


def _prefix(period: int, population: int, moves: bool) -> str:
    return f"xq{period}_" if moves else f"xp{period}_" if period > 1 else f"xs{population}_"


def _fewest_letters(cells: Collection[Cell]) -> int:
    """A spelling has a letter for each column that holds a cell, and one between strips."""
    columns, rows = (len(set(each)) for each in zip(*cells, strict=True))
    return min(columns + (rows - 1) // _STRIP, rows + (columns - 1) // _STRIP)


def _best_spelling(phases: list[Picture], *known: str) -> str:
    distinct = {(each.shape, each.tobytes()): each for phase in phases for each in _orientations(phase)}
    return min((*known, *map(_spelled, distinct.values())), key=lambda spelling: (len(spelling), spelling))


def _spelled(drawn: Picture) -> str:
    padded = np.zeros((len(drawn) + -len(drawn) % _STRIP, drawn.shape[1]), np.uint8)
    padded[: len(drawn)] = drawn
    columns = np.packbits(padded.reshape(-1, _STRIP, drawn.shape[1]), axis=1, bitorder="little")
    letters, width = columns.tobytes().translate(_LETTERS).decode(), drawn.shape[1]
    strips = "z".join([letters[at : at + width].rstrip("0") for at in range(0, len(letters), width)])
    return _GAP.sub(lambda gap: _gap(len(gap[0])), strips)


def _gap(length: int) -> str:
    return {2: "w", 3: "x"}.get(length) or "y" + _DIGITS[length - 4]


def rhythm_key(populations: list[int]) -> str:
    """Return a key for a growing pattern that is the same at any generation.

    `populations` covers two periods and one more generation. The key uses only values that a period leaves
    unchanged.
    """
    period = len(populations) // 2
    gains = [later - count for count, later in zip(populations, populations[period:], strict=False)]
    beats = [
        (
            gains[at],
            populations[at] % gains[at],
            populations[at + 1] * gains[at] - populations[at] * gains[at + 1],
        )
        for at in range(period)
    ]
    least = min(beats)
    rhythm = min(beats[at:] + beats[:at] for at in range(period) if beats[at] == least)
    return f"{period}-{least[0]}-{zlib.crc32(repr(rhythm).encode()):08x}"
