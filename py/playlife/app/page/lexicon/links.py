"""Linked text, as site/cards.py writes it, on the page."""

from collections.abc import Callable
from typing import Any

from playlife.app.page.shell.dom import ENGLISH, element, listen, svg_element
from playlife.text.slugs import MACHINE

LANGUAGE = "en" if ENGLISH else "zh-CN"
_PICTURE_CELL, _LARGEST_PICTURE = 4, 48  # In pixels.


def node(piece: Any) -> Any:
    """A piece is plain text, [text, slug] for a link, or [text, width, height, path] for a picture."""
    if isinstance(piece, str):
        return piece
    if len(piece) == 2:
        words, slug = piece
        href = "#machine=" + slug[len(MACHINE) :] if slug.startswith(MACHINE) else "#lexicon=" + slug
        link = element("a", "entry-link", words, href=href, data_slug=slug)
        if not ENGLISH and max(words) <= "~":
            link.lang = "en"
        return link
    words, width, height, path = piece
    cell = min(_PICTURE_CELL, _LARGEST_PICTURE / max(width, height))
    size = {"width": width * cell, "height": height * cell}
    picture = svg_element("svg", viewBox=f"0 0 {width} {height}", aria_hidden="true", **size)
    picture.append(svg_element("path", d=path))
    pictured = element("span", "entry-object", words)
    pictured.append(picture)
    return pictured


def follow_clicks(within: Any, read: Callable[[str], None]) -> None:
    """Read a link's card on a plain click. With a modifier key, the browser opens its address as usual."""

    def click(event: Any) -> None:
        link = event.target.closest("[data-slug]")
        if link and not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            read(link.getAttribute("data-slug"))

    listen(within, "click", click)
