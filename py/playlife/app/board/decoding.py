"""Turns the fields that arrive from the page into a message, and refuses any that its class does not declare."""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from playlife.app.messages.protocol import Message, ProtocolError

Kind = TypeVar("Kind", bound=Message)

_declared: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def decode(kind: type[Kind], fields: Mapping[str, object]) -> Kind:
    declared = _declared(kind)
    for name, value in fields.items():
        if name not in declared:
            raise ProtocolError(f"{kind.__name__} has no field {name!r}.")
        if not conforms(value, declared[name]):
            raise ProtocolError(f"{kind.__name__}.{name} cannot be {value!r:.60}.")
    for name in declared:
        if name not in fields and not hasattr(kind, name):
            raise ProtocolError(f"{kind.__name__} lacks its field {name!r}.")
    return kind(**fields)


def conforms(value: Any, hint: Any) -> bool:
    """Whether a value from JSON has the annotated type."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in arguments
    if origin in (Union, UnionType):
        return any(conforms(value, option) for option in arguments)
    if origin is list:
        return isinstance(value, list) and all(conforms(item, arguments[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(conforms(item, arguments[1]) for item in value.values())
    if is_typeddict(hint):
        declared = _declared(hint)
        whole = isinstance(value, dict) and value.keys() == declared.keys()
        return whole and all(conforms(value[name], declared[name]) for name in declared)
    return hint is Any or isinstance(value, int | float if hint is float else hint)
