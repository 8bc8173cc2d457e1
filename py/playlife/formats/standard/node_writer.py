"""Writes a quadtree as the node lines of a macrocell file, one level at a time."""

import numpy as np
from numpy.typing import NDArray

from playlife.formats.standard.node_reader import DRAWN_LEVEL
from playlife.quadtree.interning import interning
from playlife.quadtree.nodes import LEAF_BITS, Level, Nodes, deriving, unpack
from playlife.quadtree.slices import Work, batches, changing, pause


def writing_nodes(nodes: Nodes, drawn: bool) -> Work[str]:
    """Write a line for each distinct square, lowest level first. With `drawn`, leaves use `.` and `*`."""
    if not nodes.root:
        return ""
    leaves, upper = yield from deriving(
        [nodes.root],
        len(nodes.levels),
        lambda keys, level: nodes.levels[level][keys[:, 0]],
        lambda keys: nodes.leaves[keys[:, 0]],
    )
    lowest = DRAWN_LEVEL if drawn else 1
    squares, levels = (yield from changing(unpack, leaves)), list(upper)
    for _ in range(LEAF_BITS - lowest):
        squares = yield from changing(_quartered, squares)
        squares, places = yield from interning(squares.reshape(-1, *squares.shape[2:]))
        levels.insert(0, places.reshape(-1, 4))
    pieces, before, below = [], 0, len(squares) - 1
    for batch in batches(below):
        some = squares[1:][batch]
        pieces.append(_drawn(some) if drawn else _numbered(1, some.reshape(-1, 4)))
        yield from pause(below)
    for level, rows in enumerate(levels, lowest + 1):
        for batch in batches(len(rows) - 1):
            some = rows[1:][batch]
            pieces.append(_numbered(level, np.where(some, some + before, 0)))
            yield from pause(len(rows))
        before, below = before + below, len(rows) - 1
    return "".join(pieces)


def _quartered(squares: NDArray[np.uint8]) -> NDArray[np.uint8]:
    half = squares.shape[1] // 2
    return squares.reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, 4, half, half)


def _numbered(level: int, rows: Level | NDArray[np.uint8]) -> str:
    return f"{level} %d %d %d %d\n" * len(rows) % tuple(rows.ravel().tolist())


def _drawn(squares: NDArray[np.uint8]) -> str:
    """Write 8×8 squares with `.`, `*` and `$`, leaving out trailing dead cells and empty rows."""
    spellings = [
        f"{bits:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for bits in range(256)
    ]
    # Each row is padded with zero bytes, which are then taken out.
    padded = np.array([*spellings, "", "\n"], "S9")
    rows = np.packbits(squares, bitorder="little").reshape(-1, 8)
    needed = np.logical_or.accumulate(rows[:, ::-1] > 0, axis=1)[:, ::-1]
    picks = np.full((len(rows), 9), len(padded) - 1, np.int16)
    picks[:, :8] = np.where(needed, rows, np.int16(len(spellings)))
    return padded[picks].tobytes().translate(None, b"\0").decode("ascii")
