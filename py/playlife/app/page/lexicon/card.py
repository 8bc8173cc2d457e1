"""The card beside the board, for an entry, a machine or a term. site/cards.py has worded and linked it."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages.lexicon import card_part
from playlife.app.page.lexicon import links, listings
from playlife.app.page.shell.dom import (
    by_id,
    element,
    listed,
    listen,
    on_click,
    show_error,
    svg_element,
    text,
)

_UNFOLDED = "(min-width: 661px) and (min-height: 501px)"
_LINKS_AT_FIRST = 6


class Card:
    """`read(slug)` follows a link, `open_example(example)` replaces the board, and `close()` dismisses the card."""

    def __init__(
        self, read: Callable[[str], None], open_example: Callable[[str], None], close: Callable[[], None]
    ) -> None:
        self._wanted: tuple[str, str, bool] = ("", "", False)
        on_click("entry-close", close)
        on_click("entry-back", lambda: js.history.back())
        on_click("entry-open", lambda: open_example(by_id("entry-open").value))
        links.follow_clicks(by_id("entry"), read)

    def show(self, slug: str, on_board: str, is_read: bool, can_go_back: bool) -> None:
        """Show a card, or hide it if `slug` is empty. One that `is_read` unfolds and takes the focus."""
        wanted = self._wanted = slug, on_board, is_read

        def arrived(cards: Any) -> None:
            if wanted != self._wanted:
                return
            by_id("entry").removeAttribute("data-awaited")
            if cards is None:
                show_error(text("The list of patterns did not load."))
            elif slug in cards:
                is_new = by_id("entry").hidden or by_id("entry").getAttribute("data-card") != slug
                by_id("entry-back").hidden = not can_go_back
                _offer_example(cards[slug], on_board)
                if is_new:
                    _fill(slug, cards[slug])
                    _reveal(is_read)
            else:
                by_id("entry").hidden = True

        if slug:
            listings.fetch(f"cards/{links.LANGUAGE}/{card_part(slug)}", arrived)
        else:
            arrived({})


def _reveal(is_read: bool) -> None:
    if is_read or by_id("entry").hidden:
        by_id("entry-fold").open = is_read or js.matchMedia(_UNFOLDED).matches
    by_id("entry").hidden = False
    by_id("entry").scrollTop = 0
    if is_read:  # The link that had the focus has gone.
        by_id("entry-name").parentNode.focus()


def _fill(slug: str, card: dict[str, Any]) -> None:
    by_id("entry").setAttribute("data-card", slug)
    for name in ("name", "kind", "aliases", "credit"):
        by_id("entry-" + name).textContent = card.get(name, "")
    for name in ("note", "description"):
        by_id("entry-" + name).replaceChildren(*map(links.node, card.get(name, ())))
    by_id("entry-as-drawn").hidden = "as_drawn" not in card
    by_id("entry-build").value = card.get("collision", "")
    by_id("entry-build").hidden = "collision" not in card
    by_id("entry-facts").replaceChildren()
    for label, value in card.get("figures", ()):
        by_id("entry-facts").append(_figure("dt", label), _figure("dd", value))
    by_id("entry-related").replaceChildren()
    for heading, members, unlisted in card.get("related", ()):
        by_id("entry-related").append(element("dt", content=heading), element("dd"))
        by_id("entry-related").lastElementChild.append(_group(members, unlisted))


def _offer_example(card: dict[str, Any], on_board: str) -> None:
    button = by_id("entry-open")
    example, name = card.get("example", ("", ""))
    button.value, button.hidden = example, example in ("", on_board)
    button.replaceChildren()
    if not button.hidden:
        if ":" not in example:  # Only entries are on the sheet of thumbnails.
            picture = svg_element("svg", viewBox="0 0 84 84", aria_hidden="true")
            picture.append(svg_element("use", href="lexicon/thumbnails.svg#" + example))
            button.append(picture)
        button.append(element("span", content=text("Open {name} on the board", name=name)))
        button.lastElementChild.setAttribute("translate", "no")


def _figure(tag: str, piece: Any) -> Any:
    cell = element(tag)
    if isinstance(piece, str):
        cell.append(piece)
    else:
        cell.append(element("button", "entry-term", piece[0], type="button", data_slug=piece[1]))
    return cell


def _group(members: list[Any], unlisted: int) -> Any:
    """A list of links. A long one starts short, with a button for the rest."""
    group, comma = element("p", translate="no"), listed(["", ""])  # Rare patterns keep their English names.

    def fill(shown: list[Any]) -> None:
        group.replaceChildren(*[node for member in shown for node in (comma, links.node(member))][1:])

    def unfold(_event: object) -> None:
        fill(members)
        if unlisted:
            group.append(comma + text("{count} more", count=unlisted))
        group.children.item(_LINKS_AT_FIRST).focus()

    if len(members) <= _LINKS_AT_FIRST + 1:
        fill(members)
    else:
        fill(members[:_LINKS_AT_FIRST])
        rest = len(members) - _LINKS_AT_FIRST + unlisted
        more = element("button", "entry-term", text("{count} more", count=rest), type="button")
        listen(more, "click", unfold)
        group.append(comma, more)
    return group
