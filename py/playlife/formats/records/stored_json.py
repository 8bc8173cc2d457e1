"""Checks for reading the JSON that Play Life stores: records and exports."""

import json
from typing import TypeVar

from playlife.errors import PatternError

T = TypeVar("T")


def parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def check_version(fields: object, newest: int) -> None:
    if field(fields, "version", int) > newest:
        raise PatternError("This was saved by a newer version of Play Life, and is left as it is.")


def field(fields: object, name: str, kind: type[T]) -> T:
    if isinstance(fields, dict) and isinstance(value := fields.get(name), kind):
        return value
    raise damaged()


def damaged() -> PatternError:
    return PatternError("This saved board is damaged, and cannot be opened.")
