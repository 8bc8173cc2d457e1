"""Rank the Lexicon's index against what the user typed. No DOM here, so CPython tests it too."""

from typing import TYPE_CHECKING, Any

from playlife.app.page.lexicon import readings
from playlife.text.numerals import narrowed

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing

    # Rank, obscurity, index in the listings, and the alias that matched. Lower sorts first.
    Match = tuple[int, int, int, str]

_NAME, _ALIAS, _ROLE, _WORD_START, _INSIDE, _ALL_WORDS = range(6)
_SHORTEST_CORRECTED, _SHORTEST_CORRECTED_TWICE = 4, 8
_MACHINE_OBSCURITY, _MOST_OBSCURITY = 500, 1000
_TOPIC_OBSCURITY = {"term": 2000, "rule": 3000, "lab": 4000, "challenge": 5000}


class Search:
    """Finds patterns and topics by name, alias, role, period, speed or apgcode. It allows plurals and typos.

    A topic is a term, rule, lab or challenge. See site/search_index.py.
    """

    def __init__(self, index: dict[str, Any]) -> None:
        """`index` is lexicon/index.json. Its favourites win ties."""
        self._listings: list[Listing] = index["entries"] + index.get("topics", [])
        self._dictionary = index["dictionary"]
        self._favourites = {slug: order for order, slug in enumerate(index["favourites"])}
        self._obscurity = [self._obscurity_of(each) for each in self._listings]
        self._known_words: set[str] = set()
        self._by_length: dict[int, list[str]] = {}
        # A line for each listing, ending in its index. One `find` here is far quicker than a loop in MicroPython.
        self._lines = "".join(
            [f"{each['terms']}{each['tails']}\t{place}\n" for place, each in enumerate(self._listings)]
        ).encode()

    def find(self, query: str) -> "list[tuple[Listing, str]]":
        """The matches, best first, each with the other name that it matched by, or ""."""
        query = readings.without_address(narrowed(query).strip().lower())
        found = self._by_apgcode(query) or self._by_words(query)
        if not found and (shorter := readings.without_filler(query)) != query:
            found = self._by_words(shorter)
        best: dict[int, Match] = {}
        for match in found:
            best[match[2]] = min(match, best.get(match[2], match))
        # MicroPython's sort is not stable, so the entry's index is part of the key.
        return [(self._listings[place], alias) for _, _, place, alias in sorted(best.values())]

    def _obscurity_of(self, listing: "Listing") -> int:
        if "topic" in listing:  # Challenges keep the order of the course.
            kind = listing["topic"]
            return _TOPIC_OBSCURITY[kind] + (0 if kind == "challenge" else len(listing["name"]))
        order = self._favourites.get(listing["slug"])
        if order is None:
            return _MOST_OBSCURITY + len(listing["name"])
        return _MACHINE_OBSCURITY + order if "picture" in listing else len(listing["name"])

    @property
    def _vocabulary(self) -> set[str]:
        if not self._known_words:
            known = " ".join([each["terms"] + each["tails"] for each in self._listings])
            self._known_words = set(known.replace("|", " ").split())
        return self._known_words

    def _containing(self, part: str) -> list[int]:
        """The index of each listing whose line has this text."""
        lines, wanted, places = self._lines, part.encode(), []
        at = lines.find(wanted)
        while at >= 0:
            end = lines.find(b"\n", at)
            places.append(int(lines[lines.rfind(b"\t", 0, end) + 1 : end].decode()))
            at = lines.find(wanted, end)
        return places

    def _by_apgcode(self, query: str) -> "list[Match]":
        """A whole code finds only its own object. Its start, such as "xs6", finds all that share it."""
        if not query.startswith("x"):
            return []
        start = query if "_" in query else query + "_"
        found = [
            (_NAME if listing["apgcode"] == query else _WORD_START, self._obscurity[place], place, "")
            for place, listing in enumerate(self._listings)
            if listing.get("apgcode", "").startswith(start)
        ]
        return [match for match in found if match[0] == _NAME] or found

    def _by_words(self, query: str) -> "list[Match]":
        facts, words = readings.parse(query)
        if not (facts or words):
            return []
        found = self._ranked(facts, words)
        english = readings.in_english(query, self._dictionary)
        if english != query:
            found += self._ranked(*readings.parse(english))
        if len(words) > 1 and (closed := readings.closed_up(words, self._vocabulary)) != words:
            found += self._ranked(facts, closed) + self._ranked_in_singular(facts, closed)
        if any(readings.may_be_plural(word) for word in words):
            found += self._ranked_in_singular(facts, words)
        found = found or self._ranked_with_typos(facts, words)
        if facts:  # A name such as "p46 shuttle" is still a name.
            found += [match for match in self._ranked([], readings.words_of(english)) if match[0] <= _ALIAS]
        return found

    def _ranked(self, facts: list[str], words: list[str]) -> "list[Match]":
        if not (facts or words):
            return []
        joined = "".join(words)
        needed = [f" {fact} " for fact in facts] + [" " + word for word in words]
        ranked = []
        places = self._containing(max(needed, key=len)) + (self._containing(joined) if joined else [])
        for place in set(places):
            listing = self._listings[place]
            terms = listing["terms"]
            if joined and joined in listing["tails"] and all(fact in terms for fact in needed[: len(facts)]):
                rank, alias = _by_name(listing, joined)
            elif needed[0] in terms and all(term in terms for term in needed):
                rank, alias = _ALL_WORDS, ""
            else:
                continue
            if rank > _ROLE and joined == listing.get("role", "").lower().replace(" ", "") != "":
                ranked.append(self._of_role(place))
            else:
                ranked.append((rank, self._obscurity[place], place, alias))
        return ranked

    def _of_role(self, place: int) -> "Match":
        """Within a role, the favourites keep the order that the first page has."""
        listing, obscurity = self._listings[place], self._obscurity[place]
        if listing.get("topic") == "term":  # The definition of a category comes before its members.
            return _ALIAS, obscurity, place, ""
        order = obscurity if "topic" in listing else self._favourites.get(listing["slug"], obscurity)
        return _ROLE, order, place, ""

    def _ranked_in_singular(self, facts: list[str], words: list[str]) -> "list[Match]":
        """Search for the singular. A plural means a category, so an exact name match gets no priority."""
        singular = [readings.singular(word, self._vocabulary) for word in words]
        found = self._ranked(facts, singular) if singular != words else []
        return [self._of_role(match[2]) if match[0] < _ROLE else match for match in found]

    def _ranked_with_typos(self, facts: list[str], words: list[str]) -> "list[Match]":
        """Try each word's nearest known word, and then the nearest whole name."""
        for typed in [words, ["".join(words)]] if len(words) > 1 else [words]:
            attempts: list[list[str]] = [[]]
            for word in typed:
                nearest = self._nearest(word)
                attempts = [attempt + [each] for attempt in attempts for each in nearest][:4]  # noqa: RUF005
            found = [match for each in attempts if each != words for match in self._ranked(facts, each)]
            if found:
                return found
        return []

    def _nearest(self, word: str) -> list[str]:
        length = len(word)
        if length < _SHORTEST_CORRECTED or word.isdigit() or word in self._vocabulary:
            return [word]
        if not self._by_length:
            for each in self._vocabulary:
                self._by_length.setdefault(len(each), []).append(each)
        first, second = word[0], word[1]  # Looked for with `find`, because slices are slow in MicroPython.
        for slips in (1, 2) if length >= _SHORTEST_CORRECTED_TWICE else (1,):
            near = [
                each
                for size in range(length - slips, length + slips + 1)
                for each in self._by_length.get(size, ())
                if (each.find(first, 0, 2) >= 0 or each.find(second, 0, 2) >= 0)
                and _within(word, each, slips)
            ]
            if near:
                return sorted(near)
        return [word]


