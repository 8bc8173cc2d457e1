"""Rewrites a query in the singular or in English. No DOM here, so CPython tests it too."""

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("es", "is"))
_SHORTEST_PLURAL = 4


def may_be_plural(word: str) -> bool:
    return len(word) >= _SHORTEST_PLURAL and word.endswith("s")


def singular(word: str, vocabulary: set[str]) -> str:
    """Return the singular if the word is the plural of one in the vocabulary, or else the word itself."""
    if may_be_plural(word):
        for ending, replacement in _PLURAL_ENDINGS:
            one = word[: -len(ending)] + replacement
            if word.endswith(ending) and one in vocabulary:
                return one
    return word


def in_english(query: str, dictionary: list[list[str]]) -> str:
    """Replace the Chinese terms in a query with English.

    `dictionary` has (Chinese, English) pairs, longest first, because Chinese has no spaces between words.
    """
    if query and max(query) > "~":
        for translation, english in dictionary:
            if translation in query:
                query = query.replace(translation, f" {english} ")
    return query
