"""Generates numbered soups from a root text, with SHA-256. Those without symmetry match Catagolue's."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.text.excerpt import Listed, excerpt

SIDE = 32
"""Every soup lies within a square of this side."""

_SEED = 16  # The side of the square that one hash fills.
_ODD, _EVEN = 2 * _SEED - 1, 2 * _SEED


def _other_diagonal(square: Any) -> Any:
    return np.flip(square).T


_MIRRORS, _DIAGONALS = (np.fliplr, np.flipud), (np.transpose, _other_diagonal)

# For each of Catagolue's symmetries: the height, the width, and the transformations that generate it.
SYMMETRIES: dict[str, tuple[int, int, tuple[Callable[[Any], Any], ...]]] = {
    "C1": (_SEED, _SEED, ()),
    "C2_1": (_ODD, _ODD, (np.flip,)),
    "C2_2": (_ODD, _EVEN, (np.flip,)),
    "C2_4": (_EVEN, _EVEN, (np.flip,)),
    "C4_1": (_ODD, _ODD, (np.flip, np.rot90)),
    "C4_4": (_EVEN, _EVEN, (np.flip, np.rot90)),
    "D2_+1": (_ODD, _SEED, (np.flipud,)),
    "D2_+2": (_EVEN, _SEED, (np.flipud,)),
    "D2_x": (_SEED, _SEED, (np.transpose,)),
    "D4_+1": (_ODD, _ODD, _MIRRORS),
    "D4_+2": (_ODD, _EVEN, _MIRRORS),
    "D4_+4": (_EVEN, _EVEN, _MIRRORS),
    "D4_x1": (_ODD, _ODD, _DIAGONALS),
    "D4_x4": (_EVEN, _EVEN, _DIAGONALS),
    "D8_1": (_ODD, _ODD, (*_MIRRORS, np.transpose)),
    "D8_4": (_EVEN, _EVEN, (*_MIRRORS, np.transpose)),
}


def soups_of(root: str, symmetry: str, numbers: range) -> NDArray[np.uint8]:
    """Return the soups with these numbers, as an array indexed [soup, y, x]."""
    hashes = b"".join([hashlib.sha256(f"{root}{number}".encode()).digest() for number in numbers])
    bits = np.zeros((len(numbers), 1 + _SEED**2), np.uint8)
    bits[:, 1:] = np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(len(numbers), _SEED**2)
    return np.take(bits, layout_of(symmetry), axis=1)


@cache
def layout_of(symmetry: str) -> NDArray[np.intp]:
    """For each cell, the bit of the hash that it shows, counted from 1. A cell with 0 stays empty."""
    if symmetry not in SYMMETRIES:
        raise PatternError(
            "There is no symmetry “{name}”. Choose one of {names}.",
            name=excerpt(symmetry),
            names=Listed(SYMMETRIES),
        )
    height, width, moves = SYMMETRIES[symmetry]
    bits = np.zeros((height, width), np.intp)
    bits[-_SEED:, -_SEED:] = np.arange(1, 1 + _SEED**2).reshape(_SEED, _SEED)
    for move in moves:
        bits = np.maximum(bits, move(bits))
    layout, top, left = np.zeros((SIDE, SIDE), np.intp), (SIDE - height) // 2, (SIDE - width) // 2
    layout[top : top + height, left : left + width] = bits
    return layout
