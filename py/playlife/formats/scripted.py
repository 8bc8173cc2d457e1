"""The parts of a script that are applied when a file is read: its camera origin and its PASTE commands."""

import re
from dataclasses import replace

from playlife.errors import PatternError
from playlife.formats.extent import within_grid
from playlife.formats.standard import runs
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.scripts import syntax
from playlife.scripts.vocabulary import CHANGING_CELLS
from playlife.snapshot import Snapshot

_RUN = re.compile(r"([0-9]*+)([$bo.A-X]|[xyz](?![A-X])|[p-y][A-X])")
_PLAIN_PIECE = re.compile(r"(?P<piece>.+?)(?: (?P<x>-?[0-9]{1,15}) (?P<y>-?[0-9]{1,15}))?(?: IDENTITY)?")
_WITHOUT_EFFECT = ("PASTET 0", "PASTEMODE OR")
_MOST_PASTES = 1000
_MOST_PASTED_CELLS = 1_000_000


def anchor_of(data: str, comments: tuple[str, ...]) -> tuple[int, int]:
    """Return the point that a script's X and Y count from: half the size of the RLE data, margins included."""
    if not any(command.word in ("X", "Y") for command in syntax.split(comments).commands):
        return 0, 0  # The script has no X or Y, so skip the scan of the data.
    width, height, x = 0, 1, 0
    for count, tag in _RUN.findall("".join(data.split())):
        if tag == "$":
            height, x = height + int(count or 1), 0
        else:
            x += int(count or 1)
            width = max(width, x)
    return width // 2, height // 2


def with_pastes(pattern: Snapshot) -> Snapshot:
    """Apply the script's PASTE commands, and remove them so that they are not applied twice.

    If the script also changes cells in a way that we do not support, nothing is pasted.
    """
    prose, commands = syntax.split(pattern.comments)
    changes = [command for command in commands if command.word in CHANGING_CELLS]
    if not 0 < len(changes) <= _MOST_PASTES:
        return pattern
    cells, most_cells = pattern.cells, pattern.cells.population + _MOST_PASTED_CELLS
    pieces: dict[str, Quadtree] = {}
    try:
        for command in changes:
            if command.word == "RLE" and command.known:
                pieces[command.values[0]] = _piece(command.values[1:], {}, pattern.rule.states)
            elif command.word == "PASTE" and command.known:
                cells = cells.combined(_piece(command.values, pieces, pattern.rule.states), "or")
            elif str(command) not in _WITHOUT_EFFECT:
                return pattern
            if cells.population + sum(each.population for each in pieces.values()) > most_cells:
                return pattern
    except PatternError:
        return pattern
    others = [command for command in commands if command.word not in CHANGING_CELLS]
    pasted = within_grid(replace(pattern, cells=cells, comments=syntax.joined(prose, others), dropped=0))
    return replace(pasted, dropped=pasted.dropped + pattern.dropped)


def _piece(values: tuple[str, ...], named: dict[str, Quadtree], states: int) -> Quadtree:
    found = _PLAIN_PIECE.fullmatch(" ".join(values))
    assert found
    name = found["piece"]
    cells = named[name] if name in named else runs.read(Passage(name.removesuffix("!")), states, (0, 0))
    return cells.moved(int(found["x"] or 0), int(found["y"] or 0))
