"""The Lexicon picker: a first page for newcomers, instant search, and the whole list."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js
import jsffi

from playlife.app.page.lexicon import listings
from playlife.app.page.shell.dom import ENGLISH, by_id, element, joined, listed, listen, set_flag, text
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.lexicon.browse import LexiconBrowser
    from playlife.app.page.lexicon.listings import Listing

_CARDS_AT_ONCE = 36


def _headings() -> dict[str, tuple[str, str]]:
    """The title of each group on the first page, and what it is about."""
    return {
        "machines": (text("Famous machines"), text("A computer, a prime sieve, Life itself and more.")),
        "guns": (text("Guns and growth"), text("They never stop making more.")),
        "spaceships": (text("Spaceships"), text("They travel across the board.")),
        "oscillators": (text("Oscillators"), text("They repeat in place.")),
        "methuselahs": (text("Methuselahs"), text("A few cells with a long story.")),
        "still-lifes": (text("Still lifes"), text("They never change.")),
    }


class Picker:
    """The list of patterns in the Patterns tab.

    It calls `choose(slug)` when the user picks an entry. `classics` is lexicon/classics.json, or None if that
    did not load.
    """

    def __init__(self, classics: Any, choose: Callable[[str], object]) -> None:
        @lazy("playlife.app.page.lexicon.browse")
        def browse() -> "LexiconBrowser":
            from playlife.app.page.lexicon.browse import LexiconBrowser

            return LexiconBrowser(self._index, self._show)

        self._classics, self._choose, self._lazy_browse = classics, choose, browse
        self._index: dict[str, Any] = {}
        self._cards: dict[str, Any] = {}
        self._marked: str | None = None
        self._browsing_all = self._submitted = self._loading = False
        self._waiting: list[tuple[Listing, str]] = []
        self._timer = 0
        self._add_more = jsffi.create_proxy(self._add_waiting)

        self._field, self._status = by_id("picker-search"), by_id("picker-status")
        self._body, self._switch = by_id("picker-body"), by_id("picker-switch")
        self._results = element("div", "picker-grid")
        listen(self._field, "input", self._type)
        listen(self._field.form, "submit", self._submit)
        listen(self._switch, "click", lambda _event: self._switch_view())
        listen(by_id("picker-filter"), "click", lambda _event: self._toggle_filters())
        listen(self._body, "click", self._click)
        by_id("picker").inert = False
        self._show()

    def mark(self, slug: "str | None") -> None:
        """Show which entry is open on the board."""
        if self._marked in self._cards:
            self._cards[self._marked].removeAttribute("aria-current")
        self._marked = slug
        if slug in self._cards:
            self._cards[slug].setAttribute("aria-current", "true")

    @property
    def _browse(self) -> "LexiconBrowser | None":
        return self._lazy_browse.part

    def _load_index(self) -> None:
        def arrived(index: Any) -> None:
            self._loading = False
            if index:
                self._index = index
                self._lazy_browse.use(lambda _: self._show())
            else:
                self._offer_retry(self._show)

        self._status.textContent = text("Loading the Lexicon…")
        if not self._loading:
            self._loading = True
            listings.fetch("index", arrived)

    def _take_classics(self, classics: Any) -> None:
        self._classics = classics
        self._show()

    def _offer_retry(self, again: Callable[[], object]) -> None:
        self._status.textContent = text("The list of patterns did not load.")
        retry = element("button", "picker-retry", text("Load it again"), type="button")
        listen(retry, "click", lambda _event: again())
        self._body.replaceChildren(retry)

    def _type(self, _event: object) -> None:
        self._submitted = False
        self._show()

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        self._submitted = bool(self._field.value.strip())
        self._show()

    def _click(self, event: Any) -> None:
        if card := event.target.closest(".picker-card"):
            self._choose(card.value)

    def _switch_view(self) -> None:
        self._browsing_all = not (self._browsing_all or self._field.value.strip())
        self._field.value = ""
        self._open_filters(False)
        if self._browse:
            self._browse.clear()
        self._show()

    def _toggle_filters(self) -> None:
        self._open_filters(by_id("picker-filters").hidden)
        self._browsing_all = True
        self._show()

    def _open_filters(self, is_open: bool) -> None:
        by_id("picker-filters").hidden = not is_open
        set_flag(by_id("picker-filter"), "aria-expanded", is_open)

    def _show(self) -> None:
        js.clearTimeout(self._timer)
        if not self._classics:
            self._offer_retry(lambda: listings.fetch("classics", self._take_classics))
            return
        query = self._field.value.strip()
        self._switch.hidden = False
        if not (query or self._browsing_all):
            self._show_first_page()
        else:
            self._switch.textContent = text("Back to the classics")
            if self._browse:
                self._show_matches(self._browse, query)
            else:
                self._load_index()
        if self._browse:  # Skip this at start-up, when nothing has scrolled and it would force a layout.
            self._body.parentNode.scrollTop = 0

    def _show_first_page(self) -> None:
        self._status.textContent = text("Start with a classic")
        self._switch.textContent = text("Browse all {count}", count=self._classics["count"])
        groups = [
            (group, [listings.by_slug[slug] for slug in slugs]) for group, slugs in self._classics["groups"]
        ]
        groups.insert(1, ("machines", self._classics["machines"]))
        headings, parts = _headings(), []
        for group, members in groups:
            title, about = headings[group]
            heading, grid = element("div", "picker-group"), element("div", "picker-grid")
            heading.append(element("h3", "", title), element("p", "", about))
            grid.classList.toggle("picker-shelf", group == "machines")
            grid.append(*[self._tile(each, _found(each)) for each in members])
            parts += [heading, grid]
        self._body.replaceChildren(*parts)

    def _show_matches(self, browse: "LexiconBrowser", query: str) -> None:
        matches = self._waiting = browse.find(query)
        count, submitted, self._submitted = len(matches), self._submitted, False
        if query or browse.filtered:
            self._status.textContent = text("1 match") if count == 1 else text("{count} matches", count=count)
        else:
            self._status.textContent = text("{count} patterns", count=count)
        self._results.replaceChildren()
        self._body.replaceChildren(self._results if matches else _nothing(query, browse.filtered))
        self._add_waiting()
        # Enter opens the first result, which may be a term, a rule, a lab or a challenge.
        if submitted and (topic := by_id("picker-before").firstElementChild):
            topic.click()
        elif submitted and matches:
            self._choose(matches[0][0]["slug"])

    def _add_waiting(self) -> None:
        """Add a screenful now and the rest later, so that a long list never holds up typing."""
        assert self._browse
        batch, self._waiting = self._waiting[:_CARDS_AT_ONCE], self._waiting[_CARDS_AT_ONCE:]
        self._results.append(
            *[
                self._tile(
                    listing, text("or {alias}", alias=alias) if alias else self._browse.caption(listing)
                )
                for listing, alias in batch
            ]
        )
        if self._waiting:
            self._timer = js.setTimeout(self._add_more, 16)

    def _tile(self, listing: "Listing", caption: str) -> Any:
        slug = listing["slug"]
        card = self._cards.get(slug)
        if card is None:
            is_classic = any(slug in slugs for _, slugs in self._classics["groups"])
            card = self._cards[slug] = _new_card(listing, "classics" if is_classic else "thumbnails")
            if slug == self._marked:
                card.setAttribute("aria-current", "true")
        card.lastElementChild.textContent = caption
        return card.parentNode


def _nothing(query: str, filtered: bool) -> Any:
    if filtered:
        title, advice = text("Nothing matches with these filters."), text("Try clearing one of them.")
    else:
        title = text("Nothing in the Lexicon matches “{query}”.", query=query)
        advice = text("Try a name (boat), a kind (gun), a period (p30), a speed (c/4) or a finder (Gosper).")
    empty = element("div", "picker-empty")
    empty.append(element("strong", "", title), element("p", "", advice))
    return empty


def _found(listing: "Listing") -> str:
    finders = listing.get("finder", "")
    if not ENGLISH:
        finders = listed(finders.replace(" and ", ", ").split(", "))
    return joined([finders, str(listing.get("year", ""))], ",")


def _new_card(listing: "Listing", sheet: str) -> Any:
    """Build a card by cloning a template, which takes far fewer DOM calls than creating each element."""
    slug, (name, aliases) = listing["slug"], listings.names(listing)
    is_machine = "picture" in listing
    tile = by_id("picker-machine" if is_machine else "picker-tile").content.firstElementChild.cloneNode(True)
    card = tile.firstElementChild
    card.value = slug
    lines = (name, aliases and text("Also called {names}", names=aliases), _found(listing))
    card.title = "\n".join(line for line in lines if line)
    card.setAttribute("aria-label", name)
    card.querySelector(".picker-name").textContent = name
    if is_machine:
        card.style.setProperty("--place", listing["picture"])
        return card
    card.querySelector("use").setAttribute("href", f"lexicon/{sheet}.svg#{slug}")
    stamp = tile.lastElementChild
    stamp.value = slug
    stamp.title = label = text("Add {name} to the board", name=name)
    stamp.setAttribute("aria-label", label)
    return card
