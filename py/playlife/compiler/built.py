"""The modules compiled so far. The site ships those that a visit starts with, which saves compiling them there."""

import marshal
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("built.bin")

Built = tuple[bytes, list[int], list[int]]
"""A module, and the types of its entry's parameters and results."""


@cache
def shipped() -> dict[str, Built]:
    """By the kernel's name and the text of its constants."""
    return marshal.loads(SHIPPED.read_bytes()) if SHIPPED.exists() else {}


@cache
def modules() -> dict[str, Built]:
    """Those in use, for the site to ship. None is looked up here, as unequal constants may read the same."""
    return {}
