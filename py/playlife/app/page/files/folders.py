"""Opening several files at once, or a dropped folder."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.files import AddRules, CloseCollection, Listed, OpenFile, may_be_pattern
from playlife.app.page.files.collection import Collection
from playlife.app.page.shell import uploads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import show_error, text

MOST_FILES = 20_000


class Folders:
    """Sorts a set of files into rules and patterns. It adds the rules, and opens or lists the patterns."""

    def __init__(self, worker: Connection) -> None:
        self._worker, self._collection = worker, Collection(worker)

    def take_entries(self, entries: list[Any]) -> None:
        _FolderReader(entries, self.take)

    def show_zip(self, listed: Listed) -> None:
        files = dict.fromkeys(listed.paths)
        if listed.within:
            self._collection.unfold(listed.within, files)
        else:
            self._collection.start(files, listed.name)

    def take(self, files: dict[str, Any]) -> None:
        """Add the rules among files, given by path. Then open the one pattern, or list them all."""
        if len(files) > MOST_FILES:
            show_error(
                text("A collection holds at most {limit} files. Open a smaller folder.", limit=MOST_FILES)
            )
            return
        files = {path: file for path, file in files.items() if not any(map(_is_hidden, path.split("/")[1:]))}
        rules = [files.pop(path) for path in sorted(files) if path.lower().endswith((".rule", ".rule.txt"))]
        if rules:
            self._add_rules(rules, lambda: self._open_patterns(files))
        elif any(map(may_be_pattern, files)):
            self._open_patterns(files)
        else:
            show_error(text("There is no pattern or rule among these files."))

    def _add_rules(self, rules: list[Any], then: Callable[[], None]) -> None:
        def send(content: Any) -> None:
            self._worker.send(AddRules(sizes=[rule.size for rule in rules], data=content))
            then()

        together = js.Array.new()
        for rule in rules:
            together.push(rule)
        uploads.read(js.File.new(together, rules[0].name if len(rules) == 1 else "*.rule"), send, show_error)

    def _open_patterns(self, files: dict[str, Any]) -> None:
        patterns = [path for path in files if may_be_pattern(path)]
        if len(patterns) > 1:
            show_error("")
            self._worker.send(CloseCollection())
            self._collection.start(files, "")
        elif patterns:
            file = files[patterns[0]]
            uploads.read(
                file, lambda data: self._worker.send(OpenFile(name=file.name, data=data)), show_error
            )


class _FolderReader:
    """Walks the folders of a drop, and calls `then` with their files by path. It reads no file's contents."""

    def __init__(self, entries: list[Any], then: Callable[[dict[str, Any]], None]) -> None:
        self._entries, self._then = entries, then
        self._files: dict[str, Any] = {}
        self._entry: Any = None
        self._reader: Any = None
        self._on_file, self._on_entries, self._on_failure = map(
            jsffi.create_proxy, (self._take_file, self._take_entries, self._fail)
        )
        self._next()

    def _next(self) -> None:
        if not self._entries or len(self._files) > MOST_FILES:
            self._then(self._files)
            return
        self._entry = self._entries.pop()
        if self._entry.isFile:
            self._entry.file(self._on_file, self._on_failure)
        else:
            self._reader = self._entry.createReader()
            self._reader.readEntries(self._on_entries, self._on_failure)

    def _take_file(self, file: Any) -> None:
        self._files[self._entry.fullPath.lstrip("/")] = file
        self._next()

    def _take_entries(self, entries: Any) -> None:
        if entries.length:  # readEntries gives a folder in batches, and ends with an empty one.
            self._entries += [entry for entry in entries if not _is_hidden(entry.name)]
            self._reader.readEntries(self._on_entries, self._on_failure)
        else:
            self._next()

    def _fail(self, problem: Any) -> None:
        show_error(text("{name} could not be read: {reason}", name=self._entry.name, reason=problem.message))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")
