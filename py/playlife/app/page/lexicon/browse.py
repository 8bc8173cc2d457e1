"""The whole Lexicon behind the picker: its search, and the controls that filter and sort it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.app.page.lexicon import facts
from playlife.app.page.lexicon.filters import pace, sift
from playlife.app.page.lexicon.search import Search
from playlife.app.page.shell.dom import ENGLISH, by_id, element, joined, listen, on_click, text

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing

_CONTROLS = ("role", "kind", "period", "speed", "population", "size", "order")
_TOPICS_BEFORE, _TOPICS_AT_FIRST = 3, 12


class LexiconBrowser:
    """Searches, filters and sorts the full Lexicon, and lists the topics that a search finds.

    Calls `changed()` when the user changes a filter or the order.
    """

    def __init__(self, index: dict[str, Any], changed: Callable[[], object]) -> None:
        listings: list[Listing] = index["entries"]
        self._listings = listings
        self._search = Search(index)
        self._labels = facts.labels()
        self._choices: dict[str, str] = {}
        periods = sorted({each["period"] for each in listings if "period" in each})
        speeds = sorted({(-pace(each), each["speed"]) for each in listings if "speed" in each})
        for fact in ("role", "kind"):
            present = sorted({each[fact] for each in listings if fact in each}, key=lambda name: name.lower())
            _offer(fact, [(name, self._labels[name]) for name in present])
        _offer("period", [(str(period), facts.number(period)) for period in periods])
        _offer("speed", [(speed, speed) for _, speed in speeds])

        def clear() -> None:
            self.clear()
            changed()

        listen(by_id("picker-filters"), "change", lambda _event: changed())
        on_click("picker-unfilter", clear)
        self._topics = TopicRows()
        # The picker does not search for an empty field.
        field = by_id("picker-search")
        listen(field, "input", lambda _event: None if field.value.strip() else self._topics.show([]))

    def clear(self) -> None:
        by_id("picker-filters").reset()
        self._topics.show([])
        self._read()

    def find(self, query: str) -> "list[tuple[Listing, str]]":
        """List the topics, and return the entries to show, each with the other name that it matched by, or ""."""
        self._read()
        if query:
            found = self._search.find(query)
            self._topics.show([] if self.filtered else found)
            return sift([match for match in found if "topic" not in match[0]], self._choices)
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
        role = self._labels[listing["role"]]
        if listing["role"] == MACHINE_ROLE:
            return role
        if order == "population":
            return text("{count} cells", count=facts.number(listing["population"]))
        if order == "size":
            return facts.size(listing)
        if order == "kind":
            return self._labels[listing["kind"]]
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


class TopicRows:
    """The rows for terms, rules, labs and challenges. topics.py opens the one that is chosen."""

    def __init__(self) -> None:
        self._labels = {
            "term": text("Term"),
            "rule": text("Rule"),
            "lab": text("Lab"),
            "challenge": text("Challenge"),
        }
        self._waiting: list[tuple[Listing, str]] = []
        self._rows: dict[tuple[str, str, str], Any] = {}
        on_click("picker-more", self._show_waiting)

    def show(self, found: "list[tuple[Listing, str]]") -> None:
        """The few topics that match better than every pattern go before the patterns, and the rest after."""
        topics = [match for match in found if "topic" in match[0]]
        most = _TOPICS_BEFORE if len(topics) < len(found) else _TOPICS_AT_FIRST
        leading = 0
        while leading < min(most, len(topics)) and "topic" in found[leading][0]:
            leading += 1
        self._waiting = topics[_TOPICS_AT_FIRST:]
        by_id("picker-before").replaceChildren(*[self._row(*each) for each in topics[:leading]])
        after = topics[leading:_TOPICS_AT_FIRST]
        by_id("picker-after").replaceChildren(*[self._row(*each) for each in after])
        by_id("picker-more").hidden = not self._waiting
        by_id("picker-more").textContent = text("Show {count} more", count=len(self._waiting))
        total = text("1 match") if len(found) == 1 else text("{count} matches", count=len(found))
        by_id("picker-total").textContent = total if topics else ""

    def _show_waiting(self) -> None:
        rows = [self._row(*each) for each in self._waiting]
        by_id("picker-after").append(*rows)
        by_id("picker-more").hidden = True
        rows[0].focus()

    def _row(self, topic: "Listing", alias: str) -> Any:
        key = topic["topic"], topic["slug"], alias
        if key not in self._rows:
            self._rows[key] = self._new_row(topic, alias)
        row = self._rows[key]
        if topic["topic"] == "lab":  # As in the Labs tab, it waits for the engine.
            row.setAttribute("data-needs-engine", "")
            row.disabled = by_id("lab-list").querySelector("button").disabled
        return row

    def _new_row(self, topic: "Listing", alias: str) -> Any:
        kind = topic["topic"]
        row = element("button", "picker-topic", type="button", name=kind, value=topic["slug"])
        label = self._labels[kind]
        if alias and kind != "lab":  # A lab's keywords are not other names for it.
            label = text("or {alias}", alias=alias) + " · " + label
        row.append(
            element("strong", "", topic["name" if ENGLISH else "zh_name"]),
            element("small", "", label),
            element("span", "", topic["about"][0 if ENGLISH else 1]),
        )
        return row


def _offer(control: str, options: list[tuple[str, str]]) -> None:
    by_id("picker-" + control).append(
        *[element("option", "", label, value=value) for value, label in options]
    )
