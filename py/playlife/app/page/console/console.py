"""The Python console. Code is sent to the worker only when the user runs it, and only from the text field."""

from typing import Any

import js

from playlife.app.messages.console import (
    Rescue,
    RunScript,
    ScriptEnded,
    ScriptFile,
    ScriptOutput,
    ScriptPicture,
    ScriptStarted,
)
from playlife.app.page.console.drafts import Drafts
from playlife.app.page.console.examples import EXAMPLES
from playlife.app.page.console.live_canvas import LiveCanvas
from playlife.app.page.shell import downloads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, on_click, ours, text

_MOST_ENTRIES = 200


class Console:
    """The console's editor, input history and output log."""

    def __init__(self, worker: Connection, tab: str) -> None:
        self._worker, self._drafts = worker, Drafts(tab)
        self._unstored = False  # Whether storage refused the last write.
        self._field, self._log = by_id("console-code"), by_id("console-log")
        self._history: list[str] = []
        self._place = 0  # An index into the history. One past its end stands for the text being typed.
        self._typed = ""
        self._running = False
        self._rescue: Any = None
        self._printed: Any = None
        self._echo: Any = None
        on_click("console-close", self._close)
        on_click("console-enlarge", self._enlarge)
        on_click("console-run", self._run)
        on_click("console-earlier", lambda: self._recall(-1))
        on_click("console-later", lambda: self._recall(1))
        on_click("console-stop", worker.restart)
        listen(by_id("console-examples"), "change", self._fill)
        listen(by_id("console-drafts"), "click", self._open_draft)
        listen(self._field, "input", lambda _: self._keep())
        listen(self._field, "keydown", self._press)
        listen(by_id("console"), "keydown", self._keep_keys)
        worker.on(ScriptStarted, self._started)
        LiveCanvas(worker)
        worker.on(ScriptOutput, self._print)
        worker.on(ScriptPicture, self._draw)
        worker.on(ScriptFile, self._offer)
        worker.on(ScriptEnded, self._ended)
        worker.on_restart(self._restarted)
        self._set_running(False)
        self._field.value = self._drafts.resume()
        self._before = self._field.value  # What the field held before the latest keystroke.

    def show(self) -> None:
        self._drafts.read()
        self._list_drafts()
        by_id("console").hidden = False
        self._field.focus()

    def _close(self) -> None:
        by_id("console").hidden = True
        by_id("more").focus()

    def _enlarge(self) -> None:
        large = by_id("console").classList.toggle("large")
        by_id("console-enlarge").setAttribute("aria-pressed", "true" if large else "false")

    def _run(self) -> None:
        code = self._field.value.rstrip()
        if self._running or not code:
            return
        if self._history[-1:] != [code]:
            self._history.append(code)
        self._place = len(self._history)
        by_id("console-examples").value = ""  # So that the same one can be chosen again.
        first, _, others = code.strip().partition("\n")
        self._echo = self._add("pre", "code", first + " …" if others else first)
        self._set_running(True)
        self._worker.send(RunScript(code=code, seconds=int(by_id("console-limit").value)))

    def _started(self, message: ScriptStarted) -> None:
        self._rescue = message.data
        by_id("console-stop").disabled = False

    def _print(self, message: ScriptOutput) -> None:
        self._printed = self._printed or self._add("pre", "printed", "")
        self._printed.append(message.text)
        self._log.scrollTop = self._log.scrollHeight

    def _draw(self, message: ScriptPicture) -> None:
        picture = self._add("img", "picture", "")
        picture.alt = text("A picture of the pattern")
        picture.width, picture.height, picture.src = message.width, message.height, message.address
        self._log.scrollTop = self._log.scrollHeight

    def _offer(self, message: ScriptFile) -> None:
        button = self._add("button", "button outlined", text("Download {name}", name=message.name))
        listen(button, "click", lambda _: downloads.download(message.name, message.data))

    def _ended(self, message: ScriptEnded) -> None:
        if message.cut:
            self._add("p", "note", text("The rest of the output is left out."))
        if message.error:
            self._add("pre", "problem", message.error)
        if message.advice:
            self._add("p", "note", text(message.advice))
        if message.late:
            self._add("p", "note", text("Stopped at the time limit. The board is as it was before this run."))
        elif message.error:
            self._add("p", "note", text("The board is as it was before this run."))
        if self._printed and self._log.lastElementChild.isSameNode(self._printed):
            self._log.scrollTop = self._echo.offsetTop  # Long output, such as help, is read from its start.
        self._set_running(False)

    def _restarted(self) -> None:
        if self._rescue:
            self._worker.send(Rescue(data=self._rescue))
        if self._running:
            note = text("Stopped. The board is as it was before this run, and your variables are gone.")
            self._add("p", "note", note)
        self._set_running(False)

    def _set_running(self, running: bool) -> None:
        self._running, self._rescue, self._printed = running, None, None
        if by_id("console-stop").matches(":focus"):
            by_id("console-run").focus()
        # Use aria-disabled, because a disabled button would lose the focus.
        by_id("console-run").setAttribute("aria-disabled", "true" if running else "false")
        by_id("console-stop").disabled = True
        by_id("console-busy").hidden = not running

    def _add(self, tag: str, kind: str, content: str) -> Any:
        entry = element(tag, kind, content)
        self._log.append(entry)
        if self._log.childElementCount > _MOST_ENTRIES:
            self._log.firstElementChild.remove()
        self._log.scrollTop = self._log.scrollHeight
        return entry

    def _fill(self, event: Any) -> None:
        if event.target.value:
            self._drafts.close()
            self._put(ours(EXAMPLES[event.target.value]))
            self._place = len(self._history)

    def _open_draft(self, event: Any) -> None:
        if key := event.target.getAttribute("data-key"):
            self._put(self._drafts.open(key))
            self._place = len(self._history)
            by_id("console-examples").value = ""
            by_id("console-run").focus()
            """The clicked button is gone. Focusing the field instead would open a phone's keyboard."""

    def _put(self, code: str) -> None:
        self._field.value = self._before = code
        self._list_drafts()

    def _keep(self) -> None:
        """Store the field's text as a draft.

        Editing recalled input starts a new draft, unless the current one is a single line that has already
        been run.
        """
        draft = self._drafts.code
        if self._before != draft and ("\n" in draft or draft.rstrip() not in self._history):
            self._drafts.close()
        self._before = self._field.value
        refused = not self._drafts.write(self._field.value)
        if refused and not self._unstored:
            self._add("p", "note", text("This browser is not keeping your code. Copy it before you leave."))
        self._unstored = refused
        by_id("console-examples").value = ""
        self._list_drafts()

    def _list_drafts(self) -> None:
        buttons = [
            element("button", "button outlined", code.strip().split("\n")[0], data_key=key, title=code[:500])
            for key, code in self._drafts.others(self._field.value)
        ]
        by_id("console-drafts").replaceChildren(*buttons)
        by_id("console-yours").hidden = not buttons

    def _recall(self, direction: int) -> None:
        place = self._place + direction
        if (
            place == len(self._history) - 1
            and direction < 0
            and self._history[-1:] == [self._field.value.rstrip()]
        ):
            place -= 1  # The field still holds what ran last.
        if 0 <= place <= len(self._history):
            if self._place == len(self._history):
                self._typed = self._field.value
            self._place = place
            self._put(self._history[place] if place < len(self._history) else self._typed)

    def _press(self, event: Any) -> None:
        code, key = self._field.value, event.key
        # Slice in JavaScript, because the caret's position is in UTF-16 units.
        before = js.String.prototype.slice.call(code, 0, self._field.selectionStart)
        if key == "Enter":
            whole = "\n" not in code and not code.rstrip().endswith((":", "(", "[", "{", ",", "\\"))
            if event.ctrlKey or event.metaKey or (whole and not event.shiftKey):
                self._run()
                if whole:
                    self._field.select()  # So that typing replaces the line.
            else:
                self._break_line(before.split("\n")[-1])
        elif key == "ArrowUp" and not event.shiftKey and "\n" not in before:
            self._recall(-1)
        elif key == "ArrowDown" and not event.shiftKey and "\n" not in code[len(before) :]:
            self._recall(1)
        else:
            return
        event.preventDefault()

    def _break_line(self, line: str) -> None:
        indent = len(line) - len(line.lstrip(" ")) + (4 if line.rstrip().endswith(":") else 0)
        # Unlike setting the value, this keeps the field's own undo and scrolls to the caret.
        js.document.execCommand("insertText", False, "\n" + " " * indent)

    def _keep_keys(self, event: Any) -> None:
        """Close on Esc, and keep keys pressed in the log from triggering the board's shortcuts."""
        if event.key == "Escape":
            event.preventDefault()
            self._close()
        elif event.target.id == "console-log":
            event.stopPropagation()
