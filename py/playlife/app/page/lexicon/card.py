"""An entry's card beside the board: what it is for, its facts, and links to the glossary."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.app.page.lexicon import facts, listings
from playlife.app.page.shell.dom import by_id, element, joined, listen, on_click, show_error, text

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing

_UNFOLDED = "(min-width: 661px) and (min-height: 501px)"
_IN_GLOSSARY = (
    "agar",
    "catalyst",
    "conduit",
    "eater",
    "fuse",
    "Garden of Eden",
    "gun",
    "methuselah",
    "oscillator",
    "polyomino",
    "predecessor",
    "puffer",
    "rake",
    "reflector",
    "spaceship",
    "spark",
    "still life",
    "tagalong",
    "wick",
)


class Card:
    """Shows the card of one Lexicon entry."""

    def __init__(self, look_up: Callable[[str], None]) -> None:
        self._look_up = look_up
        self._wanted = ""
        on_click("entry-close", self._dismiss)
        listen(by_id("entry-facts"), "click", self._click_term)

    def show(self, slug: str) -> None:
        """Show an entry's card, or hide the card if `slug` is empty."""
        self._wanted = slug
        if not slug:
            by_id("entry").hidden = True
            by_id("entry").removeAttribute("data-awaited")
        elif slug in listings.by_slug:
            self._resume(slug, listings.by_slug[slug])
        else:
            listings.find(slug, lambda listing: self._resume(slug, listing))

    def _resume(self, slug: str, listing: Any) -> None:
        def fill(summary: str) -> None:
            if slug == self._wanted:
                _fill(listing, summary)

        if listing:
            listings.summary(slug, fill)
        else:
            show_error(text("The list of patterns did not load."))

    def _click_term(self, event: Any) -> None:
        if term := event.target.closest(".entry-term"):
            self._look_up(term.value)

    def _dismiss(self) -> None:
        self.show("")
        by_id("board").focus()


def _fill(listing: "Listing", summary: str) -> None:
    title, aliases = listings.names(listing)
    surveyed = listing["role"] != MACHINE_ROLE
    for name, content in (
        ("name", title),
        ("kind", facts.roles()[listing["role"]]),
        ("note", summary),
        ("description", joined(facts.description(listing)) if surveyed else ""),
        ("aliases", aliases and text("Also called {names}.", names=aliases)),
        ("credit", facts.credit(listing)),
    ):
        by_id("entry-" + name).textContent = content
    by_id("entry-as-drawn").hidden = not surveyed or facts.plays_its_role(listing)
    by_id("entry-build").value = listing.get("collision", "")
    by_id("entry-build").hidden = "collision" not in listing
    by_id("entry-facts").replaceChildren(*(_rows(listing) if surveyed else []))
    if by_id("entry").hidden:
        by_id("entry-fold").open = js.matchMedia(_UNFOLDED).matches
    by_id("entry").hidden = False
    by_id("entry").removeAttribute("data-awaited")
    by_id("entry").scrollTop = 0


def _rows(listing: "Listing") -> list[Any]:
    role = listing["role"]
    name = facts.roles()[role]
    rows = [(text("Role"), _term(name, role.lower().replace(" ", "-")) if role in _IN_GLOSSARY else name)]
    if listing.get("period", 1) > 1 and facts.plays_its_role(listing):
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


def _term(label: str, key: str) -> Any:
    title = text("Look it up in the glossary")
    return element("button", "entry-term", label, type="button", value=key, title=title)
