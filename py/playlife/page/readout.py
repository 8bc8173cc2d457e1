"""What the page says about the board: generation, population, name and rule."""

import js

from playlife import messages
from playlife.messages.rules import SHOW_RULE
from playlife.page.connection import Connection
from playlife.page.dom import by_id, named, text
from playlife.page.figures import brief, grouped


def show(worker: Connection) -> None:
    _show_figure(worker, "generation")
    _show_figure(worker, "population")
    _follow_name(worker)
    worker.on_status("rule", _show_rule)
    worker.on_send((messages.OPEN_LINK, messages.OPEN_LEXICON), _fade_poster)


def _show_figure(worker: Connection, name: str) -> None:
    node = by_id(name)

    def update(digits: str) -> None:
        node.setAttribute("data-value", digits)
        node.textContent = brief(digits)
        node.title = grouped(digits)

    worker.on_status(name, update)


def _follow_name(worker: Connection) -> None:
    """The name of a Lexicon entry or a rule's example is translated, and one that the user gave is not."""
    board = {"name": "", "slug": "", "example": ""}

    def update(field: str, value: str) -> None:
        board[field] = value
        name = board["name"]
        ours = name == board["example"] or _letters(name) == _letters(board["slug"])
        _show_name(named(name) if ours else name)

    worker.on_status("name", lambda name: update("name", name))
    worker.on_status("slug", lambda slug: update("slug", slug))
    worker.on_send((SHOW_RULE,), lambda sent: board.update(example=sent["name"]))


def _letters(name: str) -> list[str]:
    return [letter for letter in name.lower() if letter not in " -'()/."]


def _show_name(name: str) -> None:
    node = by_id("pattern-name")
    node.textContent = node.title = name or text("Untitled")
    js.document.title = text("{name} · Play Life", name=name) if name else "Play Life"


def _show_rule(rule: str) -> None:
    by_id("rule").textContent = rule


def _fade_poster(message: dict[str, object]) -> None:
    """While the engine loads, do not pass the opening pattern off as the one that was asked for."""
    loading = js.document.documentElement.getAttribute("data-engine") == "loading"
    if loading and (message.get("link") or message.get("slug")):
        by_id("poster").setAttribute("data-stale", "")
        by_id("pattern-name").textContent = text("Opening…")
        by_id("population").textContent = "…"
