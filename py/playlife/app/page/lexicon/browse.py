"""The whole Lexicon behind the picker: its search, and the controls that filter and sort it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.app.page.lexicon import facts
from playlife.app.page.lexicon.filters import pace, sift
from playlife.app.page.lexicon.search import Search
from playlife.app.page.shell.dom import by_id, element, joined, listen, on_click, text

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing

_CONTROLS = ("role", "kind", "period", "speed", "population", "size", "order")


class LexiconBrowser:
    """Searches, filters and sorts the full Lexicon.

    Calls `changed()` when the user changes a filter or the order.
    """

    def __init__(self, index: dict[str, Any], changed: Callable[[], object]) -> None:
        listings: list[Listing] = index["entries"]
        self._listings = listings
        self._search = Search(index)
        self._roles = facts.roles()
        self._choices: dict[str, str] = {}
        present = {each.get("kind") for each in listings}
        periods = sorted({each["period"] for each in listings if "period" in each})
        speeds = sorted({(-pace(each), each["speed"]) for each in listings if "speed" in each})
        _offer("role", sorted(self._roles.items(), key=lambda pair: pair[0].lower()))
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
        if query:
            return sift(self._search.find(query), self._choices)
        # Famous machines have their own section, and are listed here only when the filter asks for them.
        machines = self._choices["role"] == MACHINE_ROLE
        listed = [(each, "") for each in self._listings if (each["role"] == MACHINE_ROLE) == machines]
        return sift(listed, self._choices)

    @property
    def filtered(self) -> bool:
        return any(value for name, value in self._choices.items() if name != "order")

    def caption(self, listing: "Listing") -> str:
        """Return a card's caption: the value that the list is sorted by, or else the role with its speed or
        period.
        """
        order = self._choices["order"].lstrip("-")
        role = self._roles[listing["role"]]
        if listing["role"] == MACHINE_ROLE:
            return role
        if order == "population":
            return text("{count} cells", count=facts.number(listing["population"]))
        if order == "size":
            return facts.size(listing)
        if order == "kind":
            return facts.kinds()[listing["kind"]]
        if not (order or facts.plays_its_role(listing)):
            return role
        if "speed" in listing and order != "period":
            return joined((role, listing["speed"]), ",")
        return joined((role, f"p{listing['period']}"), ",") if listing.get("period", 1) > 1 else role

    def _read(self) -> None:
        self._choices = {name: by_id("picker-" + name).value for name in _CONTROLS}
        active = any(self._choices.values())
        by_id("picker-filter").classList.toggle("active", active)
        by_id("picker-unfilter").hidden = not active


def _offer(control: str, options: list[tuple[str, str]]) -> None:
    by_id("picker-" + control).append(
        *[element("option", "", label, value=value) for value, label in options]
    )
