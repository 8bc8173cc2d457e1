"""A text field for Python, made with CodeMirror, which is fetched when the first field is made."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.page.shell.dom import element, listen, text

# How long Tab leaves the field after Escape, unless another key comes first.
_LEAVING_MILLISECONDS = 3_600_000
_COLOURS = {
    "keyword": ("keyword",),
    "string": ("string",),
    "number": ("number", "bool", "null"),
    "comment": ("comment",),
}
_THEME = {
    "&": {"height": "100%"},
    "&.cm-focused": {"outline": "none"},
    ".cm-scroller": {"fontFamily": "inherit", "lineHeight": "inherit", "overscrollBehavior": "contain"},
    ".cm-content.cm-content": {"caretColor": "var(--text)"},
    ".cm-gutters.cm-gutters": {
        "border": "0",
        "background": "var(--surface-sunken)",
        "color": "var(--text-quiet)",
    },
    ".cm-errorLine": {"background": "var(--danger-soft)", "boxShadow": "inset 3px 0 var(--danger)"},
}


class CodeField:
    """The text area of the editor. Insert its `root`.

    `edited(before)` is called after each change by the user, with the earlier text. `failed(sentence)` is
    called if CodeMirror does not load.
    """

    def __init__(self, edited: Callable[[str], object], failed: Callable[[str], object]) -> None:
        self.root = element("div", "code-field")
        self.code = ""
        self.keys: dict[str, Callable[[], object]] = {}
        """More keys, by CodeMirror's names. A handler returns False to leave the key its usual meaning."""
        self._edited, self._failed = edited, failed
        self._view: Any = None
        self._wants_focus = self._escaped = False
        self._marked = 0
        listen(self.root, "keydown", self._note_key, capture=True)
        listen(self.root, "focusout", self._note_key)
        js.engine.module("codemirror.js", jsffi.create_proxy(self._mount), jsffi.create_proxy(self._fail))

    def show(self, code: str) -> None:
        """Replace the text, and forget the undo steps of the old one."""
        self.code, self._marked = code, 0
        if self._view:
            self._view.setState(self._new_state())
            self._view.scrollDOM.scrollTo(0, 0)

    def focus(self) -> None:
        self._wants_focus = not self._view
        if self._view:
            self._view.focus()

    def select(self, whole: bool) -> None:
        """Select the whole text, or else put the caret at its end."""
        if not self._view:
            return
        end = self._view.state.doc.length
        self._view.dispatch(jsffi.to_js({"selection": {"anchor": 0 if whole else end, "head": end}}))

    def indent(self) -> None:
        if self._view:
            self._cm.indentMore(self._view)
            self._view.focus()

    def mark(self, line: int) -> None:
        """Mark a line and scroll to it. 0, or a line that does not exist, removes the mark."""
        self._marked = line
        if not self._view:
            return
        cm, doc, marks = self._cm, self._view.state.doc, js.Array.new()
        if 1 <= line <= doc.lines:
            start = getattr(doc.line(line), "from")
            mark = cm.Decoration.line(jsffi.to_js({"class": "cm-errorLine"})).range(start)
            marks.push(cm.EditorView.decorations.of(cm.Decoration.set(mark)))
            self._scroll_to(start)
        self._view.dispatch(jsffi.to_js({"effects": self._marks.reconfigure(marks)}))

    def _scroll_to(self, position: int) -> None:
        """Scroll only the code. CodeMirror's own way scrolls the panel too, and so may hide the error's message."""
        line, scroller = self._view.lineBlockAt(position), self._view.scrollDOM
        scroller.scrollLeft = 0
        if not 0 <= line.top - scroller.scrollTop <= scroller.clientHeight / 2:
            scroller.scrollTop = line.top - line.height

    def _fail(self, reason: str) -> None:
        self._failed(text("The editor did not load. Reload the page. {reason}", reason=reason))

    def _mount(self, cm: Any) -> None:
        self._cm, self._marks = cm, cm.Compartment.new()
        keys = [_binding(key, handler) for key, handler in self.keys.items()]
        keys += [
            _binding("Escape", self._escape),
            {"key": "Tab", "run": cm.indentMore, "shift": cm.indentLess},
        ]
        # The page opens a dropped file, so CodeMirror must not insert it too.
        drop = jsffi.create_proxy(lambda event, _view: bool(event.dataTransfer.files.length))
        label = {
            "aria-label": text("Python code"),
            "aria-description": text("Tab indents. To leave, press Escape and then Tab."),
        }
        self._extensions = [
            cm.keymap.of(jsffi.to_js(keys).concat(cm.defaultKeymap, cm.historyKeymap)),
            cm.python(),
            cm.syntaxHighlighting(_highlight_style(cm)),
            cm.lineNumbers(),
            cm.history(),
            cm.indentOnInput(),
            cm.bracketMatching(),
            cm.highlightSpecialChars(),
            cm.EditorView.theme(jsffi.to_js(_THEME)),
            cm.EditorView.contentAttributes.of(jsffi.to_js(label)),
            cm.EditorView.domEventHandlers(
                jsffi.to_js({"drop": drop, "beforeinput": jsffi.create_proxy(_insert_typed)})
            ),
            cm.EditorView.updateListener.of(jsffi.create_proxy(self._updated)),
            self._marks.of(js.Array.new()),
        ]
        # In a shadow root CodeMirror needs no <style> tag, which the page's security policy would refuse.
        shadow = self.root.attachShadow(jsffi.to_js({"mode": "open"}))
        self._view = cm.EditorView.new(
            jsffi.to_js({"state": self._new_state(), "parent": shadow, "root": shadow})
        )
        self.mark(self._marked)
        if self._wants_focus:
            self.focus()

    def _new_state(self) -> Any:
        unit = self._cm.indentUnit.of("\t" if "\n\t" in self.code else "    ")
        extensions = [self._extensions, unit]
        return self._cm.EditorState.create(jsffi.to_js({"doc": self.code, "extensions": extensions}))

    def _updated(self, update: Any) -> None:
        if update.docChanged:
            before, self.code = self.code, update.state.doc.toString()
            if self._marked:
                self.mark(0)
            self._edited(before)

    def _escape(self) -> bool:
        """The first Escape lets Tab leave the field. A second one goes to whatever holds the editor."""
        first, self._escaped = not self._escaped, True
        self._view.setTabFocusMode(_LEAVING_MILLISECONDS)
        return first

    def _note_key(self, event: Any) -> None:
        if getattr(event, "key", "") != "Escape":
            self._escaped = False


