"""The one way to load a part of the page that start-up leaves out.

@lazy("playlife.app.page.export.box")
def box() -> "ExportBox":
    from playlife.app.page.export.box import ExportBox

    return ExportBox(worker)

box.use(lambda made: made.show())
"""

from collections.abc import Callable
from typing import Generic, TypeVar

import js
import jsffi

from playlife.app.page.shell.dom import show_error, text

Part = TypeVar("Part")


class Lazy(Generic[Part]):
    """A part of the page whose module is fetched and built on first use."""

    def __init__(self, module: str, build: Callable[[], Part]) -> None:
        self._module, self._build = module, build
        self.part: Part | None = None
        """The part, or None until it has loaded."""
        self._waiting: list[Callable[[Part], object]] = []

    def use(self, action: Callable[[Part], object]) -> None:
        """Call `action(part)` once the part has loaded.

        If loading fails, show an error; the next use tries again.
        """
        if self.part is not None:
            action(self.part)
            return
        self._waiting.append(action)
        if len(self._waiting) == 1:
            fetch(self._module, self._arrived)

    def _arrived(self, problem: str) -> None:
        waiting, self._waiting = self._waiting, []
        if problem:
            show_error(text("Part of Play Life did not load. Try again. {reason}", reason=problem))
            return
        self.part = self._build()
        for action in waiting:
            action(self.part)


def lazy(module: str) -> Callable[[Callable[[], Part]], Lazy[Part]]:
    """Decorate a function that imports `module` and builds the part. It is called once, on first use."""
    return lambda build: Lazy(module, build)


def fetch(module: str, then: Callable[[str], object]) -> None:
    """Fetch a module so that it can be imported. Calls `then` with "", or with the reason for a failure."""
    js.engine.load(module, jsffi.create_proxy(then))
