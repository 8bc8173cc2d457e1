"""A lab's run as stored text. docs/labs.md gives the layout, which is frozen."""

import base64
import json
import zlib
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.decoding import conforms
from playlife.errors import PatternError

VERSION = 2


class Run(TypedDict):
    """A run's fields as they are stored."""

    version: int
    settings: dict[str, Any]
    steps: int
    speed: int | None
    made: bool
    extras: dict[str, Any]


def write_run(run: Run) -> str:
    return json.dumps(run, separators=(",", ":"))


def read_run(text: str) -> Run:
    try:
        run: Run = json.loads(text)
        newer = run["version"] > VERSION
    except (ValueError, TypeError, KeyError):
        raise damaged() from None
    if newer:
        raise PatternError("Your stored run needs a newer version of Play Life. Reload or update to open it.")
    if run["version"] == 1:
        run["speed"], run["made"] = None, True
    if not conforms(run, Run) or run["steps"] < 0:
        raise damaged()
    return run


def write_cells(cells: NDArray[np.uint8]) -> str:
    return base64.b64encode(zlib.compress(cells.tobytes(), 1)).decode()


def read_cells(text: str, states: int) -> NDArray[np.uint8]:
    """A flat array. Raises ValueError, TypeError or zlib.error if the text is not from `write_cells`."""
    cells = np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8).copy()
    if cells.max(initial=0) >= states:
        raise ValueError("A cell's state is out of range.")
    return cells


def read_count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("A count is a whole number, 0 or more.")
    return value


def damaged() -> PatternError:
    return PatternError("Your stored run is damaged, so this is a new one.")
