"""A folder, a zip or a post, shown above the Lexicon in the Patterns tab."""

from typing import Any

from playlife.app.messages.files import (
    POST_FOLDER,
    AddRules,
    CloseCollection,
    OpenFile,
    Previewed,
    is_bare_rule,
    may_be_pattern,
)
from playlife.app.page.files import paths
from playlife.app.page.files.previews import Previews
from playlife.app.page.shell import panel, uploads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, set_flag, show_error, text
from playlife.app.page.shell.figures import brief

_ROWS_AT_ONCE = 100


class Collection:
    """The file browser for a collection: its folders, its search and its rows."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._previews = Previews(worker, _paint)
        self._files: dict[str, Any] = {}
        self._root = self._folder = self._opened = ""
        self._unshown: list[tuple[str, int]] = []
        by_id("pane-patterns").prepend(by_id("collection"))
        self._list, self._field = by_id("collection-list"), by_id("collection-search")
        listen(self._field, "input", lambda _: self._show())
        listen(self._list, "click", self._click)
        on_click("collection-up", lambda: self._enter(paths.parent(self._folder)))
        on_click("collection-more", self._show_more)
        on_click("collection-fold", lambda: _expand(by_id("collection-body").hidden))
        on_click("collection-close", self._close)
        worker.on_restart(self._close)  # The new worker has neither the zips nor the rules.

    def start(self, files: dict[str, Any], name: str) -> None:
        """Replace the collection with these files, by path. A value is None if the worker holds that file."""
        for path in list(filter(is_bare_rule, files)):
            self._add_rule(files.pop(path))
        patterns = list(filter(may_be_pattern, files))
        if len(patterns) < 2:  # With one pattern and its rules there is nothing to browse, so just open it.
            self._close()
            for path in patterns:
                self._send(path, files[path], "")
            return
        self._root = paths.common_folder(patterns)
        self._files = {path: file for path, file in files.items() if path.startswith(self._root)}
        self._opened = ""
        self._previews.start(self._files)
        nameless = text("Pasted patterns") if self._root == POST_FOLDER else paths.name(self._root)
        by_id("collection-name").textContent = name or nameless or text("Opened files")
        by_id("collection").hidden = False
        _expand(True)
        panel.show("patterns")
        self._enter(self._root)

    def unfold(self, path: str, files: dict[str, Any]) -> None:
        """Expand a zip or a post inside the collection into a folder."""
        if path in self._files:
            del self._files[path]
            self._files.update(files)
            panel.show("patterns")
            self._enter(paths.common_folder(list(files)))

    def _add_rule(self, file: Any) -> None:
        def send(data: Any) -> None:
            self._worker.send(AddRules(sizes=[file.size], names=[file.name], data=data))

        uploads.read(file, send, show_error)

    def _close(self) -> None:
        if by_id("collection").matches(":focus-within"):
            by_id("tab-patterns").focus()
        self._files = {}
        self._previews.start(self._files)
        self._list.replaceChildren()
        by_id("collection").hidden = True
        self._worker.send(CloseCollection())

    def _enter(self, folder: str) -> None:
        self._folder, self._field.value = folder, ""
        self._show()
        self._list.querySelector("button").focus()

    def _show(self) -> None:
        known, query = list(self._files), self._field.value.strip()
        if query:
            self._unshown = [(path, 0) for path in paths.search(known, query)]
            count = len(self._unshown)
            status = text("1 match") if count == 1 else text("{count} matches", count=count)
        else:
            self._unshown = paths.contents(known, self._folder)
            is_post = self._root == POST_FOLDER
            whole = text("{count} patterns", count=len(known)) if is_post else _count_files(len(known))
            status = self._place(self._folder) or whole
        by_id("collection-status").textContent = status
        by_id("collection-up").hidden = bool(query) or self._folder == self._root
        self._previews.unwatch()
        self._list.replaceChildren()
        self._add_rows()
        by_id("collection-scroller").scrollTop = 0

    def _place(self, folder: str) -> str:
        return folder[len(self._root) :].rstrip("/").replace("/", " / ")

    def _show_more(self) -> None:
        last = self._list.lastElementChild
        self._add_rows()
        last.nextElementSibling.firstElementChild.focus()

    def _add_rows(self) -> None:
        batch, self._unshown = self._unshown[:_ROWS_AT_ONCE], self._unshown[_ROWS_AT_ONCE:]
        for path, count in batch:
            template = by_id("collection-folder" if count else "collection-file")
            item = template.content.firstElementChild.cloneNode(True)
            self._list.append(item)
            row = item.firstElementChild
            row.value, row.title = path, path[len(self._root) :]
            row.querySelector("strong").textContent = paths.name(path)
            if count:
                row.querySelector("small").textContent = _count_files(count)
            else:
                set_flag(row, "aria-current", path == self._opened)
                self._previews.watch(row)
        by_id("collection-more").hidden = not self._unshown

    def _click(self, event: Any) -> None:
        row = event.target.closest("button")
        if row and row.value.endswith("/"):
            self._enter(row.value)
        elif row:
            self._open(row)

    def _send(self, path: str, file: Any, listed_as: str) -> None:
        def send(data: Any) -> None:
            self._worker.send(OpenFile(name=paths.name(path), path=listed_as, data=data))

        if file is None:
            send(None)
        else:
            uploads.read(file, send, show_error)

    def _open(self, row: Any) -> None:
        path = row.value
        self._send(path, self._files[path], path)
        if row.getAttribute("data-kind") not in ("refused", "zip"):
            for marked in self._list.querySelectorAll("[aria-current=true]"):
                set_flag(marked, "aria-current", False)
            set_flag(row, "aria-current", True)
            self._opened = path
            panel.close_sheet()


def _expand(expanded: bool) -> None:
    by_id("collection-body").hidden = not expanded
    set_flag(by_id("collection-fold"), "aria-expanded", expanded)


def _count_files(count: int) -> str:
    return text("1 file") if count == 1 else text("{count} files", count=count)


def _paint(row: Any, preview: Previewed) -> None:
    row.setAttribute("data-kind", preview.kind)
    row.querySelector("path").setAttribute("d", preview.picture)
    icon = {"refused": "warning", "zip": "open"}.get(preview.kind, "patterns")
    row.querySelector("use").setAttribute("href", "static/icons.svg#" + icon)
    row.querySelector("small").textContent = _caption(preview)


def _caption(preview: Previewed) -> str:
    kind = preview.kind
    if kind == "refused":
        return text(preview.template, **(preview.values or {}))
    if kind == "zip":
        return text("Patterns in this zip: {count}", count=preview.count)
    if kind == "large":
        return text("A large file. Open it to see it.")
    if kind == "busy":
        return text("Pause to see its picture.")
    if preview.population == "1":
        return text("1 cell · {rule}", rule=preview.rule)
    return text("{count} cells · {rule}", count=brief(preview.population), rule=preview.rule)
