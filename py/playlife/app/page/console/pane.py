"""The pane beside the board, which shows either the console or Your own rule, and stops the code of both."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.console import Rescue, ScriptStarted
from playlife.app.messages.protocol import Command
from playlife.app.page import modes
from playlife.app.page.editor.code_editor import CodeEditor
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_within, listen, on_click, set_flag


class CodePane:
    """Shows one kind of editor at a time, and lets one piece of code run at a time.

    Stop restarts the worker, and gives the new one the board as it was before the run.
    """

    def __init__(self, worker: Connection) -> None:
        self._worker, self._root = worker, by_id("console")
        self._editors: dict[str, CodeEditor] = {}
        self._on_stop: dict[str, Callable[[], object]] = {}
        self._showing = self._running = ""  # Each is a kind of code, or "".
        self._rescue: Any = None
        self._in_challenge = self._hid_panel = False
        on_click("console-close", self._close)
        on_click("console-enlarge", self._enlarge)
        on_click("console-stop", worker.restart)
        listen(self._root, "keydown", self._keep_keys)
        worker.on(ScriptStarted, self._started)
        worker.on_restart(self._restarted)

    def add(self, kind: str, editor: CodeEditor, on_stop: Callable[[], object]) -> None:
        self._editors[kind], self._on_stop[kind] = editor, on_stop
        editor.root.setAttribute("data-pane", kind)
        editor.root.hidden = True
        by_id("console-actions").before(editor.root)
        self._set_running(self._running)

    def show(self, kind: str) -> None:
        self._hid_panel = panel.hide() or self._hid_panel
        for part in self._root.querySelectorAll("[data-pane]"):
            part.hidden = part.getAttribute("data-pane") != kind
        self._showing, self._root.hidden = kind, False
        self._editors[kind].field.focus()

    def start(self, kind: str, command: Command) -> bool:
        """Send the command, unless code is running already. Returns whether it was sent."""
        if self._running:
            return False
        self._set_running(kind)
        self._worker.send(command)
        return True

    def finish(self) -> None:
        self._rescue = None
        self._set_running("")

    def _started(self, message: ScriptStarted) -> None:
        self._rescue, self._in_challenge = message.data, modes.is_active(self._worker, "challenge")
        by_id("console-stop").disabled = False

    def _restarted(self) -> None:
        # A challenge comes back from its address and its stored answer, with the user's own board behind it.
        if self._rescue and not self._in_challenge:
            self._worker.send(Rescue(data=self._rescue))
        if self._running:
            self._on_stop[self._running]()
        self.finish()

    def _set_running(self, kind: str) -> None:
        self._running = kind
        if by_id("console-stop").matches(":focus"):
            self._editors[self._showing].run_button.focus()
        for editor in self._editors.values():
            # Use aria-disabled, because a disabled button would lose the focus.
            set_flag(editor.run_button, "aria-disabled", bool(kind))
        by_id("console-stop").disabled = not self._rescue
        by_id("console-busy").hidden = not kind

    def _close(self) -> None:
        self._root.hidden = True
        if self._hid_panel:
            panel.unhide()
        self._hid_panel = False
        by_id("more").focus()

    def _enlarge(self) -> None:
        set_flag(by_id("console-enlarge"), "aria-pressed", self._root.classList.toggle("large"))

    def _keep_keys(self, event: Any) -> None:
        """Close on Esc, and keep keys pressed in the output from triggering the board's shortcuts."""
        if event.key == "Escape" and not event.defaultPrevented:
            event.preventDefault()
            self._close()
        elif is_within(event, "#console-log, #own-rule"):
            event.stopPropagation()


_panes: list[CodePane] = []


def shared_pane(worker: Connection) -> CodePane:
    if not _panes:
        _panes.append(CodePane(worker))
    return _panes[0]
