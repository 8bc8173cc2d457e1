"""The daily challenge: a random board that a few changes solve, where a search has shown that fewer cannot.

Only SHA-256 and integer arithmetic are used, so a date gives the same challenge everywhere. Answer links name a daily
challenge by its date, so what this module makes for a date must never change.
"""

import hashlib
from collections.abc import Callable, Iterator
from datetime import date
from itertools import combinations, count
from typing import Any

from playlife.challenges.cells import write_cells
from playlife.errors import sentence
from playlife.rules.gates import circuit_of
from playlife.rules.totalistic import CONWAY

PREFIX = "daily-"

_SIDE = 6
_GENERATIONS = 8
_MARGIN = _GENERATIONS + 1  # A board is one integer, with room for the cells to spread.
_STRIDE = _SIDE + 2 * _MARGIN
_BITS = [1 << (y + _MARGIN) * _STRIDE + x + _MARGIN for y in range(_SIDE) for x in range(_SIDE)]


def daily_data(day: date) -> dict[str, Any]:
    """The JSON form of that day's challenge."""
    kind = (_backwards, _dying, _settling)[day.toordinal() % 3]
    attempts, data = count(), None
    while not data:
        digest = hashlib.sha256(f"Play Life daily {day.isoformat()} {next(attempts)}".encode()).digest()
        board = sum(bit for index, bit in enumerate(_BITS) if digest[index // 2] >> 4 * (index % 2) & 15 < 6)
        if 10 <= board.bit_count() <= 18:
            data = kind(board, digest[18:])
    return {"version": 1, "slug": PREFIX + day.isoformat(), "title": sentence("Daily challenge"), **data}


def _backwards(parent: int, chance: bytes) -> dict[str, Any] | None:
    start, picture = parent ^ sum({_BITS[byte % len(_BITS)] for byte in chance[:3]}), _after(parent, 1)
    if picture.bit_count() < 8 or any(_solutions(start, range(3), lambda board: _after(board, 1) == picture)):
        return None
    return _data(start, parent, {"goal": "match", "picture": _written(picture), "after": 1}) | {
        "task": sentence("Change 3 cells in the region, so that the next generation is the picture."),
        "hint": sentence(
            "Step once and compare. Each wrong cell is at or next to a cell that you must change."
        ),
    }


def _dying(start: int, chance: bytes) -> dict[str, Any] | None:
    solution = _rare_pair(start, lambda board: not _after(board, _GENERATIONS))
    if not solution:
        return None
    return _data(start, solution, {"goal": "die", "within": _GENERATIONS}) | {
        "task": sentence("Change 2 cells in the region, so that everything dies out within 8 generations."),
        "hint": sentence("Crowding kills as surely as loneliness, so adding a cell can help."),
    }


def _settling(start: int, chance: bytes) -> dict[str, Any] | None:
    solution = _rare_pair(start, lambda board: 0 != (last := _after(board, _GENERATIONS)) == _after(last, 1))
    if not solution:
        return None
    return _data(start, solution, {"goal": "still", "within": _GENERATIONS}) | {
        "task": sentence(
            "Change 2 cells in the region, so that it becomes a still life within 8 generations."
        ),
        "hint": sentence(
            "Find the part that keeps growing, and change that first. One block left over is enough."
        ),
    }


def _rare_pair(start: int, solves: Callable[[int], bool]) -> int | None:
    """A solution that changes two cells, if none changes fewer, and the pairs are neither too few nor too many."""
    if any(_solutions(start, range(2), solves)):
        return None
    found = list(_solutions(start, range(2, 3), solves))
    return found[0] if 12 <= len(found) <= 60 else None


def _solutions(start: int, changes: range, solves: Callable[[int], bool]) -> Iterator[int]:
    boards = (start ^ sum(bits) for size in changes for bits in combinations(_BITS, size))
    return filter(solves, boards)


def _data(start: int, solution: int, goal: dict[str, Any]) -> dict[str, Any]:
    changes = (start ^ solution).bit_count()
    return {
        "start": _written(start),
        "limits": {"region": [0, 0, _SIDE, _SIDE], "cells": changes},
        "goals": [goal],
        "score": "cells",
        "best": {"score": changes, "proved": True},
        "solution": _written(solution),
    }


def _after(board: int, generations: int) -> int:
    circuit = circuit_of(CONWAY.table)
    for _ in range(generations):
        row = circuit.summarise((board << 1,), (board,), (board >> 1,))
        (board,) = circuit.combine(
            tuple(bits << _STRIDE for bits in row), row, tuple(bits >> _STRIDE for bits in row)
        )
    return board


def _written(board: int) -> dict[str, Any]:
    places = (divmod(index, _STRIDE) for index in range(board.bit_length()) if board >> index & 1)
    return write_cells((x - _MARGIN, y - _MARGIN) for y, x in places)
