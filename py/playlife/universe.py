"""The universe that users' own Python holds: the engine's, with files, arrays and a picture."""

import operator
import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife import engine, formats, svg_paths
from playlife.errors import MAX_INPUT_BYTES, MAX_LISTED_CELLS, PatternError
from playlife.excerpt import printable
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE

_PICTURE_SAMPLES = 128  # a side, or one more where the pattern straddles them
_PICTURE_PIXELS = 400
_LARGEST_CELL_PIXELS = 16


class Universe(engine.Universe):
    """A pattern that can be advanced, measured and written out."""

    def dumps(self, format: str = "rle") -> str:
        """The current generation as the text of a pattern file: "rle", "cells", "life106" or "mc"."""
        pattern = self.snapshot()
        text = formats.write(pattern, format)
        if format in formats.RULELESS_FORMATS and pattern.rule != LIFE:
            message = "The format “{format}” cannot hold the rule {rule}: the file will open as B3/S23."
            warnings.warn(message.format(format=format, rule=printable(self.rule)), stacklevel=2)
        if len(text.encode(errors="replace")) > MAX_INPUT_BYTES:
            message = "The file is over {limit} MiB, too large to open here again. Golly can open it."
            warnings.warn(message.format(limit=MAX_INPUT_BYTES >> 20), stacklevel=2)
        return text

    def to_array(self, bounds: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A copy of the states in (x, y, width, height), or else in the pattern's bounds, indexed [y, x]."""
        area = (self.bounds or Rect(0, 0, 0, 0)) if bounds is None else Rect(*map(operator.index, bounds))
        if min(area.width, area.height) < 0:
            raise PatternError("A width or a height cannot be negative.")
        if area.width * area.height > MAX_LISTED_CELLS:
            raise PatternError(
                "An array of {width} × {height} is over the limit of {limit} cells. Ask for a part of it.",
                width=f"{area.width:,}",
                height=f"{area.height:,}",
                limit=f"{MAX_LISTED_CELLS:,}",
            )
        if not area.width * area.height:
            return np.zeros((area.height, area.width), np.uint8)
        return self.snapshot().cells.to_array(area)

    def set_array(self, array: ArrayLike, x: int = 0, y: int = 0) -> None:
        """Replace the cells under an array of states, indexed [y, x], whose first element lies at (x, y)."""
        self.restore(with_array(self.snapshot(), array, operator.index(x), operator.index(y)))

    def __reduce__(self) -> tuple[Callable[[Pattern], engine.Universe], tuple[Pattern]]:
        # Not type(self): a copy of the console's `board` must not be tied to the page's document.
        return self._maker(Universe), (self.snapshot(),)

    def __repr__(self) -> str:
        size = f", {box.width:,} × {box.height:,} at ({box.x}, {box.y})" if (box := self.bounds) else ""
        rule = printable(self.rule)
        return f"<Universe {rule}, generation {self.generation:,}, population {self.population:,}{size}>"

    def _repr_svg_(self) -> str:
        """For Jupyter. In a large pattern, a dot stands for a square in which any cell lives."""
        box = self.bounds or Rect(0, 0, 1, 1)
        shrink = ((max(box.width, box.height) - 1) // _PICTURE_SAMPLES).bit_length()
        left, top = box.x >> shrink, box.y >> shrink
        width = ((box.right - 1) >> shrink) - left + 1
        height = ((box.bottom - 1) >> shrink) - top + 1
        path = svg_paths.filled(self.sample(left, top, width, height, shrink))
        across, down = width + 2, height + 2
        scale = min(_LARGEST_CELL_PIXELS, _PICTURE_PIXELS // max(across, down))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * scale}" height="{down * scale}" '
            f'viewBox="-1 -1 {across} {down}" shape-rendering="crispEdges">'
            f'<rect x="-1" y="-1" width="{across}" height="{down}" fill="#fafbf8"/>'
            f'<path d="{path}" fill="#14513f"/></svg>'
        )


def with_array(pattern: Pattern, array: ArrayLike, x: int = 0, y: int = 0) -> Pattern:
    states = np.asarray(array)
    if states.ndim != 2:
        raise PatternError("An array of cells has 2 dimensions, not {count}.", count=states.ndim)
    if states.dtype.kind not in "biuf":
        raise PatternError("An array of cells holds numbers, not {kind}.", kind=states.dtype.name)
    known = (states >= 0) & (states < pattern.rule.states) & (states == np.floor(states))
    if not known.all():
        raise PatternError(
            "The rule {rule} has no state {state}.", rule=str(pattern.rule), state=states[~known][0].item()
        )
    if not states.size:
        return pattern
    cells = Quadtree.from_array(states, x, y)
    if pattern.cells.population:
        cells = pattern.cells.without(Rect(x, y, *states.shape[::-1])).combined(cells, "or")
    return replace(pattern, cells=cells)
