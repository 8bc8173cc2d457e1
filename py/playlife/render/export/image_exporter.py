"""Exports a pattern as a PNG, SVG or GIF, in time slices. The page, the console and `save` all use it."""

import copy
from collections.abc import Callable

from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.limits import MOST_FRAMES
from playlife.quadtree import Rect
from playlife.quadtree.slices import Result, Stepper, Work
from playlife.render.edges import mark_edges
from playlife.render.export import loops, png, svg
from playlife.render.export.framing import Framer, area_under
from playlife.render.export.gif import Gif
from playlife.render.export.picture import Picture, PictureRequest
from playlife.render.painter import Painter, Pixels, Shader, take
from playlife.render.rule_lattice import lattice_of
from playlife.render.rule_themes import theme_for_rule
from playlife.render.theme import Theme
from playlife.render.viewport import Window
from playlife.snapshot import Snapshot

LARGEST_GIF = 32 << 20
# In pixels: the longest side, and the largest cell.
_SIZES = {"png": (2048, 32), "svg": (2048, 32), "gif": (720, 16)}

_SHADER_MEMORY = 25  # Generations. A cell's age and trail depend on nothing earlier.
_PLANNING_SHARE = 0.4  # The part of a GIF's progress that planning takes.


class ImageExporter:
    """Makes one picture of a pattern. It has its own simulation and painter, so the board is not disturbed."""

    def __init__(
        self,
        pattern: Snapshot,
        theme: Theme,
        ruled: bool,
        shaders_for: Callable[[Simulation], list[Shader]] = lambda universe: [],
    ) -> None:
        """`shaders_for` is given the exporter's own simulation."""
        self._pattern, theme = pattern, theme_for_rule(theme, pattern.rule)
        self._universe, self._grid, self._theme = Simulation(pattern), pattern.rule.grid, copy.copy(theme)
        self._theme.major = theme.grid  # Bold grid lines would jump each time a spaceship's loop restarts.
        self._painter = Painter()
        self._painter.ruled, self._painter.shaders = ruled, shaders_for(self._universe)

    def make(self, request: PictureRequest, view: Rect, side: int | None = None) -> Work[Picture]:
        """Make the picture. `view` is shown if the pattern is too large, and `side` limits the size in pixels."""
        pattern, format = self._pattern, request.format
        longest_side, largest_cell = _SIZES[format]
        framer = Framer(side or longest_side, largest_cell, self._grid, lattice_of(pattern.rule))
        if format != "gif":
            framed = framer.frame(pattern.cells.bounds or view) if request.whole else None
            window, cropped = framed or framer.fit(view), request.whole and not framed
            data = yield from (
                self._encode_svg(window) if format == "svg" else png.write(self._paint(window))
            )
            return Picture(data=data, width=window.width, height=window.height, cropped=cropped)
        if not 1 <= request.frames <= MOST_FRAMES:
            raise PatternError("A GIF has from 1 to {limit} generations.", limit=MOST_FRAMES)
        planning = loops.plan(pattern, framer, view, request.whole, request.loop, request.frames)
        plan = yield from _as_share(planning, 0, _PLANNING_SHARE)
        data = yield from _as_share(self._encode_gif(plan, request.rate), _PLANNING_SHARE, 1)
        return Picture(
            data=data,
            width=plan.window.width,
            height=plan.window.height,
            cropped=plan.cropped,
            loop=plan.loop,
            frames=plan.frames,
            skipped=plan.skipped,
        )

    def _paint(self, window: Window) -> Pixels:
        pixels = self._painter.paint(self._universe.sample, self._grid, window, 1, self._theme)
        if self._grid.kind:
            mark_edges(pixels, self._grid, window, 1, self._theme)
        return pixels

    def _encode_svg(self, window: Window) -> Work[bytes]:
        area = area_under(window)
        shades = self._painter.shade(take(self._universe.sample, area), area, self._theme)
        return svg.write(shades, window, self._theme, self._painter.ruled)

    def _encode_gif(self, plan: loops.GifPlan, rate: int) -> Work[bytes]:
        # Run whole loops unseen first, so that the ages in the first frame follow from those in the last.
        loops_with_ages = self._painter.shaders and plan.loop not in ("none", "unsought")
        unseen = -(-_SHADER_MEMORY // plan.frames) * plan.frames if loops_with_ages else 0
        gif, first = Gif(plan.window.width, plan.window.height, rate), plan.skipped + unseen
        for passed, arrived in loops.generations(self._universe, first + plan.frames):
            frame = passed - first
            if arrived and frame >= -min(unseen, _SHADER_MEMORY):
                pixels = self._paint(plan.window_at(frame + unseen))
                if frame >= 0:
                    gif.add(pixels)
            if len(gif) > LARGEST_GIF:
                raise PatternError(
                    "This GIF would be over {limit} MiB. Choose fewer generations, or a smaller view.",
                    limit=LARGEST_GIF >> 20,
                )
            yield max(frame, 0) / plan.frames
        return gif.finish()


def _as_share(work: Work[Result], start: float, end: float) -> Work[Result]:
    """Run `work`, scaling its progress to the range from `start` to `end` and never letting it fall."""
    stepper, most = Stepper(work), 0.0
    while stepper.step():
        most = max(most, stepper.progress)
        yield start + most * (end - start)
    return stepper.result
