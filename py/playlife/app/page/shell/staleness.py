"""Marks a result as out of date when its form, the selection or the board differs from what was asked."""

from collections.abc import Callable

from playlife.app.page.shell.dom import by_id, set_flag, text


class Staleness:
    """Sets `data-stale` on the element `result`, and gives the reason in the element `note`."""

    def __init__(self, result: str, note: str) -> None:
        self._result, self._note = by_id(result), by_id(note)
        self._read_form: Callable[[], object] = lambda: None
        self._asked: object = None
        self._board_changed = False

    @property
    def form_changed(self) -> bool:
        return self._read_form() != self._asked

    def ask(self, read_form: Callable[[], object]) -> None:
        """Remember the form's values now. `read_form` returns those that affect the result."""
        self._read_form, self._asked = read_form, read_form()
        self.refresh()

    def set_board_changed(self, changed: bool) -> None:
        """Pass on the worker's report of whether the board or the selection has changed."""
        self._board_changed = changed
        self.refresh()

    def refresh(self) -> None:
        """Call this after any input to the form."""
        reason = ""
        if self.form_changed:
            reason = text("Out of date: the settings have changed since.")
        elif self._board_changed:
            reason = text("Out of date: the board or the selection has changed since.")
        self._note.textContent, self._note.hidden = reason, not reason
        set_flag(self._result, "data-stale", bool(reason))
