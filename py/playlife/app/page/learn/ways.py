"""The pop-up that offers Watch, Make and Solve. Each feature wires its own button in it."""

from collections.abc import Callable
from typing import Any

from playlife.app.page.shell.dom import by_id, is_within, listen, on_click, set_flag, text
from playlife.app.page.shell.lazy import lazy


@lazy("playlife.app.page.learn.ways_pictures")
def _with_pictures() -> Callable[[bool], None]:
    from playlife.app.page.learn.ways_pictures import add_pictures

    add_pictures()
    return _open


def wire() -> None:
    on_click("show-ways", lambda: _with_pictures.use(lambda show: show(False)))
    on_click("show-make", lambda: _with_pictures.use(lambda show: show(True)))
    listen(by_id("ways"), "click", _close_before_acting, capture=True)


def _open(only_make: bool) -> None:
    by_id("ways-title").textContent = text("Make") if only_make else text("Three ways in")
    set_flag(by_id("ways"), "data-only-make", only_make)
    by_id("ways-box").togglePopover(True)


def _close_before_acting(event: Any) -> None:
    if is_within(event, "button"):
        by_id("ways-box").togglePopover(False)
