"""An entry's card beside the board: its facts, its story, and links to the glossary."""

import js

from playlife.page import facts, listings
from playlife.page.dom import by_id, element, listen, load, on_click, show_error, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from playlife.page.listings import Listing

_UNFOLDED = "(min-width: 661px) and (min-height: 501px)"
_IN_GLOSSARY = ("still life", "oscillator", "spaceship", "gun", "puffer", "rake", "methuselah")
_wanted = ""


def show(slug: str) -> None:
    """Show this entry's card. An empty slug takes the card away."""
    global _wanted
    _wanted = slug
    if not slug:
        by_id("entry").hidden = True
    elif slug in listings.by_slug:
        load("playlife.page.notes", lambda notes: _fill(slug, notes.note(slug)))
    else:
        listings.fetch("index", lambda index: _resume(slug, index))


def _resume(slug: str, index: "Any") -> None:
    if not index:
        show_error(text("The list of patterns did not load."))
    elif slug == _wanted and slug in listings.by_slug:
        show(slug)


def _fill(slug: str, note: str) -> None:
    if slug != _wanted:
        return
    listing = listings.by_slug[slug]
    title, aliases = listings.names(listing)
    for name, content in (
        ("name", title),
        ("kind", facts.kinds()[listing["kind"]]),
        ("description", " ".join(facts.description(listing))),
        ("note", note),
        ("aliases", aliases and text("Also called {names}.", names=aliases)),
        ("credit", facts.credit(listing)),
    ):
        by_id("entry-" + name).textContent = content
    by_id("entry-facts").replaceChildren(*_rows(listing))
    if by_id("entry").hidden:
        by_id("entry-fold").open = js.matchMedia(_UNFOLDED).matches
    by_id("entry").hidden = False
    by_id("entry").scrollTop = 0


def _rows(listing: "Listing") -> "list[Any]":
    kind = listing["kind"]
    name = facts.kinds()[kind]
    rows = [(text("Kind"), _term(name, kind.replace(" ", "-")) if kind in _IN_GLOSSARY else name)]
    if listing.get("period", 1) > 1:
        rows.append((_term(text("Period"), "period"), facts.number(listing["period"])))
    if "speed" in listing:
        rows.append((_term(text("Speed"), "speed"), facts.speed(listing)))
    rows += [(text("Cells"), facts.number(listing["population"])), (text("Size"), facts.size(listing))]
    nodes = []
    for row in rows:
        for tag, content in (("dt", row[0]), ("dd", row[1])):
            nodes.append(element(tag))
            nodes[-1].append(content)
    return nodes


def _term(label: str, key: str) -> "Any":
    title = text("Look it up in the glossary")
    return element("button", "entry-term", label, type="button", value=key, title=title)


def _look_up(event: "Any") -> None:
    if term := event.target.closest(".entry-term"):
        key = term.value
        load("playlife.page.glossary", lambda glossary: glossary.show(key))


def _dismiss() -> None:
    show("")
    by_id("board").focus()


on_click("entry-close", _dismiss)
listen(by_id("entry-facts"), "click", _look_up)
