"""Compiled modules that the site ships, so that the browser need not compile the kernels used at start-up."""

import marshal
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("built.bin")

Built = tuple[bytes, list[int], list[int]]
"""A module, and the types of its entry's parameters and results."""


@cache
def shipped() -> dict[str, Built]:
    """The shipped modules, keyed by the kernel's name and the text of its constants."""
    return marshal.loads(SHIPPED.read_bytes()) if SHIPPED.exists() else {}


@cache
def modules() -> dict[str, Built]:
    """The modules in use, for the site's build. Not a cache, since unequal constants can have the same text."""
    return {}
