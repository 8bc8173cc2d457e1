"""Generates Catagolue's numbered soups from a root text, with SHA-256."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.text.excerpt import Listed, excerpt

SIDE = 32
"""Every soup lies within a square of this side."""

_SEED = 16  # The side of the square that one hash fills.
_ODD, _EVEN = 2 * _SEED - 1, 2 * _SEED

# A move acts on the first two axes of an array indexed [y, x, soup].
_Move = Callable[[Any], Any]


def _half_turn(cells: Any) -> Any:
    return cells[::-1, ::-1]


def _diagonal(cells: Any) -> Any:
    return cells.swapaxes(0, 1)


_MIRRORS, _TURNS = (np.fliplr, np.flipud), (_half_turn, np.rot90)

# For each of Catagolue's symmetries: the height, the width, and the moves that generate it.
SYMMETRIES: dict[str, tuple[int, int, tuple[_Move, ...]]] = {
    "C1": (_SEED, _SEED, ()),
    "C2_1": (_ODD, _ODD, (_half_turn,)),
    "C2_2": (_EVEN, _ODD, (_half_turn,)),
    "C2_4": (_EVEN, _EVEN, (_half_turn,)),
    "C4_1": (_ODD, _ODD, _TURNS),
    "C4_4": (_EVEN, _EVEN, _TURNS),
    "D2_+1": (_ODD, _SEED, (np.flipud,)),
    "D2_+2": (_EVEN, _SEED, (np.flipud,)),
    "D2_x": (_SEED, _SEED, (_diagonal,)),
    "D4_+1": (_ODD, _ODD, _MIRRORS),
    "D4_+2": (_ODD, _EVEN, _MIRRORS),
    "D4_+4": (_EVEN, _EVEN, _MIRRORS),
    "D4_x1": (_ODD, _ODD, (_diagonal, _half_turn)),
    "D4_x4": (_EVEN, _EVEN, (_diagonal, _half_turn)),
    "D8_1": (_ODD, _ODD, (*_MIRRORS, _diagonal)),
    "D8_4": (_EVEN, _EVEN, (*_MIRRORS, _diagonal)),
}

# Stored searches of version 1 used other soups for these symmetries, and go on under these names.
_OLD_SYMMETRIES = {
    f"{name}_old": SYMMETRIES[name] for name in ("C4_1", "D2_x", "D4_x1", "D4_x4", "D8_1", "D8_4")
} | {"C2_2_old": (_ODD, _EVEN, (_half_turn,))}


def check_symmetry(symmetry: str) -> None:
    if symmetry not in SYMMETRIES and symmetry not in _OLD_SYMMETRIES:
        raise PatternError(
            "There is no symmetry “{name}”. Choose one of {names}.",
            name=excerpt(symmetry),
            names=Listed(SYMMETRIES),
        )


def soups_of(root: str, symmetry: str, numbers: range) -> NDArray[np.uint8]:
    """Return the soups with these numbers, as an array indexed [soup, y, x]."""
    check_symmetry(symmetry)
    hashes = b"".join([hashlib.sha256(f"{root}{number}".encode()).digest() for number in numbers])
    seeds = np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(-1, _SEED, _SEED).transpose(1, 2, 0)
    cells = _cells(seeds, symmetry) if symmetry in SYMMETRIES else _old_cells(seeds, symmetry)
    height, width, count = cells.shape
    soups, top, left = np.zeros((count, SIDE, SIDE), np.uint8), (SIDE - height) // 2, (SIDE - width) // 2
    soups[:, top : top + height, left : left + width] = cells.transpose(2, 0, 1)
    return soups


def _cells(seeds: Any, symmetry: str) -> Any:
    """A diagonal mirror repeats the seed's upper right triangle. D4_x puts the other in the quadrant above."""
    height, width, moves = SYMMETRIES[symmetry]
    upper = np.tri(_SEED, dtype=np.uint8).T[:, :, None]
    cells = _in_corner(seeds * upper if _diagonal in moves else seeds, height, width)
    if symmetry.startswith("D4_x"):
        cells |= np.rot90(_in_corner(seeds * _diagonal(upper), height, width))
    return _with_images(cells, moves)


def _old_cells(seeds: Any, symmetry: str) -> Any:
    """Where copies of the seed overlap, a cell shows only the latest of the hash's bits."""
    height, width, moves = _OLD_SYMMETRIES[symmetry]
    places = np.arange(1, 1 + _SEED**2).reshape(_SEED, _SEED)  # A cell with place 0 stays empty.
    places = _with_images(_in_corner(places, height, width), moves)
    return np.where(places[:, :, None], seeds.reshape(_SEED**2, -1)[places - 1], 0)


def _in_corner(seeds: Any, height: int, width: int) -> Any:
    cells = np.zeros((height, width, *seeds.shape[2:]), seeds.dtype)
    cells[-_SEED:, -_SEED:] = seeds
    return cells


def _with_images(cells: Any, moves: tuple[_Move, ...]) -> Any:
    for move in moves:
        cells = np.maximum(cells, move(cells))
    return cells
