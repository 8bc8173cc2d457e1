"""Rank the Lexicon's index against what the user typed. No DOM here, so CPython tests it too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME, _ALIAS, _WORD_START, _INSIDE, _ALL_WORDS = range(5)


class Listing:
    """One entry of lexicon/index.json."""

    def __init__(self, record: "dict[str, Any]") -> None:
        self.slug: str = record["slug"]
        self.name: str = record["name"]
        self.aliases: list[str] = record["aliases"]
        self.finder: str | None = record["finder"]
        self.year: int | None = record["year"]


class Search:
    def __init__(self, listings: list[Listing], topics: dict[str, str]) -> None:
        """`topics` gives well-known slugs some more words to be found by. They also win ties."""
        self._candidates = [_Candidate(listing, topics.get(listing.slug)) for listing in listings]

    def find(self, query: str) -> list[tuple[Listing, str]]:
        """The matches, best first, each with the other name that it matched by, or ""."""
        words = _words(query)
        if not words:
            return []
        joined = "".join(words)
        ranked = []
        for place, candidate in enumerate(self._candidates):
            match = candidate.match(words, joined)
            if match:
                # MicroPython's sort is not stable, so the place is part of the key.
                ranked.append((match[0], candidate.obscurity, place, match[1]))
        return [(self._candidates[place].listing, alias) for _, _, place, alias in sorted(ranked)]


class _Candidate:
    def __init__(self, listing: Listing, topic: "str | None") -> None:
        self.listing = listing
        self.obscurity = len(listing.name) + (0 if topic else 1000)
        self._names = []
        vocabulary = _words(f"{listing.finder or ''} {listing.year or ''} {topic or ''}")
        for place, name in enumerate([listing.name] + listing.aliases):  # noqa: RUF005 (MicroPython)
            words = _words(name)
            vocabulary += words
            # The name from each of its words on, so that "glidergun" finds "Gosper glider gun".
            tails = "".join(" " + "".join(words[start:]) for start in range(len(words)))
            self._names.append(("".join(words), tails, name if place else ""))
        self._vocabulary = " " + " ".join(vocabulary)

    def match(self, words: list[str], joined: str) -> "tuple[int, str] | None":
        best = None
        for whole, tails, alias in self._names:
            if joined in whole:
                if joined == whole:
                    rank = _ALIAS if alias else _NAME
                else:
                    rank = _WORD_START if " " + joined in tails else _INSIDE
                if best is None or rank < best[0]:
                    best = (rank, alias)
        if best:
            return best
        for word in words:
            if " " + word not in self._vocabulary:
                return None
        return _ALL_WORDS, ""


def _words(text: str) -> list[str]:
    text = text.lower().replace("'", "").replace("’", "").replace("ö", "o")
    for mark in '-–_/.,()$"':
        text = text.replace(mark, " ")
    return text.split()
