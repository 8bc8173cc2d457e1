"""Filter and sort the Lexicon's entries by their facts. No DOM here, so CPython tests it too."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing

    Match = tuple[Listing, str]


def sift(matches: "list[Match]", choices: dict[str, str]) -> "list[Match]":
    """Filter and sort the matches.

    Role, kind, period and speed must equal the choice. Population and size are ranges such as "11-20". ""
    allows anything.
    """
    for fact in ("role", "kind", "period", "speed"):
        if wanted := choices.get(fact):
            matches = [match for match in matches if str(match[0].get(fact)) == wanted]
    for fact in ("population", "size"):
        if wanted := choices.get(fact):
            least, most = wanted.split("-")
            low, high = int(least), int(most or 1 << 29)
            matches = [match for match in matches if low <= (_measure(match[0], fact) or 0) <= high]
    order = choices.get("order")
    if not order:
        return matches
    fact = order.lstrip("-")
    # Group by value and sort the groups: MicroPython's sort is unstable, and slow on equal or ordered keys.
    groups: dict[Any, list[Match]] = {}
    for match in matches:
        groups.setdefault(_measure(match[0], fact), []).append(match)
    lacking = groups.pop(None, [])
    return [match for value in sorted(groups, reverse=fact != order) for match in groups[value]] + lacking


def pace(listing: "Listing") -> float:
    """Return the speed in cells a generation."""
    return float(listing["shift"][0] / listing["period"])


def _measure(listing: "Listing", fact: str) -> Any:
    """Return the value to filter or sort by, or None if there is none.

    Famous machines have no such values.
    """
    if fact == "size":
        return max(listing["width"], listing["height"]) if "width" in listing else None
    if fact == "speed":
        return pace(listing) if "speed" in listing else None
    return listing.get(fact)
