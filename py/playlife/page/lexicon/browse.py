"""The whole Lexicon behind the picker: its search, and the controls that filter and sort it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.page.lexicon import facts
from playlife.page.lexicon.filters import pace, sift
from playlife.page.lexicon.search import Search
from playlife.page.shell.dom import by_id, element, listen, on_click, text

if TYPE_CHECKING:
    from playlife.page.lexicon.listings import Listing

_CONTROLS = ("kind", "period", "speed", "population", "size", "order")


class Browse:
    """Calls `changed()` when the user changes a filter or the order."""

    def __init__(self, listings: "list[Listing]", classics: list[str], changed: Callable[[], object]) -> None:
        self._listings = listings
        self._search = Search(listings, classics)
        self._choices: dict[str, str] = {}
        present = {each["kind"] for each in listings}
        periods = sorted({each["period"] for each in listings if "period" in each})
        speeds = sorted({(-pace(each), each["speed"]) for each in listings if "speed" in each})
        _offer("kind", sorted((kind, name) for kind, name in facts.kinds().items() if kind in present))
        _offer("period", [(str(period), facts.number(period)) for period in periods])
        _offer("speed", [(speed, speed) for _, speed in speeds])

        def clear() -> None:
            self.clear()
            changed()

        listen(by_id("picker-filters"), "change", lambda _event: changed())
        on_click("picker-unfilter", clear)

    def clear(self) -> None:
        by_id("picker-filters").reset()
        self._read()

    def find(self, query: str) -> "list[tuple[Listing, str]]":
        """The entries to show, each with the other name that it matched by, or ""."""
        self._read()
        return sift(
            self._search.find(query) if query else [(each, "") for each in self._listings], self._choices
        )

    @property
    def filtered(self) -> bool:
        return any(value for name, value in self._choices.items() if name != "order")

    def caption(self, listing: "Listing") -> str:
        """The fact that the list is sorted by, or else the entry's kind and pace."""
        order = self._choices["order"].lstrip("-")
        if order == "population":
            return text("{count} cells", count=facts.number(listing["population"]))
        if order == "size":
            return facts.size(listing)
        kind = facts.kinds()[listing["kind"]]
        if "speed" in listing and order != "period":
            return f"{kind}, {listing['speed']}"
        return f"{kind}, p{listing['period']}" if listing.get("period", 1) > 1 else kind

    def _read(self) -> None:
        self._choices = {name: by_id("picker-" + name).value for name in _CONTROLS}
        active = any(self._choices.values())
        by_id("picker-filter").classList.toggle("active", active)
        by_id("picker-unfilter").hidden = not active


def _offer(control: str, options: list[tuple[str, str]]) -> None:
    by_id("picker-" + control).append(
        *[element("option", "", label, value=value) for value, label in options]
    )
