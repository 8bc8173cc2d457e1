"""Opening code in the right editor. The editor itself, in code_editor.py, loads on demand."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from playlife.app.messages.editor import CodeRead, ReadCode
from playlife.app.messages.storage import Tab
from playlife.app.page.shell import uploads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import show_error
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.editor.drafts import Draft

tab = ""
"""This tab's id, which marks the drafts that it may change."""
_worker: Connection
_shows: dict[str, Callable[[], object]] = {}
_editors: "dict[str, Callable[[Draft], object]]" = {}
_waiting: "dict[str, Draft]" = {}  # Opened before the editor of that kind was made.


def wire(worker: Connection) -> None:
    global _worker
    _worker = worker

    @lazy("playlife.app.page.editor.drafts")
    def keeper() -> "Callable[[str, str, str], Draft]":
        from playlife.app.page.editor.drafts import from_file

        return from_file

    def opened(sent: CodeRead) -> None:
        show_error("")
        keeper.use(lambda keep: open_draft(keep(sent.kind, sent.name, sent.code)))

    worker.on_send((Tab,), _note_tab)
    worker.on(CodeRead, opened)


def _note_tab(sent: Tab) -> None:
    global tab
    tab = sent.tab


def on_open(kind: str, show: Callable[[], object]) -> None:
    """Say how to bring a kind's editor on screen. Call it while the page is wired.

    `show()` is called when code of this kind is opened from Mine or from a file. It must make the kind's
    `CodeEditor`, now or later, if there is none yet. The editor takes the code by itself, and does not run it.
    """
    _shows[kind] = show


def open_file(file: Any, kind: str = "") -> None:
    """Open a Python file in the editor of this kind, or else in the one that its code suits."""
    uploads.read(file, lambda data: _worker.send(ReadCode(name=file.name, data=data, kind=kind)), show_error)


def open_draft(draft: "Draft") -> None:
    if draft.kind in _editors:
        _editors[draft.kind](draft)
    else:
        _waiting[draft.kind] = draft
    _shows[draft.kind]()


def register(kind: str, take: "Callable[[Draft], object]") -> "Draft | None":
    """Have `take(draft)` called for code that is opened from now on. Returns the draft that waits, if any."""
    _editors[kind] = take
    return _waiting.pop(kind, None)
