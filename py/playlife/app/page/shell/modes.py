"""One mode is on at a time: entering one leaves the last."""

from collections.abc import Callable

_ways_out: dict[str, Callable[[], object]] = {}


def enter(name: str, leave: Callable[[], object]) -> None:
    """`leave` is called when another mode is entered. It may be called after the mode has ended by itself."""
    _ways_out.pop(name, None)
    while _ways_out:
        _ways_out.popitem()[1]()
    _ways_out[name] = leave
