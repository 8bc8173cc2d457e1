"""Finds a kernel's module without compiling it: among those that the site ships, or in the cache."""

import marshal
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from playlife.cache import remembered
from playlife.compiler.keys import NoKeyError, call_key, globals_key
from playlife.compiler.source import Source

SHIPPED = Path(__file__).with_name("built.bin")

Built = tuple[bytes, list[int], list[int]]
"""A module, and the types of its entry's parameters and results."""

in_use: dict[str, Built] = {}
"""The modules that this process has used, by `call_key`. The site's build ships them."""


def module(source: Source, checked: bool, constants: tuple[Any, ...], build: Callable[[], Built]) -> Built:
    """The module for these constants. `build` compiles it, if it is nowhere to be found."""
    try:
        key = call_key(source, checked, constants)
        if key in _shipped():
            return _shipped()[key]
        inputs = f"{key} {globals_key(source)}"
    except NoKeyError:
        return build()
    in_use[key] = marshal.loads(remembered(inputs, lambda: marshal.dumps(build())))
    return in_use[key]


@cache
def _shipped() -> dict[str, Built]:
    return marshal.loads(SHIPPED.read_bytes()) if SHIPPED.exists() else {}
