"""The scrolling space-time picture of a one-dimensional automaton."""

import random
from functools import cache
from typing import Any, ClassVar

import numpy as np

from playlife.app.board.labs.experiment import Experiment, LabHost, Settings, Touch
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import read_cells, read_count, write_cells
from playlife.app.messages.labs import Action
from playlife.app.messages.labs import wolfram as messages
from playlife.errors import PatternError
from playlife.labs import wolfram
from playlife.labs.wolfram import Cells, LineRule, Row
from playlife.text import svg_paths
from playlife.text.excerpt import excerpt
from playlife.text.numerals import whole_number

_WIDTH, _HEIGHT = wolfram.RANDOM_PERIOD, 2048  # The cells kept for showing: the middle of the latest rows.
_LEFT = -_WIDTH // 2
_CHECKPOINT_SPACING = 256  # Generations between the whole rows that are kept for storing the run.
_LARGEST_CELL = 32
_DRAWING_CELL = 16
_SMALLEST_PARTED_CELL = 8
_INKS = ("background", "cell", "newborn", "accent", "grown", "edge")  # As in the lab's style sheet.
_FAINT = 0.25
_THUMBNAIL_WIDTH, _THUMBNAIL_ROWS = 40, 30
_EXAMPLE_CODES = {(2, 1): 6, (2, 2): 20, (2, 3): 88, (3, 1): 1599}


