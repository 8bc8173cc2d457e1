"""Describes, as text, the values that a kernel's code depends on. The text is its key in the cache."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from types import CodeType, ModuleType
from typing import Any

from playlife.compiler.language import Intrinsic
from playlife.compiler.source import Source


class NoKeyError(Exception):
    """The code depends on something that a key cannot cover, so it must be compiled in every run."""


def call_key(source: Source, checked: bool, constants: tuple[Any, ...]) -> str:
    """Which kernel it is, and what it is specialised for."""
    return f"{_name(source.function)} {checked} {described(constants)}"


def globals_key(source: Source) -> str:
    """The module-level values that a kernel and those that it calls may read. A program can change them."""
    sources, values = [source], []
    for reached in sources:
        values.append(_name(reached.function))
        names = list(dict.fromkeys(_names(reached.function.__code__)))
        scopes = [reached.function.__globals__]
        for scope in scopes:
            for name in filter(scope.__contains__, names):
                value = scope[name]
                if isinstance(value, Source):
                    if value not in sources:
                        sources.append(value)
                elif isinstance(value, ModuleType):
                    if not any(vars(value) is known for known in scopes):
                        scopes.append(vars(value))
                elif not callable(value):
                    values.append(f"{name}={described(value)}")
    return " ".join(values)


def described(value: Any) -> str:
    """Unlike `repr`, it tells all different values apart, and is the same in every process."""
    kind = type(value)
    if kind is int:
        return hex(value)  # Python refuses to write a very long number in decimal.
    if value is None or kind in (bool, str, bytes, range):
        return repr(value)
    if kind is frozenset:
        return f"{{{','.join(sorted(map(described, value)))}}}"
    if kind is dict:
        return f"dict{described(tuple(value.items()))}"
    if isinstance(value, tuple | list):
        name = kind.__name__ if kind in (tuple, list) else _name(kind)
        return f"{name}({','.join(map(described, value))})"
    if kind is Intrinsic:
        return f"Intrinsic{described(vars(value))}"
    if is_dataclass(kind):
        return _name(kind) + described(tuple(getattr(value, field.name) for field in fields(value)))
    raise NoKeyError(kind.__name__)


def _name(definition: Any) -> str:
    """The name of a function or class. The cache knows when the package's source changes, but no other source."""
    name = f"{definition.__module__}.{definition.__qualname__}"
    if not name.startswith("playlife.") or "<locals>" in name:
        raise NoKeyError(name)
    return name


def _names(code: CodeType) -> Iterator[str]:
    """The global names and attributes in a function, and in its generator expressions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
