"""Paints the visible part of a simulation into RGBA pixels."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.motion.camera import SMALLEST_RULED_CELL
from playlife.quadtree import Rect
from playlife.render import pixel_kernels as kernels
from playlife.render import regions
from playlife.render.lattice import Tiling
from playlife.render.samples import SampleBuffer
from playlife.render.theme import Palette, Theme
from playlife.render.viewport import Window
from playlife.rules import Grid

Pixels = NDArray[np.uint8]
"""Indexed [y, x, channel], with channels red, green, blue and alpha."""

Sampler = Callable[[int, int, int, int, int], NDArray[Any]]
"""A function like `Simulation.sample`, which returns the values in an `Area`."""

_SMALLEST_RULED_TILE = 6  # In CSS pixels. Grid lines would hide a smaller cell's shape.
_SMALLEST_GLYPH = 8  # Device pixels
_SPECK_SHRINK = 3  # From this zoom outwards, an isolated object is drawn as a dot.
_SPECK_RADIUS = 1.5  # CSS pixels


class Area(NamedTuple):
    """A sampler's arguments: a rectangle of samples, each of 2**shrink cells a side."""

    left: int
    top: int
    columns: int
    rows: int
    shrink: int


class Shades(NamedTuple):
    """A value for each sample, and the colours that the values stand for. 0 is plain background."""

    values: NDArray[np.uint8]
    palette: Palette


class Shader(Protocol):
    """Recolours samples before they become pixels."""

    def scene(self) -> object:
        """Return a cache key that changes whenever the same cells would be shaded differently."""

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades: ...


class _Box(NamedTuple):
    """A rectangle of canvas pixels, which may be empty."""

    left: int
    top: int
    right: int
    bottom: int


