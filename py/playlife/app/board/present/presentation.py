"""Follows the board's comments: keeps their card up to date, and has their script played."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from playlife.app.board.channel import spelled
from playlife.app.board.document.origin import Origin
from playlife.app.board.parts import Parts
from playlife.app.messages import present as messages
from playlife.formats.records.boards import Record
from playlife.scripts import has_script

if TYPE_CHECKING:
    from playlife.app.board.present.director import Director

_LONGEST_ABOUT = 10_000  # Characters. The rest is in the pattern's details.


class Chapter(NamedTuple):
    """A board that is one step of a tour through several."""

    step: int
    steps: int
    open: Callable[[int], None]
    end: Callable[[], None]


class Presentation:
    """A frame task. It catches up after each message too, so that a script rules a run from its first frame."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._document = parts, parts.document
        self.chapters: WeakKeyDictionary[Origin, Chapter] = WeakKeyDictionary()
        self._director: Director | None = None
        self._origin, self._comments = self._document.origin, self._document.comments
        self._opened: Record | None = None
        self._boards = 0
        self._card: messages.Card | None = None
        parts.frame_tasks.append(self)
        parts.after_each_message.append(self._catch_up)
        parts.opener.listeners.append(self._hear_opening)
        parts.transport.on_reset.append(lambda: self._director.restart() if self._director else None)
        channel = parts.channel
        channel.on(messages.GoToStep, lambda sent: self._go_to(sent.step))
        channel.on(messages.TurnStep, lambda sent: self._go_to(self._step + sent.change))
        channel.on(messages.CloseCard, lambda _: self._end_chapters())
        channel.report(messages.CARD, lambda: None if parts.modes.replacement else self._card)
        channel.report(messages.CAPTION, lambda: self._director.caption if self._director else "")
        channel.report(messages.STEP, lambda: self._step)
        channel.report(messages.LABELS, self._labels)
        channel.report(messages.OUTLINE, self._outline)

    @property
    def pending(self) -> bool:
        return self._director is not None and self._director.pending

    def tick(self) -> None:
        self._catch_up(self._parts.clock.now)

    def set_editing(self, editing: bool) -> None:
        if editing:
            self._parts.playback.pause()
        if self._director:
            self._director.set_editing(editing)

    @property
    def _editing(self) -> bool:
        return self._parts.modes.is_active("captions")

    def _hear_opening(self, record: Record, _origin: Origin) -> None:
        self._opened = record

    def _catch_up(self, now: float | None = None) -> None:
        document = self._document
        opened, self._opened = self._opened, None
        another_board = document.origin is not self._origin
        if another_board or document.comments != self._comments:
            self._origin, self._comments = document.origin, document.comments
            self._boards += 1
            self._read_comments(opened, another_board)
        if self._director:
            self._director.direct(now)

    def _read_comments(self, opened: Record | None, another_board: bool) -> None:
        before, self._director, self._card = self._director, None, None
        if before:
            before.retire()
        prose, remarks, steps, captioned = self._comments, [], 1, False
        if has_script(self._comments):
            from playlife.app.board.present.director import Director

            director = self._director = Director(self._parts, editing=self._editing)
            prose, remarks, steps = director.prose, director.remarks, len(director.steps)
            captioned = any(waypoint.caption for waypoint in director.script.waypoints)
            if opened:
                director.open(opened)
            elif not another_board:
                director.take_over(before)
            if remarks and (opened or not (another_board or director.editing)):
                self._parts.channel.notices(remarks)
        about = "\n".join(prose[:_LONGEST_ABOUT]).strip()
        if about or remarks or captioned or steps > 1:
            chapter = self.chapters.get(self._origin)
            self._card = messages.Card(
                board=self._boards,
                about=about if len(about) <= _LONGEST_ABOUT else about[:_LONGEST_ABOUT] + "…",
                author=self._document.author,
                remarks=[{"template": each.template, "values": spelled(each.values)} for each in remarks],
                steps=chapter.steps if chapter else steps,
            )

    @property
    def _step(self) -> int:
        if chapter := self.chapters.get(self._origin):
            return chapter.step
        return self._director.step if self._director else 0

    def _go_to(self, step: int) -> None:
        if chapter := self.chapters.get(self._origin):
            if 0 <= step < chapter.steps:
                chapter.open(step)
        elif self._director and 0 <= step < len(self._director.steps):
            self._director.go_to(step)

    def _end_chapters(self) -> None:
        if chapter := self.chapters.get(self._origin):
            chapter.end()

    def _labels(self) -> list[messages.PlacedLabel]:
        return self._director.labels() if self._director and not self._parts.modes.replacement else []

    def _outline(self) -> messages.Outline | None:
        if not self._editing:
            return None
        blank = messages.Outline(caption="", steps=[], autoplay=False, loop="")
        return self._director.outline if self._director else blank