class SpaceTime(Experiment):
    """Runs a one-dimensional automaton, with each generation drawn as a row."""

    # A code is text, because most are too long for JavaScript's numbers.
    DEFAULTS: ClassVar[Settings] = {
        "kind": "elementary",
        "rule": 30,
        "code": "1599",
        "colours": 3,
        "radius": 1,
        "start": "one",
        "row": "1",
        "seed": 1,
        "cell": 4,
    }
    SPEED = 30
    PLAYS_AT_ONCE = True

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        self._rule = _rule(settings)
        _check_cell(settings["cell"])
        self._lines = np.zeros((_HEIGHT, _WIDTH), np.uint8)
        self._middle = self._left = 0
        self._held: int | None = None
        """The position under the pointer, while it is down."""
        self._ink = 0
        self._begin()

    @classmethod
    def reseeded(cls, settings: Settings, seed: int) -> Settings:
        return settings | {"seed": seed, "start": "random"}

    def state(self) -> dict[str, Any]:
        """The picture is too large to store, so store the row just above it, from which it is recomputed."""
        above = [step for step in self._checkpoints if step <= self.place - _HEIGHT]
        step = max(above, default=min(self._checkpoints))
        row = self._checkpoints[step]
        return {
            "step": step,
            "cells": write_cells(row.cells),
            "left": row.left,
            "background": write_cells(row.background),
            "middle": self._middle,
        }

    def restore_state(self, state: dict[str, Any]) -> None:
        cells, background = (read_cells(state[name], self._rule.colours) for name in ("cells", "background"))
        if not len(background):
            raise ValueError("A row has a background.")
        self._go_on_from(Row(cells, int(state["left"]), background), read_count(state["step"]))
        self._middle = int(state["middle"])

    @property
    def made(self) -> object:
        return self.settings["row"] if self.settings["row"] != self.DEFAULTS["row"] else None

    @property
    def figures(self) -> tuple[int, int]:
        return self._generation, int(np.count_nonzero(self._lines[self._generation % _HEIGHT]))

    def step(self) -> None:
        self._generation += 1
        self._work_out(self._generation)

    def paint(self, painter: LabPainter) -> None:
        columns, rows = painter.room(self.settings["cell"])
        columns, rows = min(columns, _WIDTH), min(rows, _HEIGHT)
        self._left = max(_LEFT, min(self._middle - columns // 2, _LEFT + _WIDTH - columns))
        self._middle = self._left + columns // 2
        top, first = max(0, self._generation + 1 - rows), self._left - _LEFT
        # Rows still to come show faintly, so that a paused start already shows what its rule does.
        self._work_out(top + rows - 1)
        cells = self._lines[np.arange(top, top + rows) % _HEIGHT, first : first + columns]
        cells[self._generation + 1 - top :] += len(_INKS)
        shades = [painter.theme.blend(("background", ink), [1, _FAINT]) for ink in _INKS]
        painter.show(
            cells, np.array(shades).T.ravel(), gap=int(self.settings["cell"] >= _SMALLEST_PARTED_CELL)
        )

    def report(self) -> messages.Report:
        return messages.Report(table=self._rule.table.tolist())

    def touch(self, touch: Touch) -> None:
        """Draws in the first row if that is the start; otherwise drags the picture sideways."""
        if touch.phase in ("up", "cancel"):
            self._held = None
        elif touch.cell:
            position = self._left + touch.cell[0]
            if self.settings["start"] == "drawn":
                self._draw(position)
            elif self._held is None:
                self._held = position
            else:
                self._look_aside(self._held - position)

    def receive(self, action: Action) -> None:
        settings = self.settings
        match action:
            case messages.ChangeCase():
                self._change_case(action.case)
            case messages.Shape():
                self._reshape(action.colours or settings["colours"], action.radius or settings["radius"])
            case messages.Kind():
                self._change(kind=action.kind)
            case messages.AnyCode():
                self._change(code=str(_any_code(settings["colours"], settings["radius"], random.Random())))
            case messages.Start():
                self._start_from(action.start)
            case messages.ShowFamily():
                start = "drawn" if settings["start"] == "drawn" else "random"
                self._change(kind="elementary", rule=action.rule, start=start)
            case messages.CellSize():
                _check_cell(action.cell)
                settings["cell"] = action.cell
            case messages.Look():
                self._look_aside(action.by)
            case messages.AskGallery():
                self.host.send(
                    messages.Gallery(families=_gallery(), width=_THUMBNAIL_WIDTH, rows=_THUMBNAIL_ROWS)
                )

    def _reshape(self, colours: int, radius: int) -> None:
        code = _EXAMPLE_CODES.get((colours, radius)) or _any_code(colours, radius, random.Random(1))
        self._change(colours=colours, radius=radius, code=str(code))

    def _start_from(self, start: str) -> None:
        drawing, cell = start == "drawn", self.settings["cell"]
        if drawing != (self.settings["start"] == "drawn"):
            cell = _DRAWING_CELL if drawing else self.DEFAULTS["cell"]
        self._change(start=start, cell=cell)
        self.host.running = self.host.running and not drawing

    def _begin(self) -> None:
        self._start = _start(self.settings, self._rule)
        self._go_on_from(self._start, 0)
        self._work_out(1)  # Refuses a row with colours that the rule lacks.

    def _go_on_from(self, row: Row, generation: int) -> None:
        self._latest, self._checkpoints = row, {generation: row}
        self._lines[generation % _HEIGHT] = row.window(_LEFT, _WIDTH)
        self._generation = self._worked_out = generation

    def _work_out(self, generation: int) -> None:
        while self._worked_out < generation:
            self._latest = self._rule.after(self._latest)
            self._worked_out += 1
            self._lines[self._worked_out % _HEIGHT] = self._latest.window(_LEFT, _WIDTH)
            if not self._worked_out % _CHECKPOINT_SPACING:
                self._checkpoints[self._worked_out] = self._latest
                # Rows are computed up to one picture's height ahead, and the stored row is one height behind.
                self._checkpoints.pop(self._worked_out - 2 * (_HEIGHT + _CHECKPOINT_SPACING), None)

    def _look_aside(self, cells: int) -> None:
        self._middle += cells
        self._left += cells

    def _change(self, **changes: Any) -> None:
        """Start again. A drawn cell whose colour the new rule lacks gets that rule's last colour."""
        settings = self.settings | changes
        last, row = str(_rule(settings).colours - 1), settings["row"]
        if settings["start"] == "drawn" and max(row, default="0") > last:
            changes["row"] = "".join(min(digit, last) for digit in row)
            self.host.notice(
                "This rule has fewer colours, so some drawn cells became colour {last}.", last=last
            )
        self.host.change(**changes)

    def _change_case(self, case: int) -> None:
        rule = self._rule
        if 0 <= case < len(rule.table):
            colour = int(rule.table[case])
            number = rule.number + ((colour + 1) % rule.colours - colour) * rule.colours**case
            self._change(**{"code": str(number)} if rule.is_totalistic else {"rule": number})

    def _draw(self, position: int) -> None:
        reach = wolfram.LONGEST_DRAWING // 2
        if position == self._held:
            return
        if abs(position) > reach:
            raise PatternError(
                "A drawn row can have at most {limit} cells.", limit=f"{wolfram.LONGEST_DRAWING:,}"
            )
        if self.is_long:
            self.host.set_aside()
        cells = self._start.window(-reach, wolfram.LONGEST_DRAWING)
        if self._held is None:
            self._held, self._ink = position, (int(cells[reach + position]) + 1) % self._rule.colours
        cells[reach + min(position, self._held) : reach + max(position, self._held) + 1] = self._ink
        self._held = position
        used = int(np.abs(np.flatnonzero(cells) - reach).max(initial=0))
        self.settings["row"] = _digits(cells[reach - used : reach + used + 1])
        self.host.catch_up(0)
        self._begin()


def _rule(settings: Settings) -> LineRule:
    if settings["kind"] == "elementary":
        return wolfram.elementary(settings["rule"])
    if settings["kind"] != "totalistic":
        raise PatternError(
            "A rule is elementary or totalistic, not “{kind}”.", kind=excerpt(settings["kind"])
        )
    code = whole_number(settings["code"])  # If it is not a number, the model's error gives the range.
    return wolfram.totalistic(-1 if code is None else code, settings["colours"], settings["radius"])


def _start(settings: Settings, rule: LineRule) -> Row:
    start, drawing = settings["start"], wolfram.drawn_row(settings["row"])
    if start == "random":
        return wolfram.random_row(settings["seed"], rule.colours)
    if start not in ("one", "drawn"):
        raise PatternError("The start is “one”, “random” or “drawn”, not “{start}”.", start=excerpt(start))
    return drawing if start == "drawn" else wolfram.drawn_row("1")


def _check_cell(size: int) -> None:
    if not 1 <= size <= _LARGEST_CELL:
        raise PatternError("A cell is 1 to {largest} pixels wide.", largest=_LARGEST_CELL)


def _any_code(colours: int, radius: int, chance: random.Random) -> int:
    """A random rule code under which empty space stays empty."""
    sums = len(wolfram.totalistic(0, colours, radius).table)
    return chance.randrange(colours, colours**sums, colours)


def _digits(cells: Cells) -> str:
    return (cells + ord("0")).tobytes().decode()


@cache
def _gallery() -> list[messages.Family]:
    """Each family's picture is from the same random start."""
    start, entries = wolfram.random_row(1), []
    for family in wolfram.families():
        cells = wolfram.picture(
            wolfram.elementary(family.members[0]), start, _THUMBNAIL_ROWS, 0, _THUMBNAIL_WIDTH
        )
        path = svg_paths.stroked(cells)
        entries.append(
            messages.Family(members=list(family.members), wolfram_class=family.wolfram_class, path=path)
        )
    return entries


EXPERIMENT = SpaceTime