class Painter:
    """Paints cells, grid lines and a bounded grid's outline into a reusable pixel buffer."""

    def __init__(self) -> None:
        self._picture = zeros((0, 0), np.uint32)
        self._spread = SampleBuffer()
        self.ruled = True
        """Whether to draw grid lines when cells are large enough."""
        self.ruled_by_script: bool | None = None
        """A script's GRID setting, which overrides `ruled` until the user changes that."""
        self.shaders: list[Shader] = []

    @property
    def has_lines(self) -> bool:
        return self.ruled if self.ruled_by_script is None else self.ruled_by_script

    def paint(self, sample: Sampler, grid: Grid, window: Window, ratio: float, theme: Theme) -> Pixels:
        """Paint the window. The returned pixels are overwritten by the next call."""
        if self._picture.shape != (window.height, window.width):
            self._picture = zeros((window.height, window.width), np.uint32)
        if isinstance(window.lattice, Tiling):
            self._paint_tiling(window.lattice, sample, window, ratio, theme)
            self._paint_outside_grid(window.lattice, grid, window, ratio, theme)
        else:
            self._paint_squares(sample, grid, window, ratio, theme)
        return self._picture.view(np.uint8).reshape(window.height, window.width, 4)

    def _paint_tiling(
        self, tiling: Tiling, sample: Sampler, window: Window, ratio: float, theme: Theme
    ) -> None:
        (size, shrink), pixels = window.scale, Rect(*window[:4])
        area = Area(*tiling.cells_under(pixels, size), shrink)
        samples = take(sample, area)
        shades = self.shade(samples, area, theme)
        self._spread.resize(window.height, window.width)
        tiling.spread(shades.values, pixels, size, self._spread.values)
        picture: Any = self._picture
        palette: Any = shades.palette
        target = kernels.Target(picture, window.width, window.width, window.height)
        kernels.colour_samples(target, self._spread.padded, palette)
        if shrink >= _SPECK_SHRINK:
            tiling.spread(samples, pixels, size, self._spread.values)
            kernels.mark_specks(target, self._spread.padded, int(_SPECK_RADIUS * ratio), theme.cell)
        if self.has_lines and size >= _SMALLEST_RULED_TILE * ratio:
            tiling.rule_lines(picture, pixels, size, _hairline(ratio), theme.grid)

    def _paint_outside_grid(
        self, tiling: Tiling, grid: Grid, window: Window, ratio: float, theme: Theme
    ) -> None:
        if not grid.kind:
            return
        (size, shrink), stroke = window.scale, 2 * _hairline(ratio)
        seen = tiling.cells_under(regions.grown(Rect(*window[:4]), stroke), size)
        left, width = (grid.left, grid.width) if grid.width else (seen.x << shrink, seen.width << shrink)
        top, height = (grid.top, grid.height) if grid.height else (seen.y << shrink, seen.height << shrink)
        region = regions.tiling_region(tiling, Rect(left, top, width, height), window, stroke)
        if not region:
            self._picture[:] = theme.outside
            return
        box = region.box
        self._fill_between(_Box(0, 0, *window[2:4]), _Box(box.x, box.y, box.right, box.bottom), theme.outside)
        np.copyto(regions.part(self._picture, box), np.uint32(theme.outside), where=~region.inside)
        np.copyto(regions.part(self._picture, box), np.uint32(theme.edge), where=region.border)

    def shade(self, samples: NDArray[np.uint8], area: Area, theme: Theme) -> Shades:
        """Choose a colour for each sample."""
        shades = Shades(samples, theme.density_palette if area.shrink else theme.state_palette)
        for shader in self.shaders:
            shades = shader.shade(shades, area, theme)
        return shades

    def _paint_squares(self, sample: Sampler, grid: Grid, window: Window, ratio: float, theme: Theme) -> None:
        inside, with_edge = _grid_box(grid, window, 0), _grid_box(grid, window, 2 * _hairline(ratio))
        self._fill_between(_Box(0, 0, window.width, window.height), with_edge, theme.outside)
        self._fill_between(with_edge, inside, theme.edge)
        if inside.left < inside.right and inside.top < inside.bottom:
            self._paint_cells(sample, inside, window, ratio, theme)

    def _paint_cells(self, sample: Sampler, box: _Box, window: Window, ratio: float, theme: Theme) -> None:
        size, shrink = window.scale
        width, height = box.right - box.left, box.bottom - box.top
        left, hidden_left = divmod(window.left + box.left, size)
        top, hidden_top = divmod(window.top + box.top, size)
        columns, rows = -(-(hidden_left + width) // size), -(-(hidden_top + height) // size)
        area = Area(left, top, columns, rows, shrink)
        samples: Any = take(sample, area)
        shades = self.shade(samples, area, theme)
        values: Any = shades.values
        palette: Any = shades.palette
        corner: Any = self._picture.ravel()[box.top * window.width + box.left :]
        target = kernels.Target(corner, window.width, width, height)
        if size == 1:
            kernels.colour_samples(target, values, palette)
            if shrink >= _SPECK_SHRINK:
                kernels.mark_specks(target, samples, int(_SPECK_RADIUS * ratio), theme.cell)
        else:
            thickness = _hairline(ratio) if self.has_lines and size >= SMALLEST_RULED_CELL * ratio else 0
            cells = kernels.Cells(values, columns, size, hidden_left, hidden_top)
            every = kernels.MAJOR_EVERY
            lines = kernels.Lines(thickness, theme.grid, theme.major, left % every, top % every)
            row = zeros(columns * size + kernels.OVERRUN, np.uint32)
            kernels.colour_cells(target, cells, palette, lines, row)
            if palette is theme.state_palette and shows_glyphs(theme, size, ratio):
                from playlife.render import glyph_kernels, glyphs

                tiles = glyphs.tiles(theme, size - thickness)
                glyph_kernels.stamp(target, cells, tiles, thickness)

    def _fill_between(self, outer: _Box, inner: _Box, colour: int) -> None:
        self._picture[outer.top : inner.top, outer.left : outer.right] = colour
        self._picture[inner.bottom : outer.bottom, outer.left : outer.right] = colour
        self._picture[inner.top : inner.bottom, outer.left : inner.left] = colour
        self._picture[inner.top : inner.bottom, inner.right : outer.right] = colour


def take(sample: Sampler, area: Area) -> NDArray[np.uint8]:
    """Sample an area and check the result's shape, since kernels do not check bounds."""
    samples = sample(*area)
    if samples.shape != (area.rows, area.columns):
        raise ValueError(f"Asked for {area.rows}×{area.columns} samples and got {samples.shape}.")
    return samples


def stretched(pixels: Pixels, factor: float, middle: tuple[float, float]) -> Pixels:
    """Magnify the picture about `middle`, keeping its width and height."""
    if factor == 1:
        return pixels
    height, width, channels = pixels.shape
    columns = (middle[0] + (np.arange(width) + 0.5 - middle[0]) / factor).astype(np.intp)
    rows = (middle[1] + (np.arange(height) + 0.5 - middle[1]) / factor).astype(np.intp)
    whole_pixels = pixels.view(np.uint32)[:, :, 0]
    picture = whole_pixels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
    return picture.view(np.uint8).reshape(height, width, channels)


def shows_glyphs(theme: Theme, size: int, ratio: float) -> bool:
    """Whether cells of this size are large enough to show glyphs."""
    return theme.arrows and size >= max(_SMALLEST_GLYPH, SMALLEST_RULED_CELL * ratio)


def _hairline(ratio: float) -> int:
    return max(1, int(ratio))


def _grid_box(grid: Grid, window: Window, margin: int) -> _Box:
    """Return the pixels that the grid covers, with `margin` more on each side."""
    size, shrink = window.scale

    def span(first_cell: int, cells: int, first_pixel: int, pixels: int) -> tuple[int, int]:
        if not cells:
            return 0, pixels
        start = (first_cell >> shrink) * size - first_pixel - margin
        end = (((first_cell + cells - 1) >> shrink) + 1) * size - first_pixel + margin
        return max(0, min(start, pixels)), max(0, min(end, pixels))

    left, right = span(grid.left, grid.width, window.left, window.width)
    top, bottom = span(grid.top, grid.height, window.top, window.height)
    return _Box(left, top, right, bottom)
