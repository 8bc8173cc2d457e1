"""The Lexicon picker: a first page for newcomers, instant search, and the whole list."""

import json

import js
import jsffi

from playlife.page.dom import element, listen, text
from playlife.page.search import Listing, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SVG = "http://www.w3.org/2000/svg"
_CARDS_AT_ONCE = 36


def _first_page() -> list[tuple[str, str, str]]:
    """Each group's title, what it is about, and its slugs."""
    return [
        (
            text("Guns and growth"),
            text("They never stop making more."),
            "gosper-glider-gun simkin-glider-gun spacefiller",
        ),
        (
            text("Spaceships"),
            text("They travel across the board."),
            "glider lwss copperhead loafer weekender sir-robin",
        ),
        (
            text("Oscillators"),
            text("They repeat in place."),
            "blinker toad beacon pulsar pentadecathlon koks-galaxy",
        ),
        (text("Methuselahs"), text("A few cells with a long story."), "r-pentomino acorn diehard"),
        (text("Still lifes"), text("They never change."), "block beehive loaf"),
    ]


class Picker:
    """Fills `container`, and calls `choose(slug)` when the user picks an entry."""

    def __init__(self, container: "Any", choose: "Callable[[str], object]") -> None:
        self._choose = choose
        self._listings: list[Listing] = []
        self._search: Search | None = None
        self._cards: dict[str, Any] = {}
        self._marked: str | None = None
        self._browsing_all = False
        self._submitted_early = False
        self._waiting: list[tuple[Listing, str]] = []
        self._timer = 0
        self._add_more = jsffi.create_proxy(self._add_waiting)

        self._field = element(
            "input",
            id="picker-search",
            type="search",
            aria_label=text("Search patterns"),
            placeholder=text("Search by name or finder"),
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            enterkeyhint="go",
        )
        form = element("form", "picker-form", role="search")
        form.append(self._field)
        self._status = element("p", "picker-status", role="status")
        self._body = element("div", "picker-body")
        self._results = element("div", "picker-grid")
        self._switch = element("button", "picker-switch", type="button")
        self._switch.hidden = True
        heading = element("div", "picker-heading")
        heading.append(self._status, self._switch)
        self._scroller = element("div", "picker-scroller")
        self._scroller.append(self._body, _credit())
        container.append(form, heading, self._scroller)

        listen(self._field, "input", lambda _event: self._show())
        listen(form, "submit", self._submit)
        listen(self._switch, "click", lambda _event: self._switch_view())
        listen(self._body, "click", self._click)
        self._load()

    def mark(self, slug: "str | None") -> None:
        """Show which entry is open on the board."""
        if self._marked in self._cards:
            self._cards[self._marked].removeAttribute("aria-current")
        self._marked = slug
        if slug in self._cards:
            self._cards[slug].setAttribute("aria-current", "true")

    def _load(self) -> None:
        self._status.textContent = text("Loading the Lexicon…")
        self._body.replaceChildren()
        request = js.XMLHttpRequest.new()
        listen(request, "loadend", lambda _event: self._loaded(request))
        request.open("GET", "lexicon/index.json")
        request.send()

    def _loaded(self, request: "Any") -> None:
        try:
            self._listings = [Listing(record) for record in json.loads(request.responseText)]
        except ValueError:  # No answer, an error page and half a file all end here.
            self._status.textContent = text("The list of patterns did not load.")
            retry = element("button", "picker-retry", text("Load it again"), type="button")
            listen(retry, "click", lambda _event: self._load())
            self._body.replaceChildren(retry)
            return
        self._switch.hidden = False
        self._show()
        if self._submitted_early:
            self._open_best()

    def _find(self) -> list[tuple[Listing, str]]:
        if self._search is None:  # Made on first use, to keep it out of the page's start.
            topics = {slug: title for title, _, slugs in _first_page() for slug in slugs.split()}
            self._search = Search(self._listings, topics)
        return self._search.find(self._field.value)

    def _submit(self, event: "Any") -> None:
        event.preventDefault()
        if self._listings:
            self._open_best()
        else:
            self._submitted_early = True

    def _open_best(self) -> None:
        matches = self._find()
        if matches:
            self._choose(matches[0][0].slug)

    def _click(self, event: "Any") -> None:
        card = event.target.closest(".picker-card")
        if card:
            self._choose(card.value)

    def _switch_view(self) -> None:
        self._browsing_all = not (self._browsing_all or self._field.value.strip())
        self._field.value = ""
        self._show()

    def _show(self) -> None:
        if not self._listings:
            return
        js.clearTimeout(self._timer)
        self._switch.textContent = text("Back to the classics")
        query = self._field.value.strip()
        if query:
            self._show_matches(query)
        elif self._browsing_all:
            self._status.textContent = text("{count} patterns", count=len(self._listings))
            self._show_list([(listing, "") for listing in self._listings])
        else:
            self._status.textContent = text("Start with a classic")
            self._switch.textContent = text("Browse all {count}", count=len(self._listings))
            self._show_first_page()
        self._scroller.scrollTop = 0

    def _show_first_page(self) -> None:
        by_slug = {listing.slug: listing for listing in self._listings}
        self._body.replaceChildren()
        for title, about, slugs in _first_page():
            heading = element("div", "picker-group")
            heading.append(element("h3", "", title), element("p", "", about))
            grid = element("div", "picker-grid")
            grid.append(*[self._tile(by_slug[slug], "") for slug in slugs.split()])
            self._body.append(heading, grid)

    def _show_matches(self, query: str) -> None:
        matches = self._find()
        count = len(matches)
        self._status.textContent = text("1 match") if count == 1 else text("{count} matches", count=count)
        if matches:
            self._show_list(matches)
            return
        empty = element("div", "picker-empty")
        empty.append(
            element("strong", "", text("Nothing in the Lexicon matches “{query}”.", query=query)),
            element("p", "", text("Try part of a name (gun, boat), a finder (Gosper) or a year (1971).")),
        )
        self._body.replaceChildren(empty)

    def _show_list(self, matches: list[tuple[Listing, str]]) -> None:
        self._waiting = matches
        self._results.replaceChildren()
        self._body.replaceChildren(self._results)
        self._add_waiting()

    def _add_waiting(self) -> None:
        """Add a screenful now and the rest later, so that a long list never holds up typing."""
        batch, self._waiting = self._waiting[:_CARDS_AT_ONCE], self._waiting[_CARDS_AT_ONCE:]
        self._results.append(*[self._tile(listing, alias) for listing, alias in batch])
        if self._waiting:
            self._timer = js.setTimeout(self._add_more, 16)

    def _tile(self, listing: Listing, alias: str) -> "Any":
        """The entry's card and stamp. Its caption gives the other name that the search matched, or the finder."""
        card = self._cards.get(listing.slug)
        if card is None:
            card = self._cards[listing.slug] = _new_card(listing)
            element("div", "picker-tile").append(card, _new_stamp(listing))
            if listing.slug == self._marked:
                card.setAttribute("aria-current", "true")
        card.lastChild.textContent = text("or {alias}", alias=alias) if alias else _found(listing)
        return card.parentNode


