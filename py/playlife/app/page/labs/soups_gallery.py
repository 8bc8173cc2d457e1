"""The soup search's finds and longest-lived soups, as tiles that keep their order while they change."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.labs import LAB, Action, soups
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.widgets import button, container, heading, paragraph
from playlife.app.page.shell import preferences
from playlife.app.page.shell.dom import element, listen, named, svg_element, text

_PHASE_MILLISECONDS = 250
_STEADY_MILLISECONDS = 700  # After the pointer last moved, so that a tile does not slip from under a click.
_ARRIVAL = [{"opacity": 0, "transform": "scale(0.6)"}, {"opacity": 1, "transform": "none"}]
_ARRIVAL_MILLISECONDS = 350


class Gallery:
    """Shows a search's finds as tiles. `leave_for(action)` opens one on the board."""

    def __init__(self, lab: Lab, leave_for: Callable[[Action], object]) -> None:
        self._lab, self._leave_for = lab, leave_for
        self._finds, self._longest = _TileList("soup-finds"), _TileList("soup-longest")
        self._unshown: list[soups.Report] = []
        self._pointed_at = self._timer = self._clock = self._phase = 0
        self._tick = jsffi.create_proxy(self._next_phase)
        self._awaiting_more = False
        self._catch_up = jsffi.create_proxy(self._show_unshown)
        self._more = button(text("Show more"), self._ask_for_more)
        self._empty = paragraph(
            text(
                "A soup is a patch of random cells. Each runs until it settles, and what it leaves is collected here."
            ),
            quiet=True,
        )
        self._aside = container(
            "section", "soup-aside", heading(text("Longest-lived soups")), self._longest.node
        )
        finds = heading(text("Finds, rarest first")), self._empty, self._finds.node, self._more
        self.node = container("div", "soup-shelves", container("section", "soup-main", *finds), self._aside)
        for event in ("pointermove", "pointerdown"):
            for shelf in (self._finds, self._longest):
                listen(shelf.node, event, self._note_pointer, passive=True)
        lab.on(soups.Begun, self._clear)
        lab.on(soups.Report, self._hear)
        lab.worker.watch(LAB, self._set_clock)

    def _set_clock(self, showing: str) -> None:
        """SVG's own animation would lay the page out at every frame, on a core that the search needs."""
        js.clearInterval(self._clock)
        if showing == self._lab.name:
            self._clock = js.setInterval(self._tick, _PHASE_MILLISECONDS)

    def _next_phase(self) -> None:
        if not (preferences.reduced_motion() or js.document.hidden):
            self._phase += 1
            for tile in self._finds.tiles.values():
                tile.drawing.show(self._phase)

    def _ask_for_more(self) -> None:
        self._awaiting_more = True
        self._lab.send(soups.ShowMore())

    def _note_pointer(self, event: Any) -> None:
        self._pointed_at = event.timeStamp

    def _clear(self, _sent: soups.Begun) -> None:
        self._unshown, self._pointed_at = [], 0
        self._finds.clear()
        self._longest.clear()
        self.node.scrollTop = 0

    def _hear(self, report: soups.Report) -> None:
        self._unshown.append(report)
        self._show_unshown()

    def _show_unshown(self) -> None:
        js.clearTimeout(self._timer)
        wait = self._pointed_at + _STEADY_MILLISECONDS - js.performance.now()
        if wait > 0 and not self._awaiting_more:
            self._timer = js.setTimeout(self._catch_up, wait)
        elif self._unshown:
            reports, self._unshown, self._awaiting_more = self._unshown, [], False
            self._show(reports)

    def _show(self, reports: list[soups.Report]) -> None:
        descriptions: dict[str, soups.Description] = {}
        pictures: dict[str, soups.Picture] = {}
        for report in reports:
            descriptions.update(report.new_finds)
            pictures.update(report.new_soups)
        report = reports[-1]
        self._finds.arrange(
            [(code, (count, first)) for code, count, first in report.finds],
            lambda code: self._find_tile(code, descriptions[code]),
        )
        self._longest.arrange(
            [(str(number), (lifespan, number)) for number, lifespan in report.longest],
            lambda number: self._soup_tile(pictures[number]),
        )
        self._empty.hidden, self._aside.hidden = bool(report.finds), not report.longest
        self._more.hidden = len(report.finds) == report.kinds

    def _find_tile(self, code: str, found: soups.Description) -> "_Tile":
        def open_find(_event: object) -> None:
            if code.startswith("x"):
                self._leave_for(soups.OpenFind(code=code))
            else:
                self._open_soup(tile)

        def show(count: int, first: int) -> None:
            times.textContent = f"× {count:,}"
            source.textContent = text("Soup {number}", number=first)

        times, kind = element("span", "soup-count"), _kind(found)
        name = element("strong", content=named(found["name"]) if found["name"] else kind)
        drawing = _Drawing(found["picture"])
        main = container("button", "soup-find", drawing.node, name, times)
        main.title = kind + "\n" + code
        source = element("button", "soup-source", title=text("Open the first soup that made it"))
        tile = _Tile(container("li", "", main, source), drawing, show)
        tile.node.setAttribute("data-code", code)
        tile.node.setAttribute("data-kind", found["kind"])
        listen(main, "click", open_find)
        listen(source, "click", lambda _: self._open_soup(tile))
        return tile

    def _soup_tile(self, picture: soups.Picture) -> "_Tile":
        def show(lifespan: int, number: int) -> None:
            age.textContent = text("{count} generations", count=f"≈{lifespan:,}")
            name.textContent = text("Soup {number}", number=number)

        age, name = element("strong"), element("span", "soup-count")
        drawing = _Drawing(picture)
        main = container("button", "soup-find", drawing.node, age, name)
        tile = _Tile(container("li", "", main), drawing, show)
        listen(main, "click", lambda _: self._open_soup(tile))
        return tile

    def _open_soup(self, tile: "_Tile") -> None:
        number = tile.figures[1]
        title = text("Soup {number}", number=self._lab.settings["root"] + str(number))
        self._leave_for(soups.OpenSoup(number=number, title=title))


