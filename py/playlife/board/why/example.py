"""The Learn tab's small boards: a cell and its eight neighbours, in Life."""

from playlife.board.why.forecast import Forecast
from playlife.board.why.reasons import explain
from playlife.engine import Universe
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE


def stepped(states: list[int]) -> dict[str, object]:
    """The nine states a generation later, and the reason for the middle one."""
    cells = Quadtree.from_array([states[:3], states[3:6], states[6:]])
    forecast = Forecast(Universe(Pattern(cells)), LIFE)
    return {
        "cells": forecast.next(Rect(0, 0, 3, 3)).ravel().tolist(),
        "reason": explain(forecast, (1, 1))._asdict(),
    }
