"""Start the page: the picker first, and everything else once that has been painted."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.page.lexicon import listings
from playlife.app.page.lexicon.picker import Picker
from playlife.app.page.shell import lazy
from playlife.app.page.shell.dom import by_id, is_within, listen

# Other buttons are disabled until they are wired.
_ENABLED_EARLY = "#play, [role=tab], .picker-topic"


def main() -> None:
    start = _Start()
    listings.fetch("classics", _fatal(start.show_picker))


class _Start:
    """Runs start-up. Clicks made before the page is wired are queued, and then replayed in order."""

    def __init__(self) -> None:
        self._lexicon: Any = None
        self._early: list[Callable[[], object]] = []
        self._played_before_python = by_id("play").getAttribute("data-early") == "true"
        listen(js.window, "click", self._keep_click, capture=True)

    def show_picker(self, classics: Any) -> None:
        self._picker = Picker(classics, self._choose)
        wire = jsffi.create_proxy(_fatal(self._wire))
        # A timer set within a frame runs after that frame is painted. A hidden tab has no frames.
        after_paint = jsffi.create_proxy(lambda _time: js.setTimeout(wire, 0))

        def loaded(reason: str) -> None:
            if reason:
                js.engine.fail(reason)
            elif js.document.hidden:
                js.setTimeout(wire, 0)
            else:
                js.requestAnimationFrame(after_paint)

        lazy.fetch("playlife.app.page.wiring", loaded)

    def _wire(self) -> None:
        from playlife.app.page.wiring import wire

        self._lexicon = wire(self._picker)
        for action in self._early:
            action()
        if self._played_before_python:  # Replay this last, because opening a pattern pauses the board.
            by_id("play").click()

    def _choose(self, slug: str) -> None:
        self._picker.mark(slug)
        if self._lexicon:
            self._lexicon.choose(slug)
        else:
            self._early.append(lambda: self._choose(slug))

    def _keep_click(self, event: Any) -> None:
        if not self._lexicon and is_within(event, _ENABLED_EARLY):
            event.stopImmediatePropagation()
            button = event.target.closest(_ENABLED_EARLY)
            self._early.append(lambda: button.click())


def _fatal(step: Callable[..., None]) -> Callable[..., None]:
    """Wrap a start-up step so that it reports its own exception. boot.js catches only those of `main` itself."""

    def guarded(*values: object) -> None:
        try:
            step(*values)
        except Exception as fault:
            js.engine.fail(f"{type(fault).__name__}: {fault}")
            raise

    return guarded
