"""The device's own list of apps to send something to. `shared` is what navigator.share takes."""

from collections.abc import Callable
from typing import Any

import js
import jsffi


def takes(shared: Any) -> bool:
    return hasattr(js.navigator, "canShare") and bool(js.navigator.canShare(shared))


def show(shared: Any, refused: Callable[[], object]) -> None:
    """A browser refuses unless the user has only just tapped."""

    def failed(problem: Any) -> None:
        if problem.name != "AbortError":  # which is the user closing the sheet
            refused()

    js.navigator.share(shared).catch(jsffi.create_proxy(failed))
