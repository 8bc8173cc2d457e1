"""Makes the picture that the page asks for, in slices, from a copy of the board."""

import copy
from collections.abc import Generator
from typing import TypeVar

from playlife.board.channel import Message
from playlife.board.edges import mark_edges
from playlife.board.job import Job
from playlife.board.painter import Painter, Pixels
from playlife.board.parts import Parts
from playlife.board.pictures import loops, png, svg
from playlife.board.pictures.framing import Camera
from playlife.board.pictures.gif import Gif
from playlife.board.sharing import file_stem
from playlife.board.theme import Theme
from playlife.board.viewport import Window
from playlife.engine import Universe
from playlife.errors import PatternError
from playlife.messages.exporting import EXPORT_REFUSED, EXPORTED, MOST_FRAMES
from playlife.pattern import Pattern

LARGEST_GIF = 32 << 20
# In pixels: the longest side, and the largest cell.
_SIZES = {"png": (2048, 32), "svg": (2048, 32), "gif": (720, 16)}

Result = TypeVar("Result")
Making = Generator[float, None, dict[str, object]]
"""Yields the share done, and gives fields of EXPORTED."""


class Exporter:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._job = job = Job(parts.playback)
        parts.chores.append(job)
        parts.channel.watch(export_percent=lambda: int(100 * job.share) if job.pending else None)

    def begin(self, request: Message) -> None:
        self._job.work, self._job.share = self._deliver(request), 0
        next(self._job.work, None)  # The board is copied now, before it runs on.

    def cancel(self) -> None:
        self._job.work = None

    def _deliver(self, request: Message) -> Generator[float, None, None]:
        channel, cover = self._parts.channel, self._parts.screen.cover
        name = f"{'lab' if cover else file_stem(self._parts.document.name)}.{request['format']}"
        try:
            fields = yield from self._make(request)
        except PatternError as error:
            channel.error(error, EXPORT_REFUSED)
        else:
            channel.send(EXPORTED, name=name, **fields)

    def _make(self, request: Message) -> Making:
        screen, viewport, format = self._parts.screen, self._parts.viewport, request["format"]
        assert screen.theme, "The page sends its colours before anything else."
        if screen.cover:
            if format != "png":
                raise PatternError("A lab can be exported only as a PNG.")
            window = viewport.window
            pixels = screen.cover.paint(window.width, window.height, viewport.ratio, screen.theme)
            data = yield from png.write(pixels)
            return {"data": data, "width": window.width, "height": window.height, "cropped": False}

        pattern, view = self._parts.document.universe.snapshot(), viewport.cells_in_view
        if not pattern.cells.bounds:
            raise PatternError("The board is empty. Draw something, or pick a pattern.")
        camera = Camera(*_SIZES[format], pattern.rule.grid, viewport.window.hexagonal)
        studio = _Studio(pattern, screen.theme.dressed_for(pattern.rule), screen.painter.ruled)
        if format == "gif":
            frames = request["frames"]
            if not (isinstance(frames, int) and 1 <= frames <= MOST_FRAMES):
                raise PatternError("A GIF has from 1 to {limit} generations.", limit=MOST_FRAMES)
            planning = loops.plan(pattern, camera, view, request["whole"], request["loop"], frames)
            film = yield from _as_share(planning, 0, 0.4)
            data = yield from _as_share(studio.shoot(film, request["rate"]), 0.4, 1)
            window, cropped = film.window, film.cropped
            facts = {"loop": film.loop, "frames": film.frames, "skipped": film.skipped}
        else:
            framed = camera.frame(pattern.cells.bounds) if request["whole"] else None
            window, cropped, facts = framed or camera.fit(view), request["whole"] and not framed, {}
            data = yield from (studio.draw(window) if format == "svg" else png.write(studio.paint(window)))
        return {"data": data, "width": window.width, "height": window.height, "cropped": cropped, **facts}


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
