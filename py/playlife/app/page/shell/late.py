"""The one way to load a part of the page that start-up leaves out.

@late("playlife.app.page.export.box")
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


class Late(Generic[Part]):
    def __init__(self, module: str, build: Callable[[], Part]) -> None:
        self._module, self._build = module, build
        self.part: Part | None = None
        """Once it has been loaded and built."""
        self._waiting: list[Callable[[Part], object]] = []

    def use(self, action: Callable[[Part], object]) -> None:
        """Call `action(part)`, in the order asked. If the module does not come, say so; the next use tries again."""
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


def late(module: str) -> Callable[[Callable[[], Part]], Late[Part]]:
    """For a function that imports the module and builds the part. It is called once, on first use."""
    return lambda build: Late(module, build)


def fetch(module: str, then: Callable[[str], object]) -> None:
    """Make a module importable. `then` gets "", or the reason why it could not be."""
    js.engine.load(module, jsffi.create_proxy(then))
