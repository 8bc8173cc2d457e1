"""Small DOM helpers, and the functions that translate everything the user reads."""

from collections.abc import Callable, Iterable
from typing import Any

import js
import jsffi

from playlife.app.messages.protocol import Sentence
from playlife.text.spacing import run_together

_CHINESE_MARKS = {",": "，", ":": "：", ".": "。"}
_SVG = "http://www.w3.org/2000/svg"
ENGLISH = js.document.documentElement.lang == "en"
TEXT_FIELDS = (
    "textarea, select, .code-field, input:not([type=range], [type=checkbox], [type=radio], [readonly])"
)
AFTER_SENTENCE = " " if ENGLISH else ""


def text(template: str, **values: object) -> str:
    """A sentence for the user. The template is a literal, so that it can be translated.

    A value that is itself a sentence comes from the worker as {"template": ..., "values": ...}, and a rule
    that has a name as {"name": ..., "suffix": ...}. A list is written out.
    """
    for name, value in values.items():
        if isinstance(value, dict) and "name" in value:
            values[name] = named(value["name"]) + value["suffix"]
        elif isinstance(value, dict):
            values[name] = text(value["template"], **value["values"])
        elif isinstance(value, list):
            values[name] = listed(value)
    if ENGLISH:
        return template.format(**values)
    pieces = str(js.say(template)).replace("{", "\0{").replace("}", "}\0").split("\0")
    return run_together([piece.format(**values) for piece in pieces])


def worded(sent: Sentence) -> str:
    return text(sent.template, **sent.values)


def named(name: str) -> str:
    """Translate the name of a Lexicon pattern or a gallery rule."""
    key = name.lower() + "|name"
    found = key if ENGLISH else str(js.say(key))
    return name if found == key else found


def ours(words: str) -> str:
    """Translate text that came with a built-in pattern, line by line."""
    return words if ENGLISH else "\n".join([str(js.say(line)) for line in words.split("\n")])


def counted(name: str, count: object) -> str:
    if str(count) == "1":
        return text("one {name}", name=named(name))
    return text("{count} × {name}", count=count, name=named(name))


def joined(parts: Iterable[str], mark: str = "") -> str:
    """Join sentences, or phrases with `mark` between them, in the page's punctuation.

    Empty parts are skipped.
    """
    said = [part for part in parts if part]
    if ENGLISH:
        return (mark + " ").join(said)
    return _CHINESE_MARKS[mark].join(said) if mark else run_together(said)


def listed(items: Iterable[str]) -> str:
    return (", " if ENGLISH else "、").join(items)


def is_embedded() -> bool:
    return bool(js.document.documentElement.hasAttribute("data-embed"))


def by_id(name: str) -> Any:
    node = js.document.getElementById(name)
    if node is None:
        raise LookupError(f"The page has no element #{name}.")
    return node


def element(tag: str, class_name: str = "", content: str = "", **attributes: str) -> Any:
    """A new element holding `content` as plain text. `aria_label="x"` sets `aria-label`."""
    node = js.document.createElement(tag)
    if class_name:
        node.className = class_name
    if content:
        node.textContent = content
    for name, value in attributes.items():
        node.setAttribute(name.replace("_", "-"), value)
    return node


def svg_element(tag: str, **attributes: object) -> Any:
    node = js.document.createElementNS(_SVG, tag)
    for name, value in attributes.items():
        node.setAttribute(name.replace("_", "-"), str(value))
    return node


def listen(target: Any, event: str, handler: Callable[[Any], object], **options: bool) -> None:
    target.addEventListener(event, jsffi.create_proxy(handler), jsffi.to_js(options))


def on_click(name: str, action: Callable[[], object]) -> None:
    """Wire a button and enable it. Buttons start disabled, so that no click is silently lost."""
    button = by_id(name)
    listen(button, "click", lambda _event: action())
    button.disabled = button.matches("[data-engine=loading] [data-needs-engine]")


def show_error(sentence: str) -> None:
    """Show an error over the board. An empty sentence takes it away."""
    by_id("error").hidden = not sentence
    by_id("error-text").textContent = sentence


def is_within(event: Any, selector: str) -> bool:
    """Whether an event is aimed at or inside a match. The document and text nodes never match."""
    return hasattr(event.target, "closest") and bool(event.target.closest(selector))


def is_typing(event: Any) -> bool:
    """Whether an event is aimed at a field that takes text."""
    return is_within(event, TEXT_FIELDS)


def set_flag(node: Any, attribute: str, value: bool) -> None:
    """Set an attribute that ARIA spells "true" or "false"."""
    node.setAttribute(attribute, "true" if value else "false")
