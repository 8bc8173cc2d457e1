"""Checks the arguments of a call from Python. Small jobs make many calls, so the annotations are read only once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from playlife.compiler.linker import KINDS, is_array, is_record
from playlife.compiler.values import LIMITS, as_bits

_INTEGERS = {
    size: {np.dtype(kind) for kind in np.typecodes["AllInteger"] + "?" if np.dtype(kind).itemsize == size}
    for size in (1, 2, 4, 8)
}


class Signature:
    """A kernel's parameters, with each record replaced by its fields."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._count = len(parameters)
        self._records: list[tuple[int, Any]] = []
        self._constants: list[int] = []
        self._passed: list[tuple[int, Any, int | None]] = []  # Place, annotation and, for a number, its kind.
        for place, annotation in self._fields(parameters, 0):
            if annotation in KINDS or is_array(annotation):
                self._passed.append((place, annotation, KINDS.get(annotation)))
            else:
                self._constants.append(place)

    def _fields(self, annotations: dict[str, Any], place: int) -> Iterator[tuple[int, Any]]:
        """Number the fields, and note the records in the order in which `split` must expand them."""
        for annotation in annotations.values():
            if is_record(annotation):
                self._records.append((place, annotation))
                fields = list(self._fields(annotation.__annotations__, place))
            else:
                fields = [(place, annotation)]
            yield from fields
            place += len(fields)

    def split(self, values: Sequence[Any], checked: bool) -> tuple[tuple[Any, ...], list[Any]]:
        """The constants, and the numbers and arrays to pass. With bounds `checked`, its size follows each array."""
        if len(values) != self._count:
            raise ValueError(f"expected {self._count} arguments, found {len(values)}")
        flat = list(values)
        for place, record in self._records:
            value = flat[place]
            if type(value) is not record:
                _check_record(value, record)
            flat[place : place + 1] = value
        passed: list[Any] = []
        for place, annotation, kind in self._passed:
            value = flat[place]
            if kind:
                is_small = type(value) is int and 0 <= value <= 0x7FFFFFFF
                passed.append(value if is_small else _number(value, kind))
                continue
            size = annotation.element.size
            if not (
                isinstance(value, np.ndarray) and value.dtype in _INTEGERS[size] and value.flags.c_contiguous
            ):
                raise TypeError(f"{annotation.__name__} is a contiguous array of {size}-byte integers")
            passed.append(value)
            if checked:
                passed.append(value.size)
        return tuple([flat[place] for place in self._constants]), passed


def _check_record(value: Any, record: Any) -> None:
    if getattr(value, "_fields", record._fields) != record._fields:
        raise TypeError(f"expected {record.__name__}, found {type(value).__name__}")
    if len(value) != len(record._fields):
        raise ValueError(f"{record.__name__} has {len(record._fields)} fields")


def _number(value: Any, kind: int) -> int:
    number: int = as_bits(int(value), kind)
    if not LIMITS[kind].low <= number <= LIMITS[kind].high:
        raise OverflowError(f"{number} is too large for a kernel's argument")
    return number
