"""Paints the grid of the user's step function, and the wrong cells of an attempt at Life."""

import colorsys
from collections.abc import Sequence

import numpy as np

from playlife.app.board.labs.painter import LabPainter, palette
from playlife.labs.own_code.exercise import WrongCell
from playlife.labs.own_code.program import Grid
from playlife.quadtree import Rect

MARKS = ("#e5322d", "#f59e0b", "#12a150", "#c435d6", "#0aa5c9")
_SHADES = 256
_GOLDEN_TURN = 0.382  # Steps of this size round the colour wheel keep neighbouring states unlike.
_HUES = [
    [round(255 * part) for part in colorsys.hsv_to_rgb(n * _GOLDEN_TURN % 1, 0.7, 0.9)] for n in range(30)
]
_LARGEST_RULED = 32  # A grid with more cells a side has no lines between them.


def paint_grid(
    painter: LabPainter, grid: Grid, colours: Sequence[Sequence[int]], within: Rect | None = None
) -> Rect:
    """Integers pick a colour. Floats from 0 to 1 blend them, and a wider range is scaled to fit."""
    plain = [painter.theme.colour("grid"), painter.theme.colour("cell")]
    if grid.dtype.kind == "f":
        stops = np.array(colours or plain)
        along = np.linspace(0, len(stops) - 1, _SHADES)
        shades = np.stack([np.interp(along, np.arange(len(stops)), part) for part in stops.T], axis=1)
        inks = np.pad(shades, ((0, 0), (0, 1)), constant_values=255).astype(np.uint8).view(np.uint32).ravel()
        low, high = min(0.0, float(grid.min())), max(1.0, float(grid.max()))
        states = ((grid / 2 - low / 2) / (high / 2 - low / 2) * (_SHADES - 1)).astype(np.uint8)
    elif colours:
        inks, states = palette(colours), grid.astype(np.int64).clip(0, len(colours) - 1).astype(np.intp)
    else:
        inks = palette([*plain, *_HUES])
        whole = grid.astype(np.int64)
        states = np.where((whole == 0) | (whole == 1), whole, 2 + whole % len(_HUES)).astype(np.intp)
    return painter.show(states, inks, within, gap=int(max(grid.shape) <= _LARGEST_RULED))


def paint_comparison(painter: LabPainter, board: Grid, answer: Grid, wrong: Sequence[WrongCell]) -> None:
    """The board and the answer to it, side by side or one above the other, with wrong cells framed in both."""
    area, margin = painter.area, min(painter.area.width, painter.area.height) // 40
    across = area.width >= area.height
    width, height = (area.width // 2, area.height) if across else (area.width, area.height // 2)
    for index, grid in enumerate((board, answer)):
        x, y = area.x + index * width * across, area.y + index * height * (not across)
        half = Rect(x + margin, y + margin, max(1, width - 2 * margin), max(1, height - 2 * margin))
        place = paint_grid(painter, grid, [], half)
        side = place.width // grid.shape[1]
        edge = max(1, side // 6)
        for cell, mark in zip(wrong, MARKS, strict=False):
            square = painter.pixels[place.y + cell.y * side :, place.x + cell.x * side :][:side, :side]
            ink = palette([bytes.fromhex(mark[1:])])[0]
            square[:edge] = square[-edge:] = square[:, :edge] = square[:, -edge:] = ink
