"""A matrix after D days: the answer at once, and the days one by one on the canvas."""

import re
import time
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np

from playlife.app.board.labs.experiment import Experiment, LabHost, Settings, Touch
from playlife.app.board.labs.painter import LabPainter, palette
from playlife.app.board.labs.runs import read_cells, read_count, write_cells
from playlife.app.messages.labs import Action
from playlife.app.messages.labs import matrix as messages
from playlife.errors import PatternError
from playlife.formats.pasted.boards import board_in
from playlife.formats.records.boards import Record
from playlife.formats.text import Passage, decode
from playlife.labs.matrix import Cells, Day, each_day, first_day, towards
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot
from playlife.text.numerals import narrowed

_LARGEST_SIDE = 256
_DAYS_AT_ONCE = 50  # More days than this are run between frames, with a progress bar.
_MOST_LISTED_DAYS, _MOST_LISTED_CELLS = 200, 2 * _LARGEST_SIDE**2


class MatrixExperiment(Experiment):
    """Runs a typed matrix day by day, and reports what is alive on day D."""

    DEFAULTS: ClassVar[Settings] = {
        "matrix": "0 0 0 0 0\n0 0 1 0 0\n0 0 1 0 0\n0 0 1 0 0\n0 0 0 0 0",
        "days": 5,
    }
    SPEED = 2

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        self._days: int = settings["days"]
        self._first = self._shown = first_day(_read(settings["matrix"], host), self._days)
        if self._days > messages.MOST_DAYS:
            raise PatternError("D can be at most {limit} here.", limit=f"{messages.MOST_DAYS:,}")
        self._last: Day | None = None
        self._way: tuple[int, Iterator[Day]] | None = None
        """The day that `advance` is heading for, and the days on the way."""
        self._work_out()

    def state(self) -> dict[str, Any]:
        return {"shown": _stored(self._shown), "last": _stored(self._last) if self._last else None}

    def restore_state(self, state: dict[str, Any]) -> None:
        self._shown = self._stored_day(state["shown"])
        if state["last"]:
            self._last, self.host.kept["job"] = self._stored_day(state["last"]), None

    def _stored_day(self, fields: dict[str, Any]) -> Day:
        marks = read_cells(fields["cells"], 3).reshape(self._first.cells.shape)
        if read_count(fields["step"]) > self._days:
            raise ValueError("The day is after day D.")
        return Day(fields["step"], np.asarray(marks == 2, np.uint8), marks.clip(0, 1))

    @property
    def made(self) -> object:
        return self.settings["matrix"] if self.settings["matrix"] != self.DEFAULTS["matrix"] else None

    @property
    def figures(self) -> tuple[int, int]:
        return self._shown.number, self._shown.alive

    def advance(self, steps: int, seconds: float) -> int:
        if self._shown.number == self._days:
            self.host.notice("This is day D. Reset goes back to day 0.")
        before, deadline = self._shown.number, time.perf_counter() + seconds
        goal = min(before + steps, self._days)
        if not self._way or self._way[0] != goal:
            self._way = goal, towards(self._shown, goal)  # It skips whole cycles, so a distant day is quick.
        for day in self._way[1]:
            self._shown = day
            if time.perf_counter() >= deadline:
                break
        self.host.running &= self._shown.number < self._days
        return self._shown.number - before

    def paint(self, painter: LabPainter) -> None:
        colours = palette(map(painter.theme.colour, ("grid", "trail", "cell")))
        painter.show(self._shown.ever + self._shown.cells, colours, gap=max(1, round(painter.ratio)))

    def report(self) -> messages.Report:
        if last := self._last:
            return messages.Report(answer=last.answer, alive=last.alive, ever=last.ever_alive)
        return messages.Report()

    def touch(self, touch: Touch) -> None:
        if touch.phase != "down" or not touch.cell:
            return
        if self._shown.number:
            self.host.notice("Cells can be changed on day 0. Reset goes back to it.")
            return
        cells = self._first.cells.copy()
        cells[touch.cell[::-1]] ^= 1
        self.host.amend(matrix=_written(cells))

    def receive(self, action: Action) -> None:
        assert isinstance(action, messages.Request)
        if action.typed and action.typed != self.settings:
            self.host.change(**action.typed)  # Raises if the typed matrix is invalid.
        elif isinstance(action, messages.OpenOnBoard):
            self._open_on_board()
        elif isinstance(action, messages.ListDays):
            count = min(self._days, _MOST_LISTED_DAYS, _MOST_LISTED_CELLS // self._first.cells.size)
            days = [_written(day.cells) for day in each_day(self._first.cells, count)]
            self.host.send(messages.Days(days=days, whole=count == self._days))
        elif self._last:
            self._shown, self._way = self._last, None
            self.host.catch_up(0)
        else:
            self.host.notice("Day D has not been worked out yet.")

    def _work_out(self) -> None:
        job = self.host.kept["job"] = self._answering()
        for _ in islice(job, _DAYS_AT_ONCE):
            pass
        if not self._last:
            self.host.work(job)

    def _answering(self) -> Iterator[float]:
        day, job = self._first, self.host.kept["job"]
        for day in towards(self._first, self._days):
            if self.host.kept["job"] is not job:  # There is another matrix now, or a stored answer.
                return
            yield day.number / self._days
        self._last = day

    def _open_on_board(self) -> None:
        height, width = self._first.cells.shape
        rule = parse_rule(f"B3/S23:P{width},{height}")
        cells = Quadtree.from_array(self._first.cells, rule.grid.left, rule.grid.top)
        self.host.open_on_board(Record(Snapshot(cells, rule=rule)))


def _read(text: str, host: LabHost) -> Cells:
    found = board_in(Passage(_a_row_a_line(decode(text))))
    rows = (found.rows if found else "").split("\n")
    for warning in found.warnings if found else ():
        host.notice(warning.template, **warning.values)
    width = max(map(len, rows))
    if not width:
        raise PatternError("This is not a matrix. Type rows of 0 and 1, such as 0 1 0, one row a line.")
    # A spreadsheet's cells are separated by tabs, and its empty ones are dead.
    for number, row in enumerate(() if "\t" in text else rows, 1):
        if len(row) != len(rows[0]):
            raise PatternError(
                "Row {row} of the matrix has a length of {length}, but the first has {first}.",
                row=number,
                length=len(row),
                first=len(rows[0]),
            )
    if max(width, len(rows)) > _LARGEST_SIDE:
        raise PatternError(
            "This matrix is {width} × {height}, and the lab takes at most {limit} cells a side.",
            width=width,
            height=len(rows),
            limit=_LARGEST_SIDE,
        )
    return np.array([[cell == "1" for cell in row.ljust(width, "0")] for row in rows], np.uint8)


def _a_row_a_line(text: str) -> str:
    """On one line, `;` or `/` ends a row, as in `0 1 0; 0 1 0`. In `0;1;0` it only separates cells."""
    line = narrowed(text).strip()
    if re.search(r"[\n\[({]", line) or not re.search(r"[01][ ,\t]*[01]", line):
        return text
    return re.sub(r"[;/]", "\n", line)


def _stored(day: Day) -> dict[str, Any]:
    """A cell is 2 if it is alive, and 1 if it was alive earlier."""
    return {"step": day.number, "cells": write_cells(day.ever + day.cells)}


def _written(cells: Cells) -> str:
    return "\n".join(" ".join(map(str, row)) for row in cells.tolist())


EXPERIMENT = MatrixExperiment