def _found(listing: Listing) -> str:
    return ", ".join(str(fact) for fact in (listing.finder, listing.year) if fact)


def _new_card(listing: Listing) -> "Any":
    aliases = text("Also called {names}", names=", ".join(listing.aliases)) if listing.aliases else ""
    tooltip = "\n".join(line for line in (listing.name, aliases, _found(listing)) if line)
    card = element(
        "button", "picker-card", type="button", value=listing.slug, aria_label=listing.name, title=tooltip
    )
    thumbnail = element("span", "picker-thumbnail")
    thumbnail.append(_drawing("lexicon/thumbnails.svg#" + listing.slug))
    card.append(thumbnail, element("span", "picker-name", listing.name), element("span", "picker-caption"))
    return card


def _new_stamp(listing: Listing) -> "Any":
    label = text("Add {name} to the board", name=listing.name)
    stamp = element(
        "button", "picker-stamp", type="button", value=listing.slug, aria_label=label, title=label
    )
    stamp.append(_drawing("static/icons.svg#plus"))
    return stamp


def _drawing(address: str) -> "Any":
    shape = js.document.createElementNS(_SVG, "use")
    shape.setAttribute("href", address)
    drawing = js.document.createElementNS(_SVG, "svg")
    drawing.setAttribute("aria-hidden", "true")
    drawing.append(shape)
    return drawing


def _credit() -> "Any":
    credit = element("p", "picker-credit")
    credit.append(
        text("Patterns from the Life Lexicon, by Stephen Silver, Dave Greene and David Bell."),
        " ",
        _link(text("Source"), "https://conwaylife.com/ref/lexicon/lex_home.htm"),
        " · ",
        _link("CC BY-SA 3.0", "https://creativecommons.org/licenses/by-sa/3.0/"),
    )
    return credit


def _link(label: str, address: str) -> "Any":
    return element("a", "", label, href=address, target="_blank", rel="noopener")
