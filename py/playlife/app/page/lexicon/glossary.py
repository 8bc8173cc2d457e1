"""The Learn tab's glossary: the Lexicon's definitions of the words that a newcomer meets first."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.lexicon import links, listings
from playlife.app.page.shell.dom import by_id, element, show_error, text


class Glossary:
    """`read(slug)` shows a card."""

    def __init__(self, read: Callable[[str], None]) -> None:
        links.follow_clicks(by_id("glossary"), read)

    def fill(self) -> None:
        listings.fetch(f"cards/{links.LANGUAGE}/glossary", _fill)


def _fill(words: Any) -> None:
    if not words:
        show_error(text("The list of patterns did not load."))
    elif not by_id("glossary").firstElementChild:
        by_reading = {_as_read(word[1]): word for word in words}
        collator = js.Intl.Collator.new(links.LANGUAGE)  # Chinese goes by its pinyin.
        for reading in js.Array.of(*by_reading).sort(collator.compare):
            slug, name, definition = by_reading[reading]
            item, term, meaning = element("div", id="term-" + slug), element("dt"), element("dd")
            term.append(links.node([name, slug]))
            meaning.append(element("p"))
            meaning.firstElementChild.append(*map(links.node, definition))
            item.append(term, meaning)
            by_id("glossary").append(item)


def _as_read(term: str) -> str:
    """For sorting: swap a character for a homophone where the collator would use the wrong pronunciation."""
    return term.replace("耙", "爬").replace("长", "常")
