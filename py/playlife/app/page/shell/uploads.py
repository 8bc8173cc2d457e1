"""Reading a file that the user has given the page."""

from collections.abc import Callable
from typing import Any

import jsffi

from playlife.app.messages import shell as messages
from playlife.app.page.shell.dom import text


def is_over(file: Any, limit: int) -> bool:
    """Whether the file is larger than `limit`.

    It avoids `file.size`, which MicroPython would cut to 32 bits.
    """
    return bool(file.slice(limit, limit + 1).size)


def read(file: Any, then: Callable[[Any], object], failed: Callable[[str], object]) -> None:
    """Call `then(bytes)` with an ArrayBuffer, or `failed(sentence)`."""
    if is_over(file, messages.LARGEST_FILE):
        limit = messages.LARGEST_FILE >> 20
        failed(text("{name} is over the input limit of {limit} MiB.", name=file.name, limit=limit))
    else:
        read_any_size(file, then, failed)


def read_any_size(file: Any, then: Callable[[Any], object], failed: Callable[[str], object]) -> None:
    def unreadable(problem: Any) -> None:
        failed(text("{name} could not be read: {reason}", name=file.name, reason=problem.message))

    file.arrayBuffer().then(jsffi.create_proxy(then), jsffi.create_proxy(unreadable))
