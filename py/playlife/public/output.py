"""What a pattern and a universe both give: text, files, arrays and pictures."""

import operator
import os
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from playlife import atomic, engine, formats
from playlife.errors import MAX_LISTED_CELLS, PatternError
from playlife.quadtree import Rect
from playlife.render.export.picture import PictureFormat
from playlife.rules import LIFE
from playlife.snapshot import Snapshot
from playlife.text import svg_paths
from playlife.text.excerpt import printable

_PICTURES_BY_SUFFIX: dict[str, PictureFormat] = {".png": "png", ".svg": "svg", ".gif": "gif"}
RATE = 10
"""A GIF's generations a second."""

_FORMATS_BY_SUFFIX = {".cells": "cells", ".lif": "life106", ".life": "life106", ".mc": "mc", ".rle": "rle"}
_PICTURE_SAMPLES = 128  # a side, or one more where the pattern straddles them
_PICTURE_PIXELS = 400
_LARGEST_CELL_PIXELS = 16


class Output:
    def _present(self) -> Snapshot:
        raise NotImplementedError

    def dumps(self, format: str = "rle") -> str:
        """The text of a pattern file: "rle", "cells", "life106" or "mc"."""
        return _text(self._present(), format)

    def save(self, path: str | os.PathLike[str], *, frames: int | None = None, rate: int = RATE) -> None:
        """Write the file that the name asks for: .png, .svg, .gif, .rle, .mc, .cells or .lif, perhaps with .gz.

        A GIF holds one loop if there is one, or else as many generations as `frames` says, at `rate` a second.
        """
        pattern, suffix = self._present(), suffix_of(path)
        if frames is not None and suffix != ".gif":
            raise PatternError("Only a GIF has frames.")
        if suffix in _PICTURES_BY_SUFFIX:
            from playlife.render import pictures

            data = pictures.picture(pattern, _PICTURES_BY_SUFFIX[suffix], frames, rate)
        else:
            data = _text(pattern, _FORMATS_BY_SUFFIX.get(suffix) or formats.best_format(pattern)).encode()
        atomic.write_file(path, formats.compress(data) if Path(path).suffix.lower() == ".gz" else data)

    def to_array(self, bounds: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A copy of the states in (x, y, width, height), or else in the pattern's bounds, indexed [y, x]."""
        cells = self._present().cells
        area = (cells.bounds or Rect(0, 0, 0, 0)) if bounds is None else Rect(*map(operator.index, bounds))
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
        return cells.to_array(area)

    def _summary(self) -> str:
        pattern = self._present()
        box, population = pattern.cells.bounds, pattern.cells.population
        size = f", {box.width:,} × {box.height:,} at ({box.x}, {box.y})" if box else ""
        return f"{printable(str(pattern.rule))}, generation {pattern.generation:,}, population {population:,}{size}"

    def _repr_html_(self) -> str | None:
        """For Jupyter: an animation."""
        from playlife.render import pictures

        return pictures.animation(self._present(), RATE)

    def _repr_svg_(self) -> str:
        """A still for Jupyter. In a large pattern, a dot stands for a square in which any cell lives."""
        pattern = self._present()
        box = pattern.cells.bounds or Rect(0, 0, 1, 1)
        shrink = ((max(box.width, box.height) - 1) // _PICTURE_SAMPLES).bit_length()
        left, top = box.x >> shrink, box.y >> shrink
        width = ((box.right - 1) >> shrink) - left + 1
        height = ((box.bottom - 1) >> shrink) - top + 1
        path = svg_paths.filled(engine.Simulation(pattern).sample(left, top, width, height, shrink))
        across, down = width + 2, height + 2
        scale = min(_LARGEST_CELL_PIXELS, _PICTURE_PIXELS // max(across, down))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * scale}" height="{down * scale}" '
            f'viewBox="-1 -1 {across} {down}" shape-rendering="crispEdges">'
            f'<rect x="-1" y="-1" width="{across}" height="{down}" fill="#fafbf8"/>'
            f'<path d="{path}" fill="#14513f"/></svg>'
        )


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The one that names the format."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def _text(pattern: Snapshot, format: str) -> str:
    text = formats.write(pattern, format)
    if format in formats.RULELESS_FORMATS and pattern.rule != LIFE:
        message = "The format “{format}” cannot hold the rule {rule}: the file will open as B3/S23."
        warnings.warn(message.format(format=format, rule=printable(str(pattern.rule))), stacklevel=3)
    return text
