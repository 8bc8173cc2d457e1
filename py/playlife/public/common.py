"""The members that a Pattern and a Universe have in common."""

import operator
import os
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from playlife.engine.seams import extent
from playlife.errors import MAX_LISTED_CELLS, PatternError
from playlife.public import files
from playlife.public.rule import Rule, public_rule
from playlife.quadtree import Rect
from playlife.quadtree.matching import places_in_bitmap, places_of
from playlife.quadtree.nodes import Integers
from playlife.scripts import has_script
from playlife.scripts.editor import without_timed_commands
from playlife.snapshot import Snapshot
from playlife.text.excerpt import printable

MOST_PLACES = 1_000_000
_NO_AREA = Rect(0, 0, 0, 0)


class PatternLike(ABC):
    """Reads one generation of cells, as numbers, arrays, files and pictures."""

    __slots__ = ()

    @abstractmethod
    def _present(self) -> Snapshot:
        """The cells as they are now."""

    @property
    def generation(self) -> int:
        """The number of this generation.

        >>> playlife.read("3o!").after(7).generation
        7
        """
        return self._present().generation

    @property
    def population(self) -> int:
        """How many cells are alive.

        >>> playlife.read("glider").population
        5
        """
        return self._present().cells.population

    @property
    def bounds(self) -> Rect | None:
        """The box round the cells, if any.

        It is (x, y, width, height), or None.

        >>> tuple(playlife.read("3o!").bounds)
        (0, 0, 3, 1)
        """
        return self._present().cells.bounds

    @property
    def rule(self) -> Rule:
        """The rule, which equals its string.

        >>> playlife.read("3o!").rule == "B3/S23"
        True
        """
        return public_rule(self._present().rule)

    @property
    def name(self) -> str:
        """The name that its source gave it.

        >>> playlife.read("acorn").name
        'acorn'
        """
        return self._present().name

    @property
    def author(self) -> str:
        """Who its source says made it.

        >>> playlife.read("#O Ada\\n3o!").author
        'Ada'
        """
        return self._present().author

    @property
    def comments(self) -> tuple[str, ...]:
        """Its source's lines of comment.

        >>> playlife.read("#C Hi\\n3o!").comments
        ('Hi',)
        """
        return self._present().comments

    def cells(self) -> Integers:
        """A row (x, y, state) for each cell.

        Dead cells are left out. The rows are
        sorted by y, then by x.

        >>> playlife.read("obo!").cells().tolist()
        [[0, 0, 1], [2, 0, 1]]
        """
        return self._present().cells.cells()

    def to_array(self, bounds: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A copy of the states, indexed [y, x].

        It covers the pattern's bounds, or else
        the (x, y, width, height) that you give.

        >>> p = playlife.read("obo!")
        >>> p.to_array().tolist()
        [[1, 0, 1]]
        >>> p.to_array((1, 0, 3, 1)).tolist()
        [[0, 1, 0]]
        """
        cells = self._present().cells
        area = (cells.bounds or _NO_AREA) if bounds is None else Rect(*map(operator.index, bounds))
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

    def find(
        self, part: "PatternLike", bounds: tuple[int, int, int, int] | None = None
    ) -> list[tuple[int, int]]:
        """Where copies of `part` stand alone.

        Gives each (dx, dy) that shifts `part`
        onto a copy that no other cell touches.
        With bounds (x, y, width, height), only
        copies wholly inside them count.

        >>> block = playlife.read("block")
        >>> (block | block.at(9, 2)).find(block)
        [(0, 0), (9, 2)]
        """
        if not isinstance(part, PatternLike):
            raise TypeError(f"Expected a pattern from playlife.read, not {type(part).__name__}.")
        wanted = part._present().cells
        box, offsets = wanted.bounds, None
        if not box:
            raise PatternError("An empty pattern cannot be looked for.")
        if bounds is not None:
            x, y, width, height = map(operator.index, bounds)
            offsets = Rect(x - box.x, y - box.y, width - box.width + 1, height - box.height + 1)
        whole = self._present().cells
        if (found := places_in_bitmap(wanted, whole)) is not None:
            return [place for place in found if offsets.holds(*place)] if offsets else found
        places = places_of(wanted, whole, offsets)
        if places.population > MOST_PLACES:
            raise PatternError(
                "It occurs {count} times, over the limit of {limit}. Give bounds to search a part.",
                count=f"{places.population:,}",
                limit=f"{MOST_PLACES:,}",
            )
        return [(dx, dy) for dx, dy, _ in places.cells().tolist()]

    def dumps(self, format: str = "rle") -> str:
        """The text of a pattern file.

        The format is "rle", "mc", "cells" or
        "life106".

        >>> playlife.read("ooo!").dumps().split()[-1]
        '3o!'
        """
        return files.dumps(self._present(), format)

    def save(
        self, path: str | os.PathLike[str], *, frames: int | None = None, rate: int = files.RATE
    ) -> None:
        """Write the file that the name asks for.

        It ends in .rle, .mc, .cells, .lif, .png,
        .svg or .gif, and perhaps then .gz.
        A GIF holds one loop, or else `frames`
        generations, at `rate` a second.

        >>> playlife.read("glider").save("g.gif")
        """
        files.save(self._present(), path, frames, rate)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """For `np.asarray`: the whole grid if it is bounded, and otherwise the bounds."""
        if copy is False:
            raise ValueError("The cells are not stored as an array, so they must be copied.")
        now = self._present()
        return np.asarray(self.to_array(extent(now.rule.grid, now.cells.bounds or _NO_AREA)), dtype)

    def _summary(self) -> str:
        now = self._present()
        box, population = now.cells.bounds, now.cells.population
        size = f", {box.width:,} × {box.height:,} at ({box.x}, {box.y})" if box else ""
        return f"{printable(str(now.rule))}, generation {now.generation:,}, population {population:,}{size}"

    def _repr_html_(self) -> str | None:
        """For Jupyter: an animation."""
        from playlife.render import pictures

        return pictures.animation(self._present(), files.RATE)

    def _repr_svg_(self) -> str | None:
        """For Jupyter: a still, which it shows if there is no animation."""
        from playlife.render import pictures

        return pictures.still(self._present())


def with_script_from(start: int, pattern: Snapshot) -> Snapshot:
    """Drop the timed commands of a script that began at generation `start`, if the pattern has moved on.

    A script counts generations from its own pattern, so they would now happen at the wrong times.
    """
    if pattern.generation == start or not pattern.comments or not has_script(pattern.comments):
        return pattern
    return replace(pattern, comments=_untimed(tuple(pattern.comments)))


_untimed = lru_cache(maxsize=4)(without_timed_commands)  # A universe asks at every snapshot.
