"""Splits a query into facts and words, and rewrites it in other ways. No DOM here, so CPython tests it too."""

from playlife.text import speeds

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("es", "is"))
_SHORTEST_PLURAL = 4
_DIGITS = "0123456789"
_FILLER = ("what", "whats", "is", "are", "a", "an", "the", "with", "pattern", "patterns", "speed")
_CHINESE_FILLER = ("是什么", "什么是", "图案", "速度", "的")
_HEADINGS = {"o": "orthogonal", "d": "diagonal"}  # As in "c/4d".


def words_of(text: str) -> list[str]:
    text = text.lower().replace("'", "").replace("’", "").replace("ö", "o").replace("&", " and ")
    for mark in '-–_/.,()$"|?!:“”。、·\u3000':
        text = text.replace(mark, " ")
    return text.split()


def without_address(query: str) -> str:
    """The slug in the address of an entry, a term or a machine. Any other query is returned as it is."""
    for mark in ("lexicon=", "machine=", "/lexicon/", "/machines/"):
        if mark in query:
            return query.partition(mark)[2].partition("/")[0].partition("&")[0]
    return query


def parse(query: str) -> tuple[list[str], list[str]]:
    """Split a query into its periods and speeds, spelled as in the index, and its other words."""
    facts, words = [], []
    query = query.lower().replace("周期为", "周期").replace("周期", " period ")
    query = " ".join(query.replace("=", " ").split())
    for token in query.replace(" /", "/").replace("/ ", "/").replace(", ", ",").split():
        cells, mark, after = token.partition("c/")
        period, rest = _leading_count(after)
        if mark and period and (not cells or _is_count(cells)):
            facts.append(speeds.speed(int(period), (int(cells or 1), 0)))
            words += words_of(_HEADINGS.get(rest, rest))
        elif mark and cells.startswith("("):
            facts.append(token)
        else:
            words += words_of(token)
    others: list[str] = []
    for word in words:
        prefix = "period" if word.startswith("period") else "p"
        period, rest = _leading_count(word[len(prefix) :] if word.startswith(prefix) else "")
        if period and (len(rest) != 1 or rest > "~"):  # One letter more, as in "p4b", makes it a name.
            facts.append("p" + period)
            others += words_of(rest)
        elif _is_count(word) and others and others[-1] in ("p", "period"):
            others.pop()
            facts.append("p" + word)
        else:
            others.append(word)
    for at in range(1, len(others)):  # Chinese also puts the number first.
        if others[at] == "period" and _is_count(others[at - 1]):
            facts.append("p" + others[at - 1])
            return facts, others[: at - 1] + others[at + 1 :]
    return facts, others


def _leading_count(word: str) -> tuple[str, str]:
    """Split "30gun" into "30" and "gun". The first is "" unless the word starts with a positive number."""
    rest = word.lstrip(_DIGITS)
    count = word[: len(word) - len(rest)]
    return count if _is_count(count) else "", rest


def _is_count(word: str) -> bool:
    return bool(word.strip("0")) and not word.strip(_DIGITS)


def closed_up(words: list[str], vocabulary: set[str]) -> list[str]:
    """Join neighbours that make one known word, such as "space ship" or "space ships"."""
    closed: list[str] = []
    for word in words:
        if closed and singular(closed[-1] + word, vocabulary) in vocabulary:
            closed[-1] += word
        else:
            closed.append(word)
    return closed


def without_filler(query: str) -> str:
    """Drop the words that turn a name into a question, as in "what is a glider"."""
    for filler in _CHINESE_FILLER:
        query = query.replace(filler, " ")
    return " ".join([word for word in query.split() if word.replace("'", "") not in _FILLER])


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
