"""Keys that stay the same when a pattern is moved, turned or mirrored."""

import re
import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Picture = NDArray[np.uint8]

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39


def picture(cells: Iterable[Cell]) -> Picture:
    points = np.array(list(cells))
    points -= points.min(axis=0)
    drawn = np.zeros(points.max(axis=0)[::-1] + 1, np.uint8)
    drawn[points[:, 1], points[:, 0]] = 1
    return drawn


def _orientations(drawn: Picture) -> Iterator[Picture]:
    for turned in (drawn, drawn.T):
        yield from (turned, turned[::-1], turned[:, ::-1], turned[::-1, ::-1])


def shape_key(drawn: Picture) -> str:
    least = min(repr(each.shape).encode() + each.tobytes() for each in _orientations(drawn))
    return f"{int(drawn.sum())}-{zlib.crc32(least):08x}"


def apgcode(phases: list[Picture], moves: bool) -> str:
    """The code by which Catagolue knows an object: the shortest spelling of any phase, then the first."""
    prefix = (
        f"xq{len(phases)}" if moves else f"xp{len(phases)}" if phases[1:] else f"xs{int(phases[0].sum())}"
    )
    spellings = (_spelled(each) for phase in phases for each in _orientations(phase))
    return f"{prefix}_{min(spellings, key=lambda spelling: (len(spelling), spelling))}"


def _spelled(drawn: Picture) -> str:
    padded = np.zeros((len(drawn) + -len(drawn) % _STRIP, drawn.shape[1]), np.uint8)
    padded[: len(drawn)] = drawn
    columns = (padded.reshape(-1, _STRIP, drawn.shape[1]) << np.arange(_STRIP, dtype=np.uint8)[:, None]).sum(
        axis=1
    )
    letters = np.frombuffer(_DIGITS.encode(), np.uint8)[columns]
    strips = "z".join(strip.tobytes().decode().rstrip("0") for strip in letters)
    return re.sub(f"0{{2,{_LONGEST_GAP}}}", lambda gap: _gap(len(gap[0])), strips)


def _gap(length: int) -> str:
    return {2: "w", 3: "x"}.get(length) or "y" + _DIGITS[length - 4]


def rhythm_key(populations: list[int]) -> str:
    """For something that grows: its populations through one period and one generation more, in any phase."""
    period, growth = len(populations) - 1, populations[-1] - populations[0]
    changes = np.diff(populations).astype(">i4").tobytes() * 2
    least, start = min((changes[4 * at : 4 * (at + period)], at) for at in range(period))
    return f"{period}-{growth}-{populations[start] % growth}-{zlib.crc32(least):08x}"
