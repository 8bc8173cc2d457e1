"""Rank the Lexicon's index against what the user typed. No DOM here, so CPython tests it too."""

from typing import TYPE_CHECKING

from playlife import speeds

if TYPE_CHECKING:
    from playlife.page.lexicon.listings import Listing

_NAME, _ALIAS, _WORD_START, _INSIDE, _ALL_WORDS = range(5)
_SHORTEST_CORRECTED, _SHORTEST_CORRECTED_TWICE = 4, 8


class Search:
    def __init__(self, listings: "list[Listing]", classics: list[str]) -> None:
        """`listings` carry their `search_terms`. The slugs in `classics` win ties."""
        self._listings = listings
        self._obscurity = [len(each["name"]) + (0 if each["slug"] in classics else 1000) for each in listings]
        self._vocabulary: set[str] = set()

    def find(self, query: str) -> "list[tuple[Listing, str]]":
        """The matches, best first, each with the other name that it matched by, or ""."""
        facts, words = _parse(query)
        if not (facts or words):
            return []
        found = self._ranked(facts, words) or self._ranked_with_typos(facts, words)
        if facts:  # A name such as "p46 shuttle" is still a name.
            named = [match for match in self._ranked([], _words(query)) if match[0] <= _ALIAS]
            places = [match[2] for match in named]
            found = named + [match for match in found if match[2] not in places]
        # MicroPython's sort is not stable, so the place is part of the key.
        return [(self._listings[place], alias) for _, _, place, alias in sorted(found)]

    def _ranked(self, facts: list[str], words: list[str]) -> list[tuple[int, int, int, str]]:
        joined = "".join(words)
        needed = [f" {fact} " for fact in facts] + [" " + word for word in words]
        ranked = []
        for place, listing in enumerate(self._listings):
            terms = listing["terms"]
            if joined and joined in listing["tails"] and all(fact in terms for fact in needed[: len(facts)]):
                rank, alias = _by_name(listing, joined)
                ranked.append((rank, self._obscurity[place], place, alias))
            elif needed[0] in terms and all(term in terms for term in needed):
                ranked.append((_ALL_WORDS, self._obscurity[place], place, ""))
        return ranked

    def _ranked_with_typos(self, facts: list[str], words: list[str]) -> list[tuple[int, int, int, str]]:
        """Try each word's nearest known word, and then the nearest whole name."""
        if not self._vocabulary:
            known = " ".join([each["terms"] + each["tails"] for each in self._listings])
            self._vocabulary = set(known.replace("|", " ").split())
        for typed in [words, ["".join(words)]] if len(words) > 1 else [words]:
            attempts: list[list[str]] = [[]]
            for word in typed:
                nearest = self._nearest(word)
                attempts = [attempt + [each] for attempt in attempts for each in nearest][:4]  # noqa: RUF005
            best = {}
            found = [match for each in attempts if each != words for match in self._ranked(facts, each)]
            for match in sorted(found, reverse=True):
                best[match[2]] = match
            if best:
                return list(best.values())
        return []

    def _nearest(self, word: str) -> list[str]:
        length = len(word)
        if length < _SHORTEST_CORRECTED or word.isdigit() or word in self._vocabulary:
            return [word]
        first, second = word[0], word[1]
        for slips in (1, 2) if length >= _SHORTEST_CORRECTED_TWICE else (1,):
            near = [
                each
                for each in self._vocabulary
                if -slips <= len(each) - length <= slips
                and (first in each[:2] or second in each[:2])
                and _within(word, each, slips)
            ]
            if near:
                return sorted(near)
        return [word]


def search_terms(listing: "Listing", other_names: list[str], other_kind: str) -> dict[str, str]:
    """What `Search` looks in. The build works it out, so that the first keystroke does not wait for it.

    The other names and kind are translations.
    """
    names = [_words(name) for name in [listing["name"]] + listing.get("aliases", [])]  # noqa: RUF005
    names += [_words(name) for name in other_names]
    terms = [word for words in names for word in words]
    terms += _words(f"{listing.get('finder', '')} {listing.get('year', '')} {listing.get('heading', '')}")
    kind = listing["kind"]
    terms += _words(kind if kind.endswith("s") else f"{kind} {kind}s") + _words(other_kind)
    if "period" in listing:
        terms.append(f"p{listing['period']}")
    if "speed" in listing:
        terms.append(listing["speed"])
        if listing["heading"] == "oblique":
            terms.append(listing["speed"].split(")")[1])
    return {
        "terms": " " + " ".join(sorted(set(terms))) + " ",
        # Each name from each of its words on, so that "glidergun" finds "Gosper glider gun".
        "tails": "|".join("".join(" " + "".join(name[at:]) for at in range(len(name))) for name in names),
    }


def _by_name(listing: "Listing", joined: str) -> tuple[int, str]:
    best, aliases = (_ALL_WORDS, ""), listing.get("aliases", [])
    for place, tails in enumerate(listing["tails"].split("|")):
        if joined in tails:
            alias = aliases[place - 1] if 0 < place <= len(aliases) else ""
            if tails.split()[0] == joined:
                rank = _ALIAS if alias else _NAME
            else:
                rank = _WORD_START if " " + joined in tails else _INSIDE
            if rank < best[0]:
                best = (rank, alias)
    return best


def _parse(query: str) -> tuple[list[str], list[str]]:
    """The periods and speeds in a query, spelled as `search_terms` does, and its other words."""
    facts, words = [], []
    query = " ".join(query.lower().replace("period-", "period ").replace("周期", " period ").split())
    for token in query.replace(" /", "/").replace("/ ", "/").replace(", ", ",").split():
        cells, mark, period = token.partition("c/")
        if mark and _is_count(period) and (not cells or _is_count(cells)):
            facts.append(speeds.speed(int(period), (int(cells or 1), 0)))
        elif mark and cells.startswith("("):
            facts.append(token)
        else:
            words += _words(token)
    rest: list[str] = []
    for word in words:
        if word[0] == "p" and _is_count(word[1:]):
            facts.append(word)
        elif _is_count(word) and rest and rest[-1] in ("p", "period"):
            rest.pop()
            facts.append("p" + word)
        else:
            rest.append(word)
    return facts, rest


def _is_count(word: str) -> bool:
    return bool(word.strip("0")) and not word.strip("0123456789")


def _within(one: str, other: str, slips: int) -> bool:
    """Whether this many letters added, dropped, changed or swapped turn one word into the other."""
    if not slips or not (one and other):
        return one == other or len(one + other) <= slips
    at, end = 0, min(len(one), len(other))
    while at < end and one[at] == other[at]:
        at += 1
    after, slips = at + 1, slips - 1
    return (
        _within(one[after:], other[after:], slips)
        or _within(one[at:], other[after:], slips)
        or _within(one[after:], other[at:], slips)
        or (
            one[at : at + 2] == other[after : at + 2] + other[at:after]
            and _within(one[at + 2 :], other[at + 2 :], slips)
        )
    )


def _words(text: str) -> list[str]:
    text = text.lower().replace("'", "").replace("’", "").replace("ö", "o")
    for mark in '-–_/.,()$"|':
        text = text.replace(mark, " ")
    return text.split()
