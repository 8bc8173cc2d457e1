"""The code editor's light half: how each kind of code is opened. The editor itself loads on demand."""

from collections.abc import Callable

_shows: dict[str, Callable[[], object]] = {}


def on_open(kind: str, show: Callable[[], object]) -> None:
    """Say how to bring a kind's editor on screen. Call it while the page is wired.

    `show()` is called when code of this kind is opened from Mine or from a file. It must make the kind's
    `CodeEditor`, now or later, if there is none yet. The editor takes the code by itself, and does not run it.
    """
    _shows[kind] = show
