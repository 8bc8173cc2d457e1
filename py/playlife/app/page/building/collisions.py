"""The list of two-glider collisions, grouped by what they leave."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.building import OpenCollision
from playlife.app.page.lexicon import listings
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, counted, element, listed, listen, named, show_error, text


class CollisionList:
    """Lists the collisions in the Patterns tab, and opens the one that is chosen."""

    def __init__(self, worker: Connection) -> None:
        self._worker, self._body = worker, by_id("collisions-body")
        listen(self._body, "click", self._click)

    def fill(self) -> None:
        _with_groups(self._show)

    def build(self, slug: str) -> None:
        _with_groups(lambda groups: self._open(groups, slug, play=True))

    def _click(self, event: Any) -> None:
        if card := event.target.closest(".picker-card"):
            _with_groups(lambda groups: self._open(groups, card.value, play=False))

    def _open(self, groups: Any, slug: str, play: bool) -> None:
        (group,) = [each for each in groups if any(member["slug"] == slug for member in each["members"])]
        name = text("Two gliders → {result}", result=_result(group))
        self._worker.send(OpenCollision(slug=slug, name=name, play=play))
        panel.close_sheet()

    def _show(self, groups: Any) -> None:
        if self._body.firstChild:
            return
        for group in groups:
            heading, grid = element("div", "picker-group"), element("div", "picker-grid")
            count = len(group["members"])
            ways = text("One way") if count == 1 else text("{count} ways", count=count)
            heading.append(element("h3", "", _result(group)), element("p", "", ways))
            grid.append(*[_tile(member, _result(group)) for member in group["members"]])
            self._body.append(heading, grid)


def _with_groups(then: Callable[[Any], object]) -> None:
    def arrived(file: Any) -> None:
        if file:
            then(file["groups"])
        else:
            show_error(text("The list of patterns did not load."))

    listings.fetch("collisions", arrived)


def _result(group: Any) -> str:
    if group["name"]:
        return named(group["name"])
    return listed([counted(name, count) for name, count in group["output"]]) or text("nothing")


def _tile(member: Any, result: str) -> Any:
    tile = by_id("picker-tile").content.firstElementChild.cloneNode(True)
    card, stamp = tile.firstElementChild, tile.lastElementChild
    card.value = stamp.value = slug = member["slug"]
    card.querySelector("use").setAttribute("href", f"lexicon/collisions.svg#{slug}")
    card.querySelector(".picker-name").textContent = text("Head-on") if member["head_on"] else text("At 90°")
    card.lastElementChild.textContent = text("{count} generations", count=member["generation"])
    stamp.title = text("Add {name} to the board", name=text("Two gliders → {result}", result=result))
    stamp.setAttribute("aria-label", stamp.title)
    return tile
