"""Runs one of our examples, or the code that the user has pressed Run on."""

import hashlib
import io
import math
import time
from collections import deque
from contextlib import redirect_stdout
from typing import Any, ClassVar

import numpy as np

from playlife.app.board.channel import spelled
from playlife.app.board.labs import own_code_verdict
from playlife.app.board.labs.experiment import Experiment, LabHost, Settings, Touch
from playlife.app.board.labs.own_code_picture import paint_comparison, paint_grid
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import read_cells, read_count, write_cells
from playlife.app.messages.labs import FLAT_OUT, Action
from playlife.app.messages.labs import own_code as messages
from playlife.errors import PatternError
from playlife.formats.links.labs import write_lab_link
from playlife.labs.own_code import EXAMPLES, Automaton, CodeError, check_life, race
from playlife.labs.own_code.automaton import population_of
from playlife.labs.own_code.examples import EXERCISE
from playlife.labs.own_code.exercise import Verdict
from playlife.labs.own_code.program import Grid
from playlife.loops import LOOP_SECONDS
from playlife.render.viewport import Cell
from playlife.text.excerpt import excerpt

_PLOTTED = 200
_PRINTED = 1000  # Characters.


class _Tail(io.StringIO):
    """Keeps the end of what the code prints."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-_PRINTED:].encode(errors="backslashreplace").decode())[-_PRINTED:]
        return len(text)


class OwnCodeExperiment(Experiment):
    """With no example, the code is `host.kept["code"]`, which only Run sets. Until then nothing runs."""

    DEFAULTS: ClassVar[Settings] = {"example": "lenia", "exercise": False, "seed": 1, "sliders": {}}
    SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, FLAT_OUT)
    SPEED = 30
    PLAYS_AT_ONCE = True

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        _check(settings)
        self._run: Automaton | None = None
        self._grid: Grid = np.zeros((1, 1), int)
        self._generation, self._digest = 0, ""
        self._colours: list[tuple[int, ...]] = []
        self._verdict: Verdict | None = None
        self._speeds: tuple[float, float] | None = None
        self._output = _Tail()
        self._drawn = self._adjusted = self._erasing = False
        self._pen_at: Cell | None = None
        self._populations: deque[float] = deque(maxlen=_PLOTTED)
        code = EXAMPLES[settings["example"]].code if settings["example"] else host.kept.get("code")
        if code is not None:
            self._load(code)
            self._note_step()

    def _load(self, code: str) -> None:
        try:
            with redirect_stdout(self._output):
                run = Automaton(code, self.settings["seed"], self.settings["sliders"], LOOP_SECONDS)
                verdict = check_life(code, LOOP_SECONDS) if self.settings["exercise"] else None
                if verdict and verdict.right:
                    self._speeds = race(code, verdict.edges, LOOP_SECONDS)
        except CodeError as error:
            self._fail(error)
            raise
        if verdict and verdict.board is not None:
            run.grid = verdict.board.copy()
            self.host.running = False
        if verdict and verdict.error:
            self._fail(verdict.error)
        self._run, self._verdict, self._colours, self._digest = run, verdict, run.colours, _digest(code)

    def _fail(self, error: CodeError) -> None:
        self.host.running = False
        self.host.send(
            messages.Problem(line=error.line or 0, template=error.template, values=spelled(error.values))
        )

    def _note_step(self) -> None:
        assert self._run
        self._grid, self._generation = self._run.grid, self._run.generation
        self._populations.append(round(self._run.population, 2))

    def _resume(self) -> None:
        if self._run:
            self._run.grid, self._run.generation = self._grid, self._generation

    def state(self) -> dict[str, Any]:
        return {
            "step": self._generation,
            "cells": write_cells(np.frombuffer(self._grid.tobytes(), np.uint8)),
            "type": self._grid.dtype.str,
            "width": self._grid.shape[1],
            "colours": [bytes(colour).hex() for colour in self._colours],
            "digest": self._digest,
            "drawn": self._drawn,
            "adjusted": self._adjusted,
            "populations": list(self._populations),
        }

    def restore_state(self, state: dict[str, Any]) -> None:
        grid = (
            read_cells(state["cells"], 256).view(str(state["type"])).reshape(-1, read_count(state["width"]))
        )
        if grid.dtype.kind not in "biuf" or not grid.size or not np.isfinite(grid).all():
            raise ValueError("A grid holds finite numbers.")
        self._grid, self._generation = grid, read_count(state["step"])
        self._colours = [(red, green, blue) for red, green, blue in map(bytes.fromhex, state["colours"])]
        self._digest, self._drawn, self._adjusted = (
            str(state["digest"]),
            bool(state["drawn"]),
            bool(state["adjusted"]),
        )
        self._populations = deque(map(float, state["populations"]), _PLOTTED)
        self._resume()

    @property
    def made(self) -> object:
        return self._drawn or None

    def link(self, lab: str) -> str:
        """Even the names of the user's sliders stay out of it."""
        own: Settings = {"example": EXERCISE if self.settings["exercise"] else "", "sliders": {}}
        return write_lab_link(lab, self.settings if self.settings["example"] else self.settings | own)

    @property
    def link_repeats_run(self) -> bool:
        return bool(self.settings["example"]) and not (self._drawn or self._adjusted)

    @property
    def figures(self) -> tuple[int, int]:
        return self._generation, round(population_of(self._grid))

    def advance(self, steps: int, seconds: float) -> int:
        if not self._run:
            self.host.notice("Press Run to start your code.")
            return 0
        deadline, done = time.perf_counter() + seconds, 0
        try:
            with redirect_stdout(self._output):
                while done < steps and (not done or time.perf_counter() < deadline):
                    self._run.advance()
                    self._note_step()
                    done += 1
        except CodeError as error:
            self._fail(error)
        return done

    def paint(self, painter: LabPainter) -> None:
        verdict = self._verdict
        if verdict and verdict.answer is not None and not (self._generation or self._drawn):
            paint_comparison(painter, self._grid, verdict.answer, verdict.wrong)
        elif self._digest:
            paint_grid(painter, self._grid, self._colours)

    def report(self) -> messages.Report:
        verdict = self._verdict
        return messages.Report(
            waiting=not self._run,
            sliders=[list(slider) for slider in self._run.sliders] if self._run else [],
            populations=list(self._populations),
            generation=self._generation,
            printed=self._output.text,
            verdict=own_code_verdict.summary(verdict, self._speeds) if verdict else [],
            wrong=own_code_verdict.reasons(verdict) if verdict else [],
        )

    def touch(self, touch: Touch) -> None:
        """A stroke that begins on a cell of the pen's value erases."""
        cell, previous = touch.cell, self._pen_at
        self._pen_at = cell if touch.phase in ("down", "move") else None
        rows, columns = self._grid.shape
        if not (self._run and cell and self._pen_at and cell[0] < columns and cell[1] < rows):
            return
        if self._verdict and self._verdict.answer is not None and not (self._generation or self._drawn):
            return  # The picture is of the check, which a stray touch should not take away.
        if touch.phase == "down":
            self._erasing, previous = self._grid[cell[1], cell[0]] == self._run.pen, None
        start = previous or cell
        length = max(abs(cell[0] - start[0]), abs(cell[1] - start[1]))
        for x, y in np.linspace(start, cell, length + 1).round().astype(int).tolist():
            self._run.draw(x, y, self._erasing)
        self._drawn = True

    def receive(self, action: Action) -> None:
        match action:
            case messages.ListExamples():
                self.host.send(messages.Examples(examples=[[slug, *each] for slug, each in EXAMPLES.items()]))
            case messages.RunExample():
                self.host.running = not self.host.reduced_motion
                self.host.change(example=action.example, exercise=action.example == EXERCISE, sliders={})
            case messages.RunCode():
                self._run_code(action.code)
            case messages.Adjust() if self._run and any(
                each.name == action.name for each in self._run.sliders
            ):
                self.settings["sliders"] = self.settings["sliders"] | {action.name: action.value}
                if self._generation or self._drawn:
                    self._run.adjust(action.name, action.value)
                    self._adjusted = True
                else:
                    self.host.amend()

    def _run_code(self, code: str) -> None:
        """The code of a run that was restored goes on from its grid. Code that fails leaves the run as it was."""
        earlier = self.host.kept.get("code")
        self.host.kept["code"], self.host.running = code, True
        try:
            if not self._run and _digest(code) == self._digest:
                self._load(code)
                self._resume()
            else:
                self.host.change(example="", sliders={})
                self.host.store()  # If the first step hangs, no frame will store this run.
        except CodeError:  # The editor has been told.
            self.host.kept["code"] = earlier


def _check(settings: Settings) -> None:
    if settings["example"] and settings["example"] not in EXAMPLES:
        raise PatternError("This lab has no example called “{name}”.", name=excerpt(settings["example"]))
    for name, value in settings["sliders"].items():
        if not (type(value) is int or (type(value) is float and math.isfinite(value))):
            raise PatternError(
                "The setting “{name}” must be a number, not “{value}”.",
                name=excerpt(name),
                value=excerpt(str(value)),
            )
    settings["exercise"] |= settings["example"] == EXERCISE


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]


EXPERIMENT = OwnCodeExperiment
