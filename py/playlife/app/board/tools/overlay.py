"""Draws the selection, the ghost, a shape being dragged and the cursor over the board, at any zoom."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.document.document import Document
from playlife.app.board.tools.tool_state import ToolState
from playlife.compiler import zeros
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import Nodes
from playlife.render.lattice import Tiling
from playlife.render.painter import Pixels, shows_glyphs
from playlife.render.regions import on_canvas, on_plane, part, tiling_region, visible
from playlife.render.theme import Theme
from playlife.render.viewport import Window
from playlife.rules import Grid
from playlife.snapshot import Snapshot

_Picture = NDArray[np.uint32]
_Values = NDArray[np.uint8]

_EIGHTHS = 0x1F1F1F1F  # What is left of each channel after a shift by three bits.
_SMALLEST_CELL_WITH_GAP = 6  # Device pixels.


class Overlay:
    """The layer that shows what the tools are doing."""

    def __init__(self, document: Document, tool_state: ToolState) -> None:
        self._document, self._tool_state = document, tool_state
        self._sampled: tuple[Nodes, Simulation] | None = None

    def scene(self) -> object:
        tool_state = self._tool_state
        return tool_state.frame, tool_state.ghost, tool_state.preview, tool_state.cursor

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        tool_state, picture, stroke = self._tool_state, pixels.view(np.uint32)[..., 0], round(2 * ratio)
        if tool_state.frame:
            _frame(picture, tool_state.frame, window, stroke, theme.accent, tinted=True)
        if cells := tool_state.ghost.cells if tool_state.ghost else tool_state.preview:
            self._paint_cells(picture, cells, window, ratio, theme)
        else:
            self._sampled = None
        if tool_state.cursor:
            _frame(picture, Rect(*tool_state.cursor, 1, 1), window, stroke, theme.accent, tinted=False)

    def _paint_cells(
        self, picture: _Picture, cells: Quadtree, window: Window, ratio: float, theme: Theme
    ) -> None:
        box = cells.bounds and visible(on_canvas(cells.bounds, window), window)
        if not box:
            return
        # The universe holds the cells at the origin, so that moving them costs nothing.
        if not self._sampled or self._sampled[0] is not cells.nodes:
            unbounded = replace(self._document.rule, grid=Grid())
            self._sampled = cells.nodes, Simulation(Snapshot(Quadtree(cells.nodes), unbounded))
        universe, (size, shrink) = self._sampled[1], window.scale

        def sample(area: Rect) -> _Values:
            left, top = area.x - (cells.x >> shrink), area.y - (cells.y >> shrink)
            return universe.sample(left, top, area.width, area.height, shrink)

        values = values_in(box, window, sample)
        live = values != 0
        if shows_glyphs(theme, size, ratio):
            from playlife.render.glyphs import tiles

            (rows, columns), corner = np.nonzero(live), on_plane(box, window)
            down, across = (rows + corner.y % size) % size - 1, (columns + corner.x % size) % size - 1
            colours = tiles(theme, size - 1)[values[live], down, across]
            part(picture, box)[live] = tinted_with(tinted_with(colours, theme.accent), theme.accent)
        elif theme.states and not shrink:
            palette = tinted_with(tinted_with(theme.state_palette, theme.accent), theme.accent)
            part(picture, box)[live] = palette[values[live]]
        else:
            part(picture, box)[live] = theme.accent


def values_in(box: Rect, window: Window, sample: Callable[[Rect], _Values]) -> _Values:
    """For each pixel of a part of the canvas, the sample that lies there."""
    lattice, pixels, size = window.lattice, on_plane(box, window), window.scale.pixels
    if isinstance(lattice, Tiling):
        return _tiles(lattice, sample, pixels, size)
    return _squares(sample, pixels, size)


def _squares(sample: Callable[[Rect], _Values], pixels: Rect, size: int) -> _Values:
    (left, hidden_left), (top, hidden_top) = divmod(pixels.x, size), divmod(pixels.y, size)
    across, down = np.arange(pixels.width) + hidden_left, np.arange(pixels.height) + hidden_top
    samples = sample(Rect(left, top, int(across[-1]) // size + 1, int(down[-1]) // size + 1))
    values: _Values = samples[:, across // size][down // size]
    if size >= _SMALLEST_CELL_WITH_GAP:
        values[down % size == 0] = values[:, across % size == 0] = 0
    return values


def _tiles(tiling: Tiling, sample: Callable[[Rect], _Values], pixels: Rect, size: int) -> _Values:
    values = zeros((pixels.height, pixels.width), np.uint8)
    tiling.spread(sample(tiling.cells_under(pixels, size)), pixels, size, values)
    if size >= _SMALLEST_CELL_WITH_GAP:
        tiling.rule_lines(values, pixels, size, 1, 0)
    return values


def _frame(picture: _Picture, cells: Rect, window: Window, stroke: int, colour: int, tinted: bool) -> None:
    if not isinstance(window.lattice, Tiling):
        box = on_canvas(cells, window)
        if tinted:
            part(picture, box)[:] = tinted_with(part(picture, box), colour)
        for y in (box.y - stroke, box.bottom):
            part(picture, Rect(box.x - stroke, y, box.width + 2 * stroke, stroke))[:] = colour
        for x in (box.x - stroke, box.right):
            part(picture, Rect(x, box.y, stroke, box.height))[:] = colour
    elif region := tiling_region(window.lattice, cells, window, stroke):
        under = part(picture, region.box)
        if tinted:
            np.copyto(under, tinted_with(under, colour), where=region.inside)
        np.copyto(under, np.uint32(colour), where=region.border)


def tinted_with(colours: _Picture, tint: int) -> _Picture:
    """Move each colour an eighth of the way to the tint."""
    result: _Picture = colours - ((colours >> 3) & _EIGHTHS)
    result += (tint >> 3) & _EIGHTHS
    return result
