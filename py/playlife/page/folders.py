"""Several files at once: finding those in dropped folders, and telling rules from what there is to open."""

import js
import jsffi

from playlife import messages
from playlife.messages import collections
from playlife.page import collection, uploads
from playlife.page.connection import Connection
from playlife.page.dom import show_error, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_FILES = 20_000


class Walk:
    """Takes the files under the entries of a drop. Their contents stay unread."""

    def __init__(self, worker: Connection, entries: "list[Any]") -> None:
        self._worker, self._entries = worker, entries
        self._files: dict[str, Any] = {}
        self._entry: Any = None
        self._reader: Any = None
        self._on_file, self._on_entries, self._on_failure = map(
            jsffi.create_proxy, (self._take_file, self._take_entries, self._fail)
        )
        self._next()

    def _next(self) -> None:
        if not self._entries or len(self._files) > MOST_FILES:
            take(self._worker, self._files)
            return
        self._entry = self._entries.pop()
        if self._entry.isFile:
            self._entry.file(self._on_file, self._on_failure)
        else:
            self._reader = self._entry.createReader()
            self._reader.readEntries(self._on_entries, self._on_failure)

    def _take_file(self, file: "Any") -> None:
        self._files[self._entry.fullPath.lstrip("/")] = file
        self._next()

    def _take_entries(self, entries: "Any") -> None:
        if entries.length:  # A folder is listed in instalments, of which the last is empty.
            self._entries += [entry for entry in entries if not _is_hidden(entry.name)]
            self._reader.readEntries(self._on_entries, self._on_failure)
        else:
            self._next()

    def _fail(self, problem: "Any") -> None:
        show_error(text("{name} could not be read: {reason}", name=self._entry.name, reason=problem.message))


def take(worker: Connection, files: "dict[str, Any]") -> None:
    """Add the rules among files, given by path. Then open the one pattern, or list them all."""
    if len(files) > MOST_FILES:
        show_error(text("A collection holds at most {limit} files. Open a smaller folder.", limit=MOST_FILES))
        return
    files = {path: file for path, file in files.items() if not any(map(_is_hidden, path.split("/")[1:]))}
    rules = [files.pop(path) for path in sorted(files) if path.lower().endswith((".rule", ".rule.txt"))]
    patterns = [path for path in files if collections.may_be_pattern(path)]

    def add_rules(content: object) -> None:
        worker.send(collections.ADD_RULES, content, sizes=[rule.size for rule in rules])
        open_patterns()

    def open_patterns() -> None:
        if len(patterns) > 1:
            show_error("")
            worker.send(collections.CLOSE_COLLECTION)
            collection.show(worker, files)
        elif patterns:
            file = files[patterns[0]]
            uploads.read(file, lambda data: worker.send(messages.OPEN_FILE, data, name=file.name), show_error)

    if rules:
        together = js.Array.new()
        for rule in rules:
            together.push(rule)
        uploads.read(
            js.File.new(together, rules[0].name if len(rules) == 1 else "*.rule"), add_rules, show_error
        )
    elif patterns:
        open_patterns()
    else:
        show_error(text("There is no pattern or rule among these files."))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
