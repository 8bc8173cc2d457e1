"""The editor for the user's Python: in the console, for a rule, and in the lab."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page import editor
from playlife.app.page.editor import drafts
from playlife.app.page.editor.code_field import CodeField
from playlife.app.page.editor.drafts import Draft
from playlife.app.page.shell.dom import element, listen, svg_element, text
from playlife.app.page.shell.downloads import download

_MOST_IN_MENU = 10  # Mine lists all the drafts.

js.document.head.append(element("link", rel="stylesheet", href="static/editor/editor.css"))


class CodeEditor:
    """A field for code, with Run, examples, Open and Save. Make one for each kind, and insert its `root`.

    `kind` is "console", "rule" or "lab". `examples` maps a slug to a translated title and code.
    The menu has them in its order, which in MicroPython only an `OrderedDict` keeps.
    `run(code)` is called only when the user presses Run. Every edit is stored as a draft, and the editor
    starts with what this tab last showed, or else with the latest draft of its kind.
    """

    def __init__(self, kind: str, examples: dict[str, tuple[str, str]], run: Callable[[str], object]) -> None:
        self._kind, self._examples, self._run = kind, examples, run
        self._draft: Draft | None = None  # The draft that was last shown.
        self._ran = ""
        self._menu_drafts: dict[str, Draft] = {}
        self.field = CodeField(self._keep, lambda sentence: self.mark_error(0, sentence))
        self.field.keys.update({"Mod-Enter": self.run, "Ctrl-Enter": self.run, "Mod-s": self._save})
        self.root = element("div", "code-editor", data_kind=kind)
        self._problem = element("p", "code-problem", role="alert")
        self._warning = element("p", "code-problem", role="status")
        self._back = _button(text("Back to your code"), self._go_back, "outlined code-back")
        self._back.hidden = True
        self.root.append(self._toolbar(), self.field.root, self._back, self._problem, self._warning)
        self._resume(editor.register(kind, self._open))

    @property
    def code(self) -> str:
        return self.field.code

    @property
    def example(self) -> str:
        """The slug of the example that is shown untouched, or ""."""
        return ([slug for slug, (_, code) in self._examples.items() if code == self.code] or [""])[0]

    def show_example(self, slug: str) -> None:
        """Show an example. The code that it replaces stays stored, and a button brings it back."""
        self.show(self._examples[slug][1])
        drafts.note_shown(self._kind, slug)

    def show(self, code: str) -> None:
        """Show code without storing it. It becomes a new draft if the user edits it."""
        self.field.show(code)
        self.clear_error()
        self._follow_code()

    def mark_error(self, line: int, sentence: str) -> None:
        """Show an error under the code, and mark its line. Lines count from 1, and 0 marks none."""
        self._problem.textContent = sentence
        self.field.mark(line)

    def clear_error(self) -> None:
        self.mark_error(0, "")

    def run(self) -> None:
        self._ran = self.code
        self._run(self.code)

    def _toolbar(self) -> Any:
        self._menu = element("select", "field", aria_label=text("Examples"))
        self._yours = element("optgroup", label=text("Your code"))
        self._menu.append(element("option", "", text("Examples…"), value=""))
        for slug, (title, _) in self._examples.items():
            self._menu.append(element("option", "", title, value=slug))
        self._menu.append(self._yours)
        listen(self._menu, "change", lambda _: self._choose(self._menu.value))
        listen(self._menu, "focus", lambda _: self._list_drafts())

        self._chooser = element("input", type="file", accept=".py,.txt,text/x-python", hidden="")
        listen(self._chooser, "change", lambda _: self._read_chosen())
        indent = _icon_button("indent", text("Indent the line"), self.field.indent)
        # If the button took the focus, a phone would close its keyboard.
        listen(indent, "mousedown", lambda event: event.preventDefault())
        self.run_button = _button(text("Run"), self.run, "outlined code-run")
        self.run_button.title = text("Run the code (Ctrl+Enter)")
        bar = element("div", "code-bar")
        bar.append(
            self._menu,
            indent,
            _icon_button("open", text("Open a .py file"), lambda: self._chooser.click()),
            _icon_button("save", text("Save as a .py file"), self._save),
            self.run_button,
            self._chooser,
        )
        return bar

    def _resume(self, opened: Draft | None) -> None:
        shown = drafts.last_shown(self._kind)
        own = [draft for draft in drafts.read_all() if draft.kind == self._kind]
        found = [opened] if opened else [draft for draft in own if draft.key == shown] or own
        if found:
            self._open(found[0])
        if shown in self._examples and not opened:
            self.show_example(shown)
        self._list_drafts()

    def _open(self, draft: Draft) -> None:
        self._draft = draft
        drafts.note_shown(self._kind, draft.key)
        self.show(draft.code)
        if not drafts.is_stored(draft):
            self._warning.textContent = drafts.store(draft)

    def _go_back(self) -> None:
        if self._draft:
            self._open(self._draft)
        self.run_button.focus()  # Focusing the field instead would open a phone's keyboard.

    def _choose(self, value: str) -> None:
        if value in self._examples:
            self.show_example(value)
        elif value:
            self._open(self._menu_drafts[value])

    def _list_drafts(self) -> None:
        own = [draft for draft in drafts.listed() if draft.kind == self._kind][:_MOST_IN_MENU]
        self._menu_drafts = {draft.key: draft for draft in own}
        self._yours.replaceChildren(*[element("option", "", draft.title, value=draft.key) for draft in own])
        self._yours.hidden = not own
        self._follow_code()

    def _follow_code(self) -> None:
        slug = self._menu.value = self.example
        self._back.hidden = not (slug and self._draft and self._draft.code != self.code)

    def _keep(self, before: str) -> None:
        """Store an edit, in a new draft if changing the last one would lose something."""
        last, code = self._draft, self.code
        if last is None:
            draft = Draft(self._kind, "", code)
        elif before == last.code and not _mostly_replaced(before, code):
            draft = last if last.is_this_tabs else Draft(self._kind, last.name, code)
        elif last.is_this_tabs and last.code == self._ran and "\n" not in last.code and not self._menu.value:
            draft = last  # One-line commands that have been run do not pile up.
        else:
            draft = Draft(self._kind, "", code)
        draft.code, draft.time, self._draft = code, drafts.now(), draft
        if code.strip():
            warning = drafts.store(draft)
            if self._warning.textContent != warning:
                self._warning.textContent = warning
            drafts.note_shown(self._kind, draft.key)
        else:
            drafts.delete(draft)
        self._follow_code()

    def _read_chosen(self) -> None:
        if file := self._chooser.files.item(0):
            editor.open_file(file, self._kind)
        self._chooser.value = ""  # So that choosing the same file again is a change.

    def _save(self) -> None:
        name = self._draft.name if self._draft and self._draft.code == self.code else ""
        name = (name[:-4] if name.lower().endswith(".txt") else name) or self.example or f"my_{self._kind}"
        ending = "" if self.code.endswith("\n") else "\n"
        download(name if name.lower().endswith(".py") else name + ".py", self.code + ending)


def _mostly_replaced(before: str, after: str) -> bool:
    """Whether one edit, such as a paste over everything, removed most of the lines of a program."""
    lines = [line.strip() for line in before.split("\n") if line.strip()]
    left = {line.strip() for line in after.split("\n")}
    lost = len([line for line in lines if line not in left])
    # Joining two lines changes both, but loses nothing.
    return 2 * lost > len(lines) > 1 and "".join(before.split()) != "".join(after.split())


def _button(label: str, action: Callable[[], object], look: str) -> Any:
    button = element("button", "button " + look, label, type="button")
    listen(button, "click", lambda _: action())
    return button


def _icon_button(icon: str, label: str, action: Callable[[], object]) -> Any:
    button = _button("", action, "code-" + icon)
    button.title = button.ariaLabel = label
    picture = svg_element("svg", aria_hidden="true")
    picture.classList.add("icon")
    picture.append(svg_element("use", href="static/icons.svg#" + icon))
    button.append(picture)
    return button
