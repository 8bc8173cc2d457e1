"""The decorators, and calling a kernel from Python."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

import numpy as np

from playlife.compiler import precompiled, wasm
from playlife.compiler.hosts import Entry, host
from playlife.compiler.linker import KINDS, Linker, constants_among, flattened, is_array
from playlife.compiler.source import Source
from playlife.compiler.values import LIMITS, as_bits

Result = TypeVar("Result")
_checked = ContextVar("checked", default=False)
_compiling_seconds = [0.0]
# Thread time leaves out the time taken by other programs. Outside Linux it is coarse or missing.
_now = time.thread_time if sys.platform == "linux" else time.perf_counter


def clock() -> float:
    """A clock in seconds for timing kernels. It leaves out the time spent compiling them."""
    return _now() - _compiling_seconds[0]


@contextmanager
def bounds_checked() -> Iterator[None]:
    """Kernels called inside trap on any access outside an array. For tests: it is several times slower."""
    token = _checked.set(True)
    try:
        yield
    finally:
        _checked.reset(token)


class Kernel(Source, Generic[Result]):
    """A function that runs as WebAssembly. It is compiled at the first call with each set of constant arguments."""

    def __init__(self, function: Callable[..., Result], inline: bool) -> None:
        super().__init__(function, inline)
        self._entries: dict[tuple[Any, ...], Entry] = {}

    def __call__(self, *values: Any) -> Result:
        arguments = list(flattened(self.parameters, values))
        constants, checked = constants_among(arguments), _checked.get()
        if (checked, constants) not in self._entries:
            start = _now()
            module = precompiled.module(self, checked, constants, lambda: self._compile(checked, constants))
            self._entries[checked, constants] = host().load(*module)
            _compiling_seconds[0] += _now() - start
        passed: list[Any] = []
        for annotation, value in arguments:
            if annotation in KINDS:
                passed.append(_number(value, KINDS[annotation]))
            elif is_array(annotation):
                _check_array(value, annotation)
                passed += [value, value.size] if checked else [value]
        result: Result = self._entries[checked, constants](passed)
        return result

    def _compile(self, checked: bool, constants: tuple[Any, ...]) -> precompiled.Built:
        linker = Linker(checked)
        linker.include(self, constants)
        entry = linker.functions[0]
        return wasm.module(linker.functions), list(entry.parameters), list(entry.results)


def kernel(function: Callable[..., Result]) -> Kernel[Result]:
    """Compile a function. Other kernels inline it."""
    return Kernel(function, inline=True)


def subroutine(function: Callable[..., Result]) -> Kernel[Result]:
    """Compile a function that other kernels call, for recursion or to keep a rare path out of a hot loop."""
    return Kernel(function, inline=False)


def _number(value: Any, kind: int) -> int:
    number: int = as_bits(int(value), kind)
    if not LIMITS[kind].low <= number <= LIMITS[kind].high:
        raise OverflowError(f"{number} is too large for a kernel's argument")
    return number


def _check_array(value: Any, annotation: Any) -> None:
    fits = isinstance(value, np.ndarray) and value.itemsize == annotation.element.size
    if not (fits and value.dtype.kind in "iub" and value.dtype.isnative and value.flags.c_contiguous):
        raise TypeError(
            f"{annotation.__name__} is a contiguous array of {annotation.element.size}-byte integers"
        )
