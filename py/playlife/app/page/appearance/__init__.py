"""The Appearance pop-up: theme, colouring and grid, remembered in this browser.

The script in static/appearance/appearance.html holds the stored record and applies the theme.
"""

import json
from typing import Any

import js

from playlife.app.messages import appearance as messages
from playlife.app.messages.appearance import SWITCHES, ages_may_be_off_unchosen, without_defaults
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import AFTER_SENTENCE, by_id, listen, on_click, text
from playlife.app.page.shell.figures import brief
from playlife.app.page.shell.notices import Notices
from playlife.app.page.view.readout import show_figure

THEMES = ("automatic", "light", "dark", "contrast", "classic")
COLOURFUL_THEMES = ("light", "dark")  # These colour by age until the user chooses.
COLOURS = ("background", "cell", "grid", "major", "outside", "edge", "accent")
COLOURING_COLOURS = ("newborn", "grown", "old", "trail", "ever")


def wire(worker: Connection, notices: Notices) -> None:
    chosen = _recall()

    def show_theme(*_: object) -> None:
        worker.setting(messages.Theme(colours={name: _colour(name) for name in COLOURS + COLOURING_COLOURS}))
        if "ages" not in chosen:
            by_id("show-ages").checked = _theme_is_colourful()
        worker.setting(_colouring())
        surface = js.getComputedStyle(js.document.documentElement).getPropertyValue("--surface")
        for tag in js.document.querySelectorAll("meta[name=theme-color]"):
            tag.content = surface

    def choose(event: Any) -> None:
        if event.target.name == "theme":
            js.applyTheme(event.target.value)
        else:
            chosen[event.target.name] = event.target.checked
            worker.setting(_colouring())
        by_id("appearance-forgotten").hidden = _remember(chosen)

    worker.on_ready(lambda: _mention_ages(notices))
    listen(js.document, "themechange", show_theme)
    listen(by_id("appearance-box"), "change", choose)
    on_click("show-appearance", _open)
    _show_ever_alive(worker)
    _wire_history(worker)
    # Record history can be refused, and on a phone the pop-up would cover the reason.
    notices.error_listeners.append(lambda: by_id("appearance-box").togglePopover(False))
    show_theme()


def _open() -> None:
    by_id("appearance-box").togglePopover(True)
    _chosen_theme().focus()


def _chosen_theme() -> Any:
    return js.document.querySelector("#appearance-box [name=theme]:checked")


def _theme_is_colourful() -> bool:
    return js.document.documentElement.getAttribute("data-theme") in COLOURFUL_THEMES


def _colouring() -> messages.Colouring:
    return messages.Colouring(
        grid=by_id("show-grid").checked, ages=by_id("show-ages").checked, ever=by_id("show-ever").checked
    )


def _remember(chosen: dict[str, bool]) -> bool:
    record = dict(without_defaults(chosen), theme=_chosen_theme().value)
    return bool(js.storeAppearance(json.dumps(record)))


def _stored_switches() -> dict[str, bool]:
    record = js.storedAppearance()
    return {name: getattr(record, name) for name in SWITCHES if isinstance(getattr(record, name, None), bool)}


def _recall() -> dict[str, bool]:
    """Show the stored choices, and return those of the switches."""
    theme, chosen = getattr(js.storedAppearance(), "theme", None), _stored_switches()
    if theme in THEMES:
        by_id("theme-" + theme).checked = True
    for name, on in chosen.items():
        by_id("show-" + name).checked = on
    return chosen


def _mention_ages(notices: Notices) -> None:
    """Keep a stored "off" that may not be a choice, but say so. Storing the record again makes this happen once."""
    stored = _stored_switches()
    if not ages_may_be_off_unchosen(stored) or not _theme_is_colourful() or by_id("notice").textContent:
        return
    if _remember(stored):
        notices.notice(text("Colour by age is off. You can turn it on in More → Appearance."))


def _wire_history(worker: Connection) -> None:
    """History belongs to the board's rule, so its switch follows the worker and is not stored."""
    switch = by_id("show-history")

    def show(on: bool) -> None:
        switch.checked = on

    def ask(event: Any) -> None:
        event.stopPropagation()
        worker.send(messages.RecordHistory(on=switch.checked))
        show(worker.status(messages.HAS_HISTORY))

    listen(switch, "change", ask)
    worker.watch(messages.HAS_HISTORY, show)


def _colour(name: str) -> list[int]:
    """Return a theme colour as [r, g, b]. It is read from an element, which resolves system colours too."""
    probe = by_id("colour-probe")
    probe.style.color = "var(--board-" + name + ")"
    channels = js.getComputedStyle(probe).color.split("(")[1].rstrip(")").split(",")
    return [int(channel) for channel in channels[:3]]


def _show_ever_alive(worker: Connection) -> None:
    card = by_id("ever-alive")

    def show_count(digits: str) -> None:
        card.hidden = not digits
        show_figure("ever-count", digits)

    def show_since(digits: str) -> None:
        by_id("ever-since").textContent = text("since generation {generation}", generation=brief(digits))

    def show_reached(digits: str) -> None:
        progress = text("(counted up to {generation} so far)", generation=brief(digits)) if digits else ""
        by_id("ever-reached").textContent = progress and AFTER_SENTENCE + progress

    worker.watch(messages.EVER_COUNT, show_count)
    worker.watch(messages.EVER_SINCE, show_since)
    worker.watch(messages.EVER_REACHED, show_reached)
