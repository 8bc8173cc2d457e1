"""Lends the canvas and the transport bar to a lab. The user's board waits underneath, untouched."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType

import numpy as np

from playlife import messages
from playlife.board.channel import Message
from playlife.board.labs.easel import Easel
from playlife.board.labs.exhibit import Exhibit, Settings, Touch
from playlife.board.labs.visit import Visit
from playlife.board.painter import Pixels
from playlife.board.parts import Parts
from playlife.board.theme import Theme
from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.formats.lab_links import write_lab_link
from playlife.messages import inspecting, labs, learning, time_travel, tools
from playlife.quadtree import Rect

# These would move or change a board that cannot be seen.
_IGNORED = (
    messages.CLEAR,
    messages.UNDO,
    messages.GO_TO,
    messages.PAN,
    messages.ZOOM,
    messages.FIT,
    time_travel.REDO,
    time_travel.SCRUB,
    time_travel.STEP_BACK,
    inspecting.NAME_AT,
)
# These are about the board, so they bring it back.
_LEAVING = (inspecting.EXAMINE, learning.WHY, tools.PASTE, tools.STAMP)


class Showroom:
    def __init__(self, parts: Parts, reduced_motion: Callable[[], bool]) -> None:
        self._parts, self._reduced_motion = parts, reduced_motion
        self._visit: Visit | None = None
        self._latest: dict[str, Visit] = {}
        self._easel: Easel | None = None
        self._pointer: int | None = None
        parts.document.listeners.append(lambda _: self.leave())

    def open(self, lab: str) -> None:
        """From the list. A lab that was open before comes back as it was left, paused."""
        if visit := self._latest.get(lab):
            self._show(visit, resumed=True)
            visit.resume()
        else:
            self.enter(lab, {}, inviting=True)

    def enter(self, lab: str, settings: Settings, inviting: bool = False) -> None:
        if lab not in labs.NAMES or lab in labs.ON_THE_BOARD:
            raise PatternError("This version of Play Life has no lab called “{name}”.", name=excerpt(lab))
        kind: type[Exhibit] = _module(lab).EXHIBIT
        visit = Visit(lab, self._parts.channel, self._reduced_motion)
        visit.begin(kind, settings)
        visit.speed = kind.SPEEDS.index(kind.SPEED)
        visit.running = inviting and kind.PLAYS_AT_ONCE and not visit.reduced_motion
        self._show(visit, resumed=False)
        visit.tell()

    def _show(self, visit: Visit, resumed: bool) -> None:
        self._visit = self._latest[visit.lab] = visit
        self._easel = None
        self._parts.playback.pause()
        self._parts.screen.cover = self
        self._divert(visit)
        speeds, seeded = visit.exhibit.SPEEDS, "seed" in visit.exhibit.DEFAULTS
        visit.send(labs.ENTERED, speeds=speeds, speed=visit.speed, seeded=seeded, resumed=resumed)

    def leave(self) -> None:
        if visit := self._visit:
            self._visit = self._easel = self._parts.screen.cover = None
            self._parts.channel.divert({}, {})
            visit.send(labs.LEFT)

    def receive(self, message: Message) -> None:
        kind, lab, visit = message["type"], message.get("lab"), self._visit
        if kind == labs.LEAVE_LAB:
            self.leave()
        elif kind == labs.LAB_ACTION and lab in labs.ON_THE_BOARD:
            host = Visit(lab, self._parts.channel, self._reduced_motion)
            _module(lab).receive(message["action"], message, host)
        elif not visit or visit.lab != lab:
            return  # It was on its way when the lab was left.
        elif kind == labs.LAB_SPEED:
            visit.speed = max(0, min(message["index"], len(visit.exhibit.SPEEDS) - 1))
        elif kind == labs.STOP_LAB_WORK:
            visit.stop_work()
        elif kind == labs.CHANGE_LAB:
            visit.change(**message["settings"])
            visit.tell()
        else:
            visit.revision += 1
            visit.exhibit.receive(message["action"], message)
            visit.tell()

    @property
    def pending(self) -> bool:
        return bool(self._visit and self._visit.pending)

    def tick(self, now: float) -> None:
        if self._visit:
            self._visit.tick(now)

    def scene(self) -> object:
        visit = self._visit
        return visit, visit and visit.revision, self._parts.viewport.open_area, self._reduced_motion()

    def paint(self, width: int, height: int, ratio: float, theme: Theme) -> Pixels:
        reusable = self._easel and self._easel.pixels.shape == (height, width)
        pixels = self._easel.pixels if self._easel and reusable else np.empty((height, width), np.uint32)
        pixels.fill(theme.packed("background"))
        area = self._parts.viewport.open_area.overlap(Rect(0, 0, width, height))
        if self._visit and area:
            self._easel = Easel(pixels, area, ratio, theme)
            self._visit.exhibit.paint(self._easel)
        return pixels.view(np.uint8).reshape(height, width, 4)

    def _divert(self, visit: Visit) -> None:
        channel = self._parts.channel

        def share(_message: Message) -> None:
            channel.send(messages.LINK, fragment=write_lab_link(visit.lab, visit.exhibit.settings))

        def leave_after(message: Message) -> None:
            channel.handler(message["type"])(message)
            if self._visit is visit:  # Or it was a link to another run.
                self.leave()

        handlers: dict[str, Callable[[Message], None]] = {
            **dict.fromkeys(_IGNORED, lambda _: None),
            **dict.fromkeys(_LEAVING, leave_after),
            messages.PLAY: lambda _: visit.play(),
            messages.PAUSE: lambda _: visit.pause(),
            messages.STEP: lambda _: visit.step(),
            messages.RESET: lambda _: visit.reset(),
            messages.RANDOM: lambda _: visit.reseed(),
            messages.POINTER: lambda message: self._point(visit, message),
            messages.SHARE: share,
        }
        fields: dict[str, Callable[[], object]] = {
            "generation": lambda: str(visit.exhibit.figures[0]),
            "population": lambda: str(visit.exhibit.figures[1]),
            "running": lambda: visit.running,
        }
        channel.divert(handlers, fields)

    def _point(self, visit: Visit, message: Message) -> None:
        """Only the latest pointer to go down counts, so that two fingers do not make one stroke."""
        phase, easel = message["phase"], self._easel
        if phase == "down" and not message["button"]:
            self._pointer = message["id"]
        if easel and phase != "hold" and message["id"] == self._pointer:
            if phase in ("up", "cancel"):
                self._pointer = None
            x, y = message["x"] * easel.ratio, message["y"] * easel.ratio
            visit.revision += 1
            visit.exhibit.touch(Touch(phase, easel.cell_at(x, y), x, y))


def _module(lab: str) -> ModuleType:
    return import_module(f"playlife.board.labs.{lab}")
