"""Shows the board's comments on a card, and plays their script."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.messages import present as messages
from playlife.formats.records.boards import Record
from playlife.scripts import has_script

if TYPE_CHECKING:
    from playlife.app.board.present.script_player import ScriptPlayer

_LONGEST_ABOUT = 10_000  # Characters. The rest is in the pattern's details.


class TourStop(NamedTuple):
    """A board's place in a tour through several boards, and how to move through that tour."""

    step: int
    steps: int
    open: Callable[[int], None]
    end: Callable[[], None]


class Presentation:
    """A frame task that keeps the card and the script in step with the comments.

    It also runs after each message, so that a script applies from a run's first frame.
    """

    def __init__(self, context: BoardContext) -> None:
        self._context, self._document = context, context.document
        self.tour_stops: WeakKeyDictionary[OpenedBoard, TourStop] = WeakKeyDictionary()
        self._player: ScriptPlayer | None = None
        self._opened_board, self._comments = self._document.opened_board, self._document.comments
        self._opened: Record | None = None
        self._boards = 0
        self._card: messages.Card | None = None
        context.frame_tasks.append(self)
        context.after_each_message.append(self._catch_up)
        context.opener.listeners.append(self._note_opening)
        context.transport.on_reset.append(lambda: self._player.restart() if self._player else None)
        channel = context.channel
        channel.on(messages.GoToStep, lambda sent: self._go_to(sent.step))
        channel.on(messages.TurnStep, lambda sent: self._go_to(self._step + sent.change))
        channel.on(messages.CloseCard, lambda _: self._end_tour())
        channel.report(messages.CARD, lambda: None if context.modes.replacement else self._card)
        channel.report(messages.CAPTION, lambda: self._player.caption if self._player else "")
        channel.report(messages.STEP, lambda: self._step)
        channel.report(messages.LABELS, self._labels)
        channel.report(messages.OUTLINE, self._outline)

    @property
    def pending(self) -> bool:
        return self._player is not None and self._player.pending

    def tick(self) -> None:
        self._catch_up(self._context.clock.now)

    def glide_to_script(self) -> None:
        """Move the view smoothly from where it is to where the script's camera is."""
        if self._player:
            self._player.take_over(None)

    def set_editing(self, editing: bool) -> None:
        if editing:
            self._context.playback.pause()
        if self._player:
            self._player.set_editing(editing)

    @property
    def _editing(self) -> bool:
        return self._context.modes.is_active("captions")

    def _note_opening(self, record: Record, _opened_board: OpenedBoard) -> None:
        self._opened = record

    def _catch_up(self, now: float | None = None) -> None:
        document = self._document
        opened, self._opened = self._opened, None
        another_board = document.opened_board is not self._opened_board
        if another_board or document.comments != self._comments:
            self._opened_board, self._comments = document.opened_board, document.comments
            self._boards += 1
            self._read_comments(opened, another_board)
        if self._player:
            self._player.update(now)

    def _read_comments(self, opened: Record | None, another_board: bool) -> None:
        before, self._player, self._card = self._player, None, None
        if before:
            before.stop()
        prose, remarks, steps, captioned = self._comments, [], 1, False
        if has_script(self._comments):
            from playlife.app.board.present.script_player import ScriptPlayer

            player = self._player = ScriptPlayer(self._context, editing=self._editing)
            prose, remarks, steps = player.prose, player.remarks, len(player.steps)
            captioned = any(waypoint.caption for waypoint in player.script.waypoints)
            if opened:
                player.open(opened)
            elif not another_board:
                player.take_over(before)
            if remarks and (opened or not (another_board or player.editing)):
                self._context.channel.notices(remarks)
        about = "\n".join(prose[:_LONGEST_ABOUT]).strip()
        if about or remarks or captioned or steps > 1:
            stop = self.tour_stops.get(self._opened_board)
            self._card = messages.Card(
                board=self._boards,
                about=about if len(about) <= _LONGEST_ABOUT else about[:_LONGEST_ABOUT] + "…",
                author=self._document.author,
                remarks=[{"template": each.template, "values": spelled(each.values)} for each in remarks],
                steps=stop.steps if stop else steps,
            )

    @property
    def _step(self) -> int:
        if stop := self.tour_stops.get(self._opened_board):
            return stop.step
        return self._player.step if self._player else 0

    def _go_to(self, step: int) -> None:
        if stop := self.tour_stops.get(self._opened_board):
            if 0 <= step < stop.steps:
                stop.open(step)
        elif self._player and 0 <= step < len(self._player.steps):
            self._player.go_to(step)

    def _end_tour(self) -> None:
        if stop := self.tour_stops.get(self._opened_board):
            stop.end()

    def _labels(self) -> list[messages.PlacedLabel]:
        return self._player.labels() if self._player and not self._context.modes.replacement else []

    def _outline(self) -> messages.Outline | None:
        if not self._editing:
            return None
        blank = messages.Outline(caption="", steps=[], autoplay=False, loop="")
        return self._player.outline if self._player else blank
