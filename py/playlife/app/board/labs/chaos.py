"""The edge of chaos: one rule table runs on the canvas, and a sweep measures many in the background."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.decoding import conforms
from playlife.app.board.labs.chaos_tables import space_for
from playlife.app.board.labs.experiment import Experiment, LabHost, Settings
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import Run, damaged, read_cells, read_count, write_cells
from playlife.app.board.labs.settings import completed
from playlife.app.messages.labs import Action
from playlife.app.messages.labs import chaos as messages
from playlife.compiler import clock
from playlife.labs.chaos import LIFE_LAMBDA, Automaton, Space, Sweep, Table, Walk
from playlife.labs.chaos.sweep import Run as Measured
from playlife.labs.chaos.tables import MAX_ENTRIES
from playlife.text.numerals import narrowed

_ROWS_AHEAD = 512
_PLOT_SECONDS = 0.5
_INKS = ("cell", "accent", "newborn", "grown")
# The centre of nine cells. In Life it is alive next if three of all nine are, or three neighbours.
_MIDDLE = 4
_LIFE = "".join("1" if sum(case) in (3, 3 + case[_MIDDLE]) else "0" for case in product((0, 1), repeat=9))
_LINE = {
    "dimensions": 1,
    "states": 4,
    "radius": 2,
    "diagonals": False,
    "size": 256,
    "lambda": 0.4,
    "table": "",
}
_PLANE = _LINE | {"dimensions": 2, "states": 8, "radius": 1, "size": 96, "lambda": 0.46}
_SETUPS = {"line": _LINE, "plane": _PLANE, "life": _PLANE | {"states": 2, "diagonals": True, "table": _LIFE}}
_OF_A_SPACE = ("states", "radius", "dimensions", "diagonals")
_OF_A_SWEEP = ("seed", "tables", "cap", "size", "patch")


class Chaos(Experiment):
    """Runs one rule table. A 1-D run is drawn with its later rows, so each move of the slider fills the picture."""

    # This seed's table has particles that collide for thousands of steps.
    DEFAULTS: ClassVar[Settings] = _LINE | {"seed": 68, "patch": False, "tables": 20, "cap": 1000}
    SPEED = 30
    PLAYS_AT_ONCE = True

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        self._space = _sweep_of(settings).space  # Checks the sweep's settings now, not when it is asked for.
        table = self._walk().table(settings["lambda"])
        if settings["table"]:
            table = Table(self._space, settings["table"])
        self._go_on_from(Automaton.random(table, settings["size"], settings["seed"], settings["patch"]), 0)

    def _go_on_from(self, automaton: Automaton, generation: int) -> None:
        self._automaton, self._generation = automaton, generation
        self._picture = self._automaton.cells
        if self._space.dimensions == 1:
            self._picture = self._picture[None]
            while self._automaton.generation < _ROWS_AHEAD:
                rows = self._automaton.batch(_ROWS_AHEAD - self._automaton.generation)
                self._picture = np.concatenate((self._picture, rows[1:]))

    @classmethod
    def from_run(cls, run: Run, host: LabHost) -> Experiment:
        if "swept" in (extras := run["extras"]):
            swept, rows = extras.get("swept"), extras.get("runs", [])
            if not (isinstance(swept, dict) and conforms(rows, list[list[float | None]])):
                raise damaged()
            sweep = _sweep_of(completed(swept, cls.DEFAULTS))
            if len(rows) > sweep.total or any(len(row) != len(Measured._fields) for row in rows):
                raise damaged()
            sweep.runs += [Measured(*row) for row in rows]
            host.kept |= {"sweep": sweep, "swept": swept}
            if not (sweep.done or extras.get("cancelled")):
                host.work(_sweeping(sweep, host))
        return super().from_run(run, host)

    def extras(self) -> dict[str, Any]:
        extras, kept = super().extras(), self.host.kept
        if sweep := kept.get("sweep"):
            cancelled = not (sweep.done or self.host.working)
            extras |= {"swept": kept["swept"], "runs": sweep.runs, "cancelled": cancelled}
        return extras

    def state(self) -> dict[str, Any]:
        return {"step": self._generation, "cells": write_cells(self._present)}

    def restore_state(self, state: dict[str, Any]) -> None:
        cells = read_cells(state["cells"], self._space.states).reshape(self._present.shape)
        self._go_on_from(Automaton(self._automaton.table, cells), read_count(state["step"]))

    @property
    def made(self) -> object:
        table = "" if self.settings["table"] == _LIFE else self.settings["table"]
        sweep = self.host.kept.get("sweep")
        return (table, sweep) if table or sweep else None

    @property
    def _present(self) -> NDArray[np.uint8]:
        return self._picture[0] if self._space.dimensions == 1 else self._picture

    @property
    def figures(self) -> tuple[int, int]:
        return self._generation, int(np.count_nonzero(self._present))

    def step(self) -> None:
        self._automaton.advance()
        self._generation += 1
        if self._space.dimensions == 1:
            self._picture[:-1] = self._picture[1:]
            self._picture[-1] = self._automaton.cells
        else:
            self._picture = self._automaton.cells

    def paint(self, painter: LabPainter) -> None:
        picture, live = self._picture, self._space.states - 1
        if self._space.dimensions == 1:
            scale = painter.area.width / picture.shape[1]
            picture = picture[: max(1, int(painter.area.height / (int(scale) if scale >= 2 else scale)))]
        inks = painter.theme.blend(_INKS, np.linspace(0, min(live, len(_INKS)) - 1, live))
        painter.show(picture, np.append(np.uint32(painter.theme.packed("background")), inks))

    def report(self) -> messages.Report:
        table = self._automaton.table
        return messages.Report(
            lambda_=f"{table.lambda_:.3f}",
            filled=int(np.count_nonzero(table.entries)),
            entries=self._space.entries,
            limit=MAX_ENTRIES,
            sweep_is_stale=self.host.kept.get("swept", self._sweep_settings) != self._sweep_settings,
        )

    def receive(self, action: Action) -> None:
        kept = self.host.kept
        match action:
            case messages.SetUp():
                self.host.change(**_SETUPS[action.name])
            case messages.AskDigits():
                self.host.send(messages.Digits(digits=self._automaton.table.digits()))
            case messages.UseTable():
                self._use_table(narrowed(action.digits))
            case messages.RunSweep():
                self._run_sweep()
            case messages.Plot() if "sweep" in kept:
                self.host.send(_swept(kept["sweep"], self.host.working))
            case messages.SaveCsv() if "sweep" in kept:
                self.host.download("edge-of-chaos.csv", kept["sweep"].csv().encode())

    def _run_sweep(self) -> None:
        """Run the sweep, reusing the finished runs of an earlier one with the same settings."""
        kept = self.host.kept
        if kept.get("swept") != self._sweep_settings:
            if "sweep" in kept and kept["sweep"].runs:
                self.host.set_aside()
            kept["sweep"], kept["swept"] = _sweep_of(self.settings), self._sweep_settings
        self.host.work(_sweeping(kept["sweep"], self.host))

    def _walk(self) -> Walk:
        """Cached while the slider moves, because a large table is slow to shuffle."""
        walk: Walk | None = self.host.kept.get("walk")
        if not walk or (walk.space, walk.seed) != (self._space, self.settings["seed"]):
            walk = self.host.kept["walk"] = Walk(self._space, self.settings["seed"])
        return walk

    @property
    def _sweep_settings(self) -> Settings:
        return {name: self.settings[name] for name in _OF_A_SPACE + _OF_A_SWEEP}

    def _use_table(self, digits: str) -> None:
        space = space_for(digits, self._space)
        changes = {name: getattr(space, name) for name in _OF_A_SPACE}
        if space.dimensions != self._space.dimensions:
            changes["size"] = (_LINE if space.dimensions == 1 else _PLANE)["size"]
        self.host.change(table=digits, **changes)
        if space != self._space:
            self.host.notice(
                "To fit this table, the automaton is now {dimensions}-D, with {states} states and radius {radius}.",
                **changes,
            )


def _sweep_of(settings: Settings) -> Sweep:
    return Sweep(Space(*(settings[name] for name in _OF_A_SPACE)), *(settings[name] for name in _OF_A_SWEEP))


def _sweeping(sweep: Sweep, host: LabHost) -> Iterator[float]:
    plotted, count = -math.inf, -1
    while not sweep.run(0).done:
        if clock() - plotted >= _PLOT_SECONDS and len(sweep.runs) != count:
            host.store()  # So that a reload keeps every run that the plots show.
            host.send(_swept(sweep, running=True))
            plotted, count = clock(), len(sweep.runs)
        yield len(sweep.runs) / sweep.total


def _swept(sweep: Sweep, running: bool) -> messages.Swept:
    space = sweep.space
    return messages.Swept(
        means=[list(stop) for stop in sweep.summary()],
        first=[list(run) for run in sweep.runs[: len(sweep.targets)]],
        runs=len(sweep.runs),
        total=sweep.total,
        running=running,
        capped=sum(run.transient is None for run in sweep.runs),
        cap=sweep.cap,
        bits=math.log2(space.states),
        widest=sweep.targets[-1],
        life=LIFE_LAMBDA,
        seed=sweep.seeds[0],
        states=space.states,
        neighbours=len(space.offsets),
        cells=sweep.size**space.dimensions,
    )


EXPERIMENT = Chaos