class _Drawing:
    def __init__(self, picture: soups.Picture) -> None:
        self._phases, side = picture["phases"], picture["side"] + 2
        self._path = svg_element("path", d=self._phases[0])
        self.node = svg_element("svg", viewBox=f"-1 -1 {side} {side}", aria_hidden="true")
        self.node.append(self._path)

    def show(self, phase: int) -> None:
        if len(self._phases) > 1:
            self._path.setAttribute("d", self._phases[phase % len(self._phases)])


class _Tile:
    def __init__(self, node: Any, drawing: _Drawing, show: Callable[[int, int], None]) -> None:
        self.node, self.drawing, self.show = node, drawing, show
        self.figures = (0, 0)
        """What it is ranked by, and its soup's number."""


class _TileList:
    """A list of tiles. It moves as few as it can, since each must then be laid out and painted again."""

    def __init__(self, name: str) -> None:
        self.node = element("ol", "soup-tiles")
        self.node.id = name
        self.tiles: dict[str, _Tile] = {}
        self._order: list[str] = []

    def clear(self) -> None:
        self.node.replaceChildren()
        self.tiles, self._order = {}, []

    def arrange(self, wanted: list[tuple[str, tuple[int, int]]], make: Callable[[str], _Tile]) -> None:
        tiles, figures, focused = self.tiles, dict(wanted), js.document.activeElement
        for key in self._order:
            if key not in figures:
                tiles.pop(key).node.remove()
        unplaced = [key for key in self._order if key in figures]
        changed = {key for key in unplaced if tiles[key].figures != figures[key]}
        for key, _ in wanted:
            is_new = key not in tiles
            tile = tiles[key] = make(key) if is_new else tiles[key]
            if tile.figures != figures[key]:
                tile.figures = figures[key]
                tile.show(*tile.figures)
            while not is_new and unplaced and unplaced[0] != key and unplaced[0] in changed:
                unplaced.pop(0)  # It has moved down the list, and is placed later in this loop.
            if not unplaced or unplaced[0] != key:
                self.node.insertBefore(tile.node, tiles[unplaced[0]].node if unplaced else None)
            if key in unplaced:
                unplaced.remove(key)
            if is_new and not preferences.reduced_motion():
                tile.node.animate(jsffi.to_js(_ARRIVAL), _ARRIVAL_MILLISECONDS)
        self._order = [key for key, _ in wanted]
        if self.node.contains(focused):  # Moving a tile takes its focus away.
            focused.focus(jsffi.to_js({"preventScroll": True}))


def _kind(found: soups.Description) -> str:
    kind, size = found["kind"], found["size"]
    if kind == "still life":
        return text("Still life of {count} cells", count=size)
    if kind == "oscillator":
        return text("Period-{period} oscillator", period=size)
    if kind == "spaceship":
        return text("Period-{period} spaceship", period=size)
    if kind == "growing":
        return text("Steady growth, period {period}", period=size)
    return text("Explosive growth") if kind == "explosive" else text("Did not settle")
