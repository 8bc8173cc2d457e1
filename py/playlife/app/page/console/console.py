"""The Python console. Code is sent to the worker only when the user runs it, and only from the editor."""

from collections import OrderedDict
from typing import Any

from playlife.app.messages.console import (
    RunScript,
    ScriptEnded,
    ScriptFile,
    ScriptOutput,
    ScriptPicture,
)
from playlife.app.page.console.examples import EXAMPLES
from playlife.app.page.console.live_canvas import LiveCanvas
from playlife.app.page.console.pane import shared_pane
from playlife.app.page.editor.code_editor import CodeEditor
from playlife.app.page.shell import downloads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, on_click, ours, text

_MOST_ENTRIES = 200


class Console:
    """The console's editor, input history and output log."""

    def __init__(self, worker: Connection) -> None:
        self._pane, self._log = shared_pane(worker), by_id("console-log")
        self._editor = CodeEditor("console", _examples(), self._run)
        self._editor.field.keys.update(
            {"Enter": self._enter, "ArrowUp": lambda: self._arrow(-1), "ArrowDown": lambda: self._arrow(1)}
        )
        self._pane.add("console", self._editor, self._stopped)
        self._history: list[str] = []
        self._place = 0  # An index into the history. One past its end stands for the text being typed.
        self._typed = ""
        self._printed: Any = None
        self._echo: Any = None
        on_click("console-earlier", lambda: self._recall(-1))
        on_click("console-later", lambda: self._recall(1))
        LiveCanvas(worker)
        worker.on(ScriptOutput, self._print)
        worker.on(ScriptPicture, self._draw)
        worker.on(ScriptFile, self._offer)
        worker.on(ScriptEnded, self._ended)

    def show(self) -> None:
        self._pane.show("console")

    def _run(self, code: str) -> None:
        code, seconds = code.rstrip(), int(by_id("console-limit").value)
        if not code or not self._pane.start("console", RunScript(code=code, seconds=seconds)):
            return
        if self._history[-1:] != [code]:
            self._history.append(code)
        self._place = len(self._history)
        self._editor.clear_error()
        first, _, others = code.strip().partition("\n")
        self._echo = self._add("pre", "code", first + " …" if others else first)
        self._printed = None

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
            if self._history[-1:] == [self._editor.code.rstrip()]:
                self._editor.mark_error(_line_of(message.error), "")
        if message.advice:
            self._add("p", "note", text(message.advice))
        if message.late:
            self._add("p", "note", text("Stopped at the time limit. The board is as it was before this run."))
        elif message.error:
            self._add("p", "note", text("The board is as it was before this run."))
        if self._printed and self._log.lastElementChild.isSameNode(self._printed):
            self._log.scrollTop = self._echo.offsetTop  # Long output, such as help, is read from its start.
        self._pane.finish()

    def _stopped(self) -> None:
        self._add(
            "p", "note", text("Stopped. The board is as it was before this run, and your variables are gone.")
        )

    def _add(self, tag: str, kind: str, content: str) -> Any:
        entry = element(tag, kind, content)
        self._log.append(entry)
        if self._log.childElementCount > _MOST_ENTRIES:
            self._log.firstElementChild.remove()
        self._log.scrollTop = self._log.scrollHeight
        return entry

    def _recall(self, direction: int) -> None:
        place, code = self._place + direction, self._editor.code
        if place == len(self._history) - 1 and direction < 0 and self._history[-1:] == [code.rstrip()]:
            place -= 1  # The editor still holds what ran last.
        if 0 <= place <= len(self._history):
            if self._place == len(self._history):
                self._typed = code
            self._place = place
            self._editor.show(self._history[place] if place < len(self._history) else self._typed)
            self._editor.field.select(whole=False)

    def _arrow(self, direction: int) -> bool:
        """On a single line the arrow keys recall input. In longer code they move the caret."""
        single = "\n" not in self._editor.code
        if single:
            self._recall(direction)
        return single

    def _enter(self) -> bool:
        """Run a single line that is complete. Otherwise Enter breaks the line."""
        code = self._editor.code.strip()
        unfinished = not code or code.startswith(("#", "@")) or code.endswith((":", "(", "[", "{", ",", "\\"))
        if unfinished or "\n" in self._editor.code:
            return False
        self._editor.run()
        self._editor.field.select(whole=True)  # So that typing replaces the line.
        return True


def _examples() -> dict[str, tuple[str, str]]:
    titles = (
        ("watch", text("Watch the population")),
        ("array", text("Draw from an array")),
        ("random", text("Add random cells")),
        ("soups", text("Search 1,000 soups for the longest-lived")),
        ("census", text("Count what is left")),
        ("gate", text("Build a NOT gate")),
    )
    return OrderedDict([(slug, (title, ours(EXAMPLES[slug]))) for slug, title in titles])


def _line_of(traceback: str) -> int:
    """The innermost line of the latest input that a traceback names, or 0."""
    frames = [line.split(", ") for line in traceback.split("\n") if line.startswith('  File "<input ')]
    lines = [frame[1] for frame in frames if frame[0] == frames[0][0]]
    return int(lines[-1].split(" ")[1]) if lines else 0
