"""Langton's loop and von Neumann's constructor, drawn as the board draws them, in a view that widens as they build."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from playlife.app.board.labs.experiment import Experiment, LabHost, Settings
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import read_count
from playlife.app.messages.labs import Action
from playlife.app.messages.labs import replicators as messages
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.formats.links.patterns import View
from playlife.formats.records import packed
from playlife.formats.records.boards import Record
from playlife.labs.replicators import constructor, loop
from playlife.public.sources import snapshot_of
from playlife.quadtree import Rect
from playlife.render.painter import Painter
from playlife.render.regions import grown
from playlife.render.rule_themes import theme_for_rule
from playlife.render.theme import Theme
from playlife.render.viewport import Viewport
from playlife.text.excerpt import excerpt

_FIRST_VIEWS = {
    "loop": Rect(-3, -9, 32, 24),
    "constructor": Rect(-3, -15, 38, 44),
    "route": Rect(-6, -16, 38, 30),
}
_DAUGHTER_BORN = 151
_SPARE_SHARE = 8  # A view that is outgrown gains an eighth on each side, so that it seldom moves.


class Replicators(Experiment):
    """Runs one of the self-reproducing machines."""

    DEFAULTS: ClassVar[Settings] = {"machine": "loop", "route": "N6 E6 S4 W2 N2 W2 S4 E6"}
    SPEED = 30
    PLAYS_AT_ONCE = True

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        match settings["machine"]:
            case "loop":
                machine = loop()
            case "constructor":
                machine = constructor()
            case "route":
                machine = constructor(settings["route"])
            case other:
                raise PatternError("This lab has no machine called “{name}”.", name=excerpt(other))
        self._universe = Simulation(snapshot_of(machine))
        self._rule = self._universe.snapshot().rule
        self._view = _FIRST_VIEWS[settings["machine"]]
        self._painter = Painter()
        self._themes: tuple[Theme, Theme] | None = None  # The page's theme, and the rule's.

    def state(self) -> dict[str, Any]:
        now = self._universe.snapshot()
        return {"step": now.generation, "cells": packed.pack(now.cells), "view": list(self._view)}

    def restore_state(self, state: dict[str, Any]) -> None:
        cells, generation = packed.unpack(state["cells"]), read_count(state["step"])
        self._universe.restore(replace(self._universe.snapshot(), cells=cells, generation=generation))
        self._view = Rect(*map(int, state["view"]))

    @property
    def made(self) -> object:
        return self.settings["route"] if self.settings["route"] != self.DEFAULTS["route"] else None

    @property
    def figures(self) -> tuple[int, int]:
        return self._universe.generation, self._universe.population

    def step(self) -> None:
        self._universe.advance(1)

    def paint(self, painter: LabPainter) -> None:
        rule, area, ratio = self._rule, painter.area, painter.ratio
        if not self._themes or self._themes[0] is not painter.theme:
            self._themes = painter.theme, theme_for_rule(painter.theme, rule)
        height, width = painter.pixels.shape
        inset = [side / ratio for side in (area.y, width - area.right, height - area.bottom, area.x)]
        viewport = Viewport()
        viewport.resize(width / ratio, height / ratio, ratio, inset)
        viewport.show(self._widened_view())
        pixels = self._painter.paint(
            self._universe.sample, rule.grid, viewport.window, ratio, self._themes[1]
        )
        painter.pixels[:] = pixels.view(np.uint32)[:, :, 0]

    def report(self) -> messages.Report:
        return messages.Report(machine=self.settings["machine"])

    def receive(self, action: Action) -> None:
        match action:
            case messages.ShowMachine():
                self.host.change(machine=action.machine)
                self.host.running = not self.host.reduced_motion
            case messages.BuildRoute():
                self.host.change(machine="route", route=action.route)
                self.host.running = not self.host.reduced_motion
            case messages.ShowDaughter():
                self.host.change(machine="loop")
                self.host.catch_up(_DAUGHTER_BORN)
            case messages.OpenOnBoard():
                pattern = replace(self._universe.snapshot(), name=action.title)
                self.host.open_on_board(Record(pattern, view=View(*self._widened_view())))

    def _widened_view(self) -> Rect:
        cells = self._universe.bounds
        if cells and self._view.overlap(cells) != cells:
            self._view = grown(cells, max(cells.width, cells.height, *self._view[2:]) // _SPARE_SHARE)
        return self._view


EXPERIMENT = Replicators