def _binding(key: str, handler: Callable[[], object]) -> dict[str, object]:
    return {"key": key, "run": jsffi.create_proxy(lambda *_: handler() is not False)}


def _insert_typed(event: Any, view: Any) -> bool:
    """Insert typed text as a transaction, instead of letting the browser edit the DOM.

    Chromium's own editing adds inline styles, which the security policy refuses, and under fast typing it
    sometimes left the caret before a closing bracket. Input methods and touch keyboards keep the usual way.
    """
    if event.inputType != "insertText" or not event.data or event.isComposing or not event.cancelable:
        return False
    view.observer.flush()  # The browser may not have reported the latest selection yet.
    if view.state.selection.main.empty and js.matchMedia("(pointer: coarse)").matches:
        return False
    options = jsffi.to_js({"userEvent": "input.type", "scrollIntoView": True})
    view.dispatch(view.state.replaceSelection(event.data), options)
    return True


def _highlight_style(cm: Any) -> Any:
    """Colours as CSS variables, so that they follow the theme. static/editor/editor.css sets them."""
    tags = cm.tags
    rules = [
        {"tag": [getattr(tags, name) for name in names], "color": f"var(--code-{colour})"}
        for colour, names in _COLOURS.items()
    ]
    rules.append({"tag": tags.function(tags.definition(tags.variableName)), "color": "var(--code-name)"})
    # PyScript's bundle does not export the class HighlightStyle, but it exports an instance.
    return cm.defaultHighlightStyle.constructor.define(jsffi.to_js(rules))
