"""The parts of a script that are applied when a file is read: its camera origin and its PASTE commands."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from playlife.errors import PatternError
from playlife.formats.extent import within_grid
from playlife.formats.standard import runs
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.scripts import syntax
from playlife.scripts.syntax import Command
from playlife.scripts.vocabulary import CHANGING_CELLS
from playlife.snapshot import Snapshot

_RUN = re.compile(r"([0-9]*+)([$bo.A-X]|[xyz](?![A-X])|[p-y][A-X])")
_PLAIN_PIECE = re.compile(r"(?P<piece>.+?)(?: (?P<x>-?[0-9]{1,15}) (?P<y>-?[0-9]{1,15}))?(?: IDENTITY)?")
_WITHOUT_EFFECT = ("PASTET 0", "PASTEMODE OR")
_MOST_PASTES = 10_000
_MOST_PASTED_CELLS = 1_000_000


class _Piece(NamedTuple):
    """RLE data, and where its top-left corner goes."""

    data: str
    x: int
    y: int


def with_script_origins(pattern: Snapshot, data: str, positioned: bool) -> Snapshot:
    """Note the cells that an RLE file's script counts from. `positioned` is whether the file has a `Pos`.

    LifeViewer takes both from the size of the data as written, margins included, and not from the header.
    """
    if not any(command.word in ("X", "Y", "PASTE") for command in syntax.split(pattern.comments).commands):
        return pattern  # Nothing counts from them, so skip the scan of the data.
    x, y = (side // 2 for side in _size(data))
    if not pattern.rule.grid.kind:
        return replace(pattern, anchor=(x, y))
    # On a bounded grid a file without a position is centred, and so its X and Y count from the middle.
    return replace(pattern, anchor=(x, y) if positioned else (0, 0), paste_origin=(-x, -y))


def with_pastes(pattern: Snapshot) -> Snapshot:
    """Apply the script's PASTE commands, and remove them so that they are not applied twice.

    If the script also changes cells in a way that we do not support, nothing is pasted.
    """
    prose, commands = syntax.split(pattern.comments)
    changes = [command for command in commands if command.word in CHANGING_CELLS]
    if not 0 < len(changes) <= _MOST_PASTES:
        return pattern
    pieces = _pasted_pieces(changes)
    try:
        layer = None if pieces is None else _joined(pieces, pattern.rule.states)
        if layer is None:
            return pattern
        cells = pattern.cells.combined(layer.moved(*_paste_origin(pattern)), "or")
    except PatternError:
        return pattern
    others = [command for command in commands if command.word not in CHANGING_CELLS]
    pasted = within_grid(replace(pattern, cells=cells, comments=syntax.joined(prose, others), dropped=0))
    return replace(pasted, dropped=pasted.dropped + pattern.dropped)


def _paste_origin(pattern: Snapshot) -> tuple[int, int]:
    """Return the cell that PASTE counts from. On a bounded grid it is the corner of the centred data."""
    if pattern.paste_origin:
        return pattern.paste_origin
    cells = pattern.cells  # A diagram's tree has its corner at that of the diagram.
    return (cells.x, cells.y) if pattern.rule.grid.kind and cells.population else (0, 0)


def _pasted_pieces(changes: Sequence[Command]) -> list[_Piece] | None:
    """Return what each PASTE places, or None if any command is not supported."""
    named: dict[str, _Piece] = {}
    pasted = []
    for command in changes:
        if command.word == "RLE" and command.known:
            named[command.values[0]] = _piece(command.values[1:], {})
        elif command.word == "PASTE" and command.known:
            pasted.append(_piece(command.values, named))
        elif str(command) not in _WITHOUT_EFFECT:
            return None
    return pasted


def _piece(values: tuple[str, ...], named: dict[str, _Piece]) -> _Piece:
    found = _PLAIN_PIECE.fullmatch(" ".join(values))
    assert found
    text = found["piece"]
    data, x, y = named.get(text) or (text.removesuffix("!").replace(" ", "").rstrip("0123456789"), 0, 0)
    return _Piece(data, x + int(found["x"] or 0), y + int(found["y"] or 0))


def _joined(pieces: Sequence[_Piece], states: int) -> Quadtree | None:
    """Build one tree of all the pieces, with later ones on top. Returns None if they have too many cells."""
    # Making a tree is slow, so the distinct pieces are read as one pattern, each below the one before.
    distinct = list(dict.fromkeys(piece.data for piece in pieces))
    stacked = runs.read(Passage("$".join(distinct)), states)
    if stacked.population > _MOST_PASTED_CELLS:
        return None
    if not stacked.population:
        return stacked
    tops = [0, *accumulate(_size(data)[1] for data in distinct)]
    # Python's integers are slower, but are needed if a sum could overflow.
    rows = stacked.cells().astype(np.int64 if max(tops[-1], stacked.nodes.side) < 2**60 else object)
    parts = np.split(rows, np.searchsorted(rows[:, 1], np.array(tops[1:-1], rows.dtype)))
    cells: dict[str, Integers] = {
        data: part - np.array((0, top, 0), rows.dtype)
        for data, part, top in zip(distinct, parts, tops, strict=False)
    }
    if sum(len(cells[piece.data]) for piece in pieces) > _MOST_PASTED_CELLS:
        return None
    return Quadtree.from_cells(np.concatenate([cells[data] + (x, y, 0) for data, x, y in pieces]))


def _size(data: str) -> tuple[int, int]:
    """Return the width and height of RLE data as written. A count of 0 is 1, as it is for the cells."""
    width, height, x = 0, 1, 0
    for count, tag in _RUN.findall("".join(data.split())):
        length = int(count or 1) or 1
        if tag == "$":
            height, x = height + length, 0
        else:
            x += length
            width = max(width, x)
    return width, height
