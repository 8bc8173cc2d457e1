"""The classic demo's picture: flickering cells on dark blue, in a frame of seven rings."""

import random
from typing import Any, ClassVar

import numpy as np

from playlife.app.board.labs.experiment import Experiment, LabHost, Settings, Touch
from playlife.app.board.labs.painter import LabPainter, palette
from playlife.app.board.labs.runs import read_cells, read_count, write_cells
from playlife.app.messages.labs.classic import Report
from playlife.labs.classic import Classic

FIELD = (0, 0, 90)
FLAMES = ((255, 255, 0), (255, 191, 0), (255, 128, 0))  # Yellow, amber and orange.
RINGS = (  # From the outside in.
    (255, 128, 0),
    (245, 160, 0),
    (230, 190, 0),
    (200, 210, 0),
    (150, 205, 0),
    (85, 190, 0),
    (0, 170, 0),
)
_COLOURS = palette([FIELD, *FLAMES, *RINGS])


class ClassicExperiment(Experiment):
    """Runs the classic demo."""

    DEFAULTS: ClassVar[Settings] = {"size": 100, "seed": 1}

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        self._demo = Classic(**settings)
        side = np.arange(settings["size"] + 2 * len(RINGS))
        depth = np.minimum(side, side[::-1])
        self._picture = np.minimum.outer(depth, depth) + 1 + len(FLAMES)

    def state(self) -> dict[str, Any]:
        demo = self._demo
        return {
            "step": demo.generation,
            "cells": write_cells(demo.cells()),
            "extremes": [demo.minimum, demo.maximum],
        }

    def restore_state(self, state: dict[str, Any]) -> None:
        demo, size = self._demo, self.settings["size"]
        demo.restore(read_count(state["step"]), read_cells(state["cells"], 2).reshape(size, size))
        demo.minimum, demo.maximum = map(read_count, state["extremes"])

    @property
    def figures(self) -> tuple[int, int]:
        return self._demo.generation, self._demo.population

    def step(self) -> None:
        self._demo.advance()

    def paint(self, painter: LabPainter) -> None:
        cells = self._demo.cells()
        if self._demo.generation and not self.host.reduced_motion:
            noise = np.frombuffer(random.Random(self._demo.generation).randbytes(cells.size), np.uint8)
            cells *= 1 + noise.reshape(cells.shape) % len(FLAMES)
        field = slice(len(RINGS), -len(RINGS))
        self._picture[field, field] = cells
        painter.show(self._picture, _COLOURS)

    def report(self) -> Report:
        demo = self._demo
        return Report(minimum=demo.minimum, maximum=demo.maximum, waiting=not demo.generation)

    def touch(self, touch: Touch) -> None:
        if touch.phase == "down":
            self.host.running = True


EXPERIMENT = ClassicExperiment