def search_terms(listing: "Listing", other_names: list[str], other_words: str) -> dict[str, str]:
    """What `Search` looks in. The build works it out, so that the first keystroke does not wait for it.

    The other names are keywords and translations, and the other words are translations too.
    """
    names = [listing["name"]] + listing.get("aliases", []) + other_names  # noqa: RUF005
    terms = readings.words_of(
        f"{listing.get('finder', '')} {listing.get('year', '')} {listing.get('heading', '')}"
    )
    for kind in [listing[fact] for fact in ("role", "kind") if fact in listing]:
        terms += readings.words_of(kind if kind.endswith("s") else f"{kind} {kind}s")
        terms.append(kind.lower().replace(" ", ""))
    terms += readings.words_of(other_words)
    if "period" in listing:
        terms.append(f"p{listing['period']}")
    if "speed" in listing:
        terms.append(listing["speed"])
        if listing["heading"] == "oblique":
            terms.append(listing["speed"].split(")")[1])
            if listing["shift"][0] == 2 * listing["shift"][1]:
                names.append("knightship")
    return _searchable(names, terms)


def name_terms(names: list[str], other_words: str = "") -> dict[str, str]:
    """Like `search_terms`, for what has only names and words. A period or speed in a name counts as a fact."""
    return _searchable(
        names, readings.words_of(other_words) + [fact for name in names for fact in readings.parse(name)[0]]
    )


def _searchable(full_names: list[str], other_terms: list[str]) -> dict[str, str]:
    names = [readings.words_of(name) for name in full_names]
    terms = other_terms + [word for words in names for word in words]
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
                rank = _ALIAS if place else _NAME
            else:
                rank = _WORD_START if " " + joined in tails else _INSIDE
            if rank < best[0]:
                best = (rank, alias)
    return best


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
