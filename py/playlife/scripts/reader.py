"""Interprets commands as a `Script`. A bad word or value is recorded and skipped."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from playlife.scripts.migration import migrated
from playlife.scripts.script import FARTHEST, Label, Pair, Script, Waypoint
from playlife.scripts.syntax import Command, number, unquoted
from playlife.scripts.vocabulary import CAPTION, CHANGING_CELLS, LOSING_CONTENT

_FRAMES = 60  # Frames per second.
_MOST_A_FRAME = 96
_LATEST_START = 2**30
_FASTEST_TRACK = 8
LARGEST_ZOOM = 128
_LARGEST_RANGE_ZOOM = 2048
_AXES = frozenset(("X", "Y", "ZOOM"))
OF_A_WAYPOINT = (CAPTION, "X", "Y", "Z", "ZOOM", "AUTOFIT", "GPS", "STEP")
OF_A_BOOKMARK = (*OF_A_WAYPOINT, "STOP", "LOOP")


def read(commands: Sequence[Command], anchor: tuple[int, int] = (0, 0)) -> Script:
    """Build a script from its commands. `anchor` is the cell that X and Y count from."""
    reader = _Reader(anchor)
    for index, command in migrated(commands).items():
        reader.take(index, command)
    return reader.finish()


class _Reader:
    def __init__(self, anchor: tuple[int, int]) -> None:
        self._script, self._anchor = Script(), anchor
        self._index = 0
        self._per_second = _FRAMES
        self._per_frame: int | None = None  # The STEP of the current waypoint, if it has one.
        self._has_waypoints = False
        self._grid_major = 10
        self._track_period: int | None = None
        self._view_only = self._in_bookmark = False
        self._handlers: dict[str, Callable[..., object]] = {
            CAPTION: lambda text: self._set_target(caption=unquoted(text)),
            "AUTOSTART": lambda off="": self._set(autostart=not off),
            "VIEWONLY": self._forbid_autostart,
            "NOGUI": self._forbid_autostart,
            "GPS": self._generations_a_second,
            "STEP": self._generations_a_frame,
            "LOOP": self._loop,
            "STOP": lambda at: self._set(stop=None if at == "OFF" else _whole(at, 1)),
            "STARTFROM": lambda at: self._set(start_from=_whole(at, 0, _LATEST_START)),
            "X": lambda x: self._set_target(x=_counted_from(self._anchor[0], x)),
            "Y": lambda y: self._set_target(y=_counted_from(self._anchor[1], y)),
            "Z": lambda zoom: self._set_target(zoom=_zoom(zoom)),
            "ZOOM": lambda zoom: self._set_target(zoom=_zoom(zoom)),
            "AUTOFIT": lambda off="": self._set_target(fitting=not off),
            "TRACK": lambda dx, dy: self._set(track=_velocity(dx, dy)),
            "TRACKLOOP": self._track_loop,
            "GRID": lambda off="": self._set(grid=not off),
            "GRIDMAJOR": self._set_grid_major,
            "T": self._travel,
            "PAUSE": lambda seconds: self._begin_leg(self._last.generation, _within(seconds, 0)),
            "LINEAR": lambda axis: self._set_target(even=self._last.even | _axes(axis)),
            "BEZIER": lambda axis: self._set_target(even=self._last.even - _axes(axis)),
            "LABEL": self._label,
            "LABELSIZE": lambda size, fixed="": self._style(size=_within(size, 4, 128), scales=not fixed),
            "LABELALPHA": lambda opacity: self._style(opacity=_within(opacity, 0, 1)),
            "LABELANGLE": lambda angle, _fixed="": self._style(angle=_within(angle, 0, 360)),
            "LABELT": lambda *span: self._style(span=_span(*span) if span[1:] else None),
            "LABELTRACK": lambda *drift: self._style(drift=_velocity(*drift) if drift[1:] else (0, 0)),
            "LABELZOOMRANGE": lambda *ends: self._style(zooms=_zooms(*ends) if ends[1:] else None),
            "LABELVIEWDIST": lambda reach: self._style(reach=None if reach == "OFF" else _within(reach, 0)),
        }

    def take(self, index: int, command: Command) -> None:
        script, word = self._script, command.word
        self._index = index
        if word in CHANGING_CELLS:
            script.changing_cells.append(word)
        elif word in LOSING_CONTENT:
            script.not_shown.append(word)
            if word == "POI":
                self._in_bookmark = self._has_waypoints = True
        elif not command.known:
            script.unread.append(str(command))
        elif word in self._handlers and not (self._in_bookmark and word in OF_A_BOOKMARK):
            try:
                self._handlers[word](*command.values)
            except ValueError:
                script.unread.append(str(command))

    def finish(self) -> Script:
        script = self._script
        script.autostart &= not self._view_only
        if self._track_period:
            script.loop = self._track_period * max(1, self._grid_major)
        # Only in a script with no T, PAUSE or POI does LifeViewer let GPS stand beside STEP 1.
        if self._per_frame == 1 and not self._has_waypoints:
            self._set_target(rate=self._per_second)
        if script.waypoints[1:]:
            script.track = (0, 0)
        return script

    @property
    def _last(self) -> Waypoint:
        return self._script.waypoints[-1]

    def _set(self, **settings: Any) -> None:
        self._script = replace(self._script, **settings)

    def _set_target(self, **targets: Any) -> None:
        self._script.waypoints[-1] = replace(self._last, **targets)

    def _style(self, **changes: Any) -> None:
        self._script.last_style = replace(self._script.last_style, **changes)

    def _forbid_autostart(self) -> None:
        self._view_only = True

    def _generations_a_second(self, count: str) -> None:
        rate = _whole(count, 1)
        self._per_second = min(rate, _FRAMES)
        if rate >= 2 * _FRAMES:
            self._per_frame = rate // _FRAMES
        self._set_rate()

    def _generations_a_frame(self, count: str) -> None:
        self._per_frame = _whole(count, 1, _MOST_A_FRAME)
        self._set_rate()

    def _set_rate(self) -> None:
        self._set_target(rate=_FRAMES * self._per_frame if self._per_frame else self._per_second)

    def _loop(self, at: str) -> None:
        self._set(loop=None if at == "OFF" else _whole(at, 1))
        self._track_period = None

    def _track_loop(self, period: str, dx: str, dy: str) -> None:
        self._track_period, self._script.track = _whole(period, 1), _velocity(dx, dy)

    def _set_grid_major(self, cells: str) -> None:
        self._grid_major = _whole(cells, 0)

    def _travel(self, at: str) -> None:
        generation = _whole(at, 0)
        if generation > self._last.generation:
            self._begin_leg(generation, None)
        elif generation or self._last.generation:
            raise ValueError
        self._has_waypoints = True

    def _begin_leg(self, generation: int, seconds: float | None) -> None:
        last, self._per_frame = self._last, None
        self._in_bookmark, self._has_waypoints = False, True
        leg = Waypoint(generation, seconds, even=last.even, rate=last.rate, first_command=self._index)
        self._script.waypoints.append(leg)

    def _label(self, x: str, y: str, zoom: str, *rest: str) -> None:
        place, style = (_within(x), _within(y)), self._script.last_style
        label = Label(unquoted(rest[-1]), *place, _zoom(zoom), len(rest) > 1, style, self._index)
        self._script.labels.append(label)


def _within(word: str, least: float = -FARTHEST, most: float = FARTHEST) -> float:
    if not least <= (value := number(word)) <= most:
        raise ValueError
    return value


def _whole(word: str, least: int, most: int = FARTHEST) -> int:
    return int(_within(word, least, most))


def _counted_from(anchor: int, word: str) -> float:
    if abs(anchor) > FARTHEST:
        raise ValueError
    return anchor + _within(word)


def _zoom(word: str, largest: float = LARGEST_ZOOM) -> float:
    value = _within(word, most=largest)
    if -1 < value < 1 / FARTHEST:
        raise ValueError
    return value if value > 0 else -1 / value


def _zooms(least: str, most: str) -> Pair:
    low, high = _zoom(least, _LARGEST_RANGE_ZOOM), _zoom(most, _LARGEST_RANGE_ZOOM)
    if low > high:
        raise ValueError
    return low, high


def _velocity(dx: str, dy: str) -> Pair:
    return _within(dx, -_FASTEST_TRACK, _FASTEST_TRACK), _within(dy, -_FASTEST_TRACK, _FASTEST_TRACK)


def _span(first: str, last: str, fade: str) -> tuple[int, int, int]:
    return _whole(first, 0), _whole(last, _whole(first, 0)), _whole(fade, 0)


def _axes(word: str) -> frozenset[str]:
    return _AXES if word == "ALL" else frozenset((word,))
