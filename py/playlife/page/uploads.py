"""Reading a file that the user has given the page."""

import jsffi

from playlife import messages
from playlife.page.dom import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def read(file: "Any", then: "Callable[[Any], object]", failed: "Callable[[str], object]") -> None:
    """Call `then(bytes)` with an ArrayBuffer, or `failed(sentence)`."""

    def unreadable(problem: "Any") -> None:
        failed(text("{name} could not be read: {reason}", name=file.name, reason=problem.message))

    if file.size > messages.LARGEST_FILE:
        limit = messages.LARGEST_FILE >> 20
        failed(text("{name} is over the input limit of {limit} MiB.", name=file.name, limit=limit))
    else:
        file.arrayBuffer().then(jsffi.create_proxy(then), jsffi.create_proxy(unreadable))
