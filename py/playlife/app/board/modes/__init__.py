"""The one owner of the board's modes: Why?, the captions editor, Present, a lab, a challenge and the tour."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Change, Document
from playlife.app.board.modes.mode import BoardReplacement, Layer, Mode
from playlife.app.messages.modes import MODES, EnterMode, LeaveMode, Switchable
from playlife.app.messages.protocol import BoardCommand, Command
from playlife.app.messages.tools import Paste, SelectAll, Stamp, Tool

if TYPE_CHECKING:
    from playlife.app.board.document.edit_limit import EditLimit

_NEED_THE_TOOLS = (Tool, Paste, Stamp, SelectAll)


class Modes:
    """Keeps the stack of active modes, reports it to the page, and applies what each mode declares."""

    def __init__(self, channel: Channel, document: Document) -> None:
        self._document, self._opened_board = document, document.opened_board
        self._active: list[Mode] = []
        self._offered: dict[Switchable, Callable[[], Mode]] = {}
        document.listeners.append(self._document_changed)
        channel.on(EnterMode, self._enter_by_name)
        channel.on(LeaveMode, lambda sent: self.leave(sent.mode))
        channel.report(MODES, lambda: [mode.name for mode in self._active])

    def offer(self, name: Switchable, make: Callable[[], Mode]) -> None:
        """Let the page enter a mode by name. `make` is called each time, so it can import the mode late."""
        self._offered[name] = make

    def is_active(self, name: str) -> bool:
        return any(mode.name == name for mode in self._active)

    def enter(self, mode: Mode) -> None:
        """Put a mode on top, and leave those that cannot stay under it.

        An active mode of the same name is replaced without being told, so one lab can follow another.
        """
        self._set([each for each in self._active if each.name != mode.name])
        self._leave_all(lambda each: not each.stays_under(mode))
        self._set([*self._active, mode])
        mode.on_enter()

    def resume(self, mode: Mode) -> None:
        """Put a mode under the active ones, which all stay. For a mode that comes back with its board."""
        if not self.is_active(mode.name):
            self._set([mode, *self._active])
            mode.on_enter()

    def leave(self, name: str) -> None:
        """Does nothing if that mode is not active."""
        self._leave_all(lambda mode: mode.name == name)

    def set_edit_limit(self, mode: Mode, limit: "EditLimit") -> None:
        """Change the limit of a mode that is active."""
        mode.edit_limit = limit
        self._set(self._active)

    def show_board(self) -> None:
        """Leave any mode that is shown in place of the board."""
        self._leave_all(lambda mode: mode.replacement is not None)

    def admit(self, message: Command) -> bool:
        """Leave the modes that a message ends, and return whether the message should be handled."""
        if isinstance(message, _NEED_THE_TOOLS):
            self._leave_all(lambda mode: mode.takes_presses)
        if self.replacement and isinstance(message, BoardCommand):
            return False
        return not any(mode.intercept(message) for mode in reversed(self._active))

    @property
    def layers(self) -> list[Layer]:
        return [mode.layer for mode in self._active if mode.layer]

    @property
    def taking_presses(self) -> Mode | None:
        """The mode that gets presses instead of the tools, if any."""
        return next((mode for mode in reversed(self._active) if mode.takes_presses), None)

    @property
    def replacement(self) -> BoardReplacement | None:
        return next((mode.replacement for mode in self._active if mode.replacement), None)

    def _enter_by_name(self, sent: EnterMode) -> None:
        if sent.toggle and self.is_active(sent.mode):
            self.leave(sent.mode)
        else:
            self.enter(self._offered[sent.mode]())

    def _document_changed(self, change: Change) -> None:
        self.show_board()
        if change != "replaced":
            return
        another_board = self._document.opened_board is not self._opened_board
        self._opened_board = self._document.opened_board

        def beyond_limit(mode: Mode) -> bool:
            # Undo can go back to before the mode began, where the cells may be beyond its limit.
            limit = mode.edit_limit
            return limit is not None and (another_board or not limit.allows(self._document.timeline()))

        self._leave_all(beyond_limit)

    def _leave_all(self, ends: Callable[[Mode], bool]) -> None:
        for mode in [each for each in reversed(self._active) if ends(each)]:
            self._set([each for each in self._active if each is not mode])
            mode.on_leave()

    def _set(self, active: list[Mode]) -> None:
        self._active = active
        self._document.edit_limits = [mode.edit_limit for mode in active if mode.edit_limit]
