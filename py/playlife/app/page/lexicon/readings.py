"""Other ways to read a query: in the singular, and in English. No DOM here, so CPython tests it too."""

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("es", "is"))
_SHORTEST_PLURAL = 4


def may_be_plural(word: str) -> bool:
    return len(word) >= _SHORTEST_PLURAL and word.endswith("s")


def singular(word: str, vocabulary: set[str]) -> str:
    """The word itself, unless it is the plural of a known one."""
    if may_be_plural(word):
        for ending, replacement in _PLURAL_ENDINGS:
            one = word[: -len(ending)] + replacement
            if word.endswith(ending) and one in vocabulary:
                return one
    return word


def in_english(query: str, dictionary: list[list[str]]) -> str:
    """`dictionary` has pairs of a translation and its English, the longest first, since Chinese has no spaces."""
    if query and max(query) > "~":
        for translation, english in dictionary:
            if translation in query:
                query = query.replace(translation, f" {english} ")
    return query
