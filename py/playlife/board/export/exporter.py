"""Makes the picture that the page asks for, in slices, from a copy of the board."""

import copy
from collections.abc import Generator
from typing import TypeVar

from playlife.board.appearance.themes import dressed_for
from playlife.board.export import loops, png, svg
from playlife.board.export.framing import Camera
from playlife.board.export.gif import Gif
from playlife.board.files.saving import file_stem
from playlife.board.parts import Parts
from playlife.board.view.edges import mark_edges
from playlife.board.view.painter import Painter, Pixels
from playlife.board.view.theme import Theme
from playlife.board.view.viewport import Window
from playlife.engine import Universe
from playlife.errors import PatternError
from playlife.messages.export import EXPORT_PERCENT, MOST_FRAMES, Export, Exported, ExportRefused
from playlife.pattern import Pattern

LARGEST_GIF = 32 << 20
# In pixels: the longest side, and the largest cell.
_SIZES = {"png": (2048, 32), "svg": (2048, 32), "gif": (720, 16)}

_PLANNING_SHARE = 0.4  # Of the work on a GIF.

Result = TypeVar("Result")


class Exporter:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._job = job = parts.new_job()
        parts.channel.report(EXPORT_PERCENT, lambda: int(100 * job.share) if job.pending else None)

    def begin(self, request: Export) -> None:
        self._job.start(self._deliver(request))
        self._job.run_for(0)  # The board is copied now, before it runs on.

    def cancel(self) -> None:
        self._job.stop()

    def _deliver(self, request: Export) -> Generator[float, None, None]:
        make = self._picture_of_lab if self._parts.screen.cover else self._picture_of_board
        try:
            self._parts.channel.send((yield from make(request)))
        except PatternError as error:
            self._parts.channel.error(error, ExportRefused)

    def _picture_of_lab(self, request: Export) -> Generator[float, None, Exported]:
        screen, viewport = self._parts.screen, self._parts.viewport
        assert screen.cover and screen.theme, "The page sends its colours before anything else."
        if request.format != "png":
            raise PatternError("A lab can be exported only as a PNG.")
        width, height = viewport.window.width, viewport.window.height
        data = yield from png.write(screen.cover.paint(width, height, viewport.ratio, screen.theme))
        return Exported(name="lab.png", data=data, width=width, height=height, cropped=False)

    def _picture_of_board(self, request: Export) -> Generator[float, None, Exported]:
        screen, viewport, format = self._parts.screen, self._parts.viewport, request.format
        assert screen.theme, "The page sends its colours before anything else."
        self._parts.document.land_floating()
        pattern, view = self._parts.document.universe.snapshot(), viewport.cells_in_view
        if not pattern.cells.bounds:
            raise PatternError("The board is empty. Draw something, or pick a pattern.")
        name = f"{file_stem(pattern.name)}.{format}"
        camera = Camera(*_SIZES[format], pattern.rule.grid, viewport.window.lattice)
        studio = _Studio(pattern, dressed_for(screen.theme, pattern.rule), screen.painter.ruled)
        if format != "gif":
            framed = camera.frame(pattern.cells.bounds) if request.whole else None
            window, cropped = framed or camera.fit(view), request.whole and not framed
            data = yield from (studio.draw(window) if format == "svg" else png.write(studio.paint(window)))
            return Exported(name=name, data=data, width=window.width, height=window.height, cropped=cropped)
        if not 1 <= request.frames <= MOST_FRAMES:
            raise PatternError("A GIF has from 1 to {limit} generations.", limit=MOST_FRAMES)
        planning = loops.plan(pattern, camera, view, request.whole, request.loop, request.frames)
        film = yield from _as_share(planning, 0, _PLANNING_SHARE)
        data = yield from _as_share(studio.shoot(film, request.rate), _PLANNING_SHARE, 1)
        return Exported(
            name=name,
            data=data,
            width=film.window.width,
            height=film.window.height,
            cropped=film.cropped,
            loop=film.loop,
            frames=film.frames,
            skipped=film.skipped,
        )


class _Studio:
    """A universe and a painter apart from the board's."""

    def __init__(self, pattern: Pattern, theme: Theme, ruled: bool) -> None:
        self._universe, self._grid, self._theme = Universe(pattern), pattern.rule.grid, copy.copy(theme)
        self._theme.major = theme.grid  # Every tenth line would jump when a spaceship's loop starts again.
        self._painter = Painter()
        self._painter.ruled = ruled

    def paint(self, window: Window) -> Pixels:
        pixels = self._painter.paint(self._universe.sample, self._grid, window, 1, self._theme)
        if self._grid.kind:
            mark_edges(pixels, self._grid, window, 1, self._theme)
        return pixels

    def draw(self, window: Window) -> Generator[float, None, bytes]:
        return svg.write(self._universe.sample, window, self._theme, self._painter.ruled)

    def shoot(self, film: loops.Film, rate: int) -> Generator[float, None, bytes]:
        gif, count = Gif(film.window.width, film.window.height, rate), film.skipped + film.frames
        for passed, arrived in loops.generations(self._universe, count):
            frame = passed - film.skipped
            if arrived and frame >= 0:
                gif.add(self.paint(film.window_at(frame)))
            if len(gif) > LARGEST_GIF:
                raise PatternError(
                    "This GIF would be over {limit} MiB. Choose fewer generations, or a smaller view.",
                    limit=LARGEST_GIF >> 20,
                )
            yield max(frame, 0) / film.frames
        return gif.finish()


def _as_share(
    work: Generator[float, None, Result], start: float, end: float
) -> Generator[float, None, Result]:
    """The work as one stretch of a longer job, whose share never falls."""
    most = 0.0
    while True:
        try:
            most = max(most, next(work))
        except StopIteration as finished:
            result: Result = finished.value
            return result
        yield start + most * (end - start)
