"""The decorators, and calling a kernel from Python."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Generic, TypeVar

from playlife.compiler import precompiled, wasm
from playlife.compiler.hosts import Entry, host
from playlife.compiler.linker import Linker
from playlife.compiler.signature import Signature
from playlife.compiler.source import Source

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

    @cached_property
    def _signature(self) -> Signature:
        return Signature(self.parameters)

    def __call__(self, *values: Any) -> Result:
        checked = _checked.get()
        constants, passed = self._signature.split(values, checked)
        entry = self._entries.get((checked, constants)) or self._load(checked, constants)
        result: Result = entry(passed)
        return result

    def _load(self, checked: bool, constants: tuple[Any, ...]) -> Entry:
        start = _now()
        module = precompiled.module(self, checked, constants, lambda: self._compile(checked, constants))
        entry = self._entries[checked, constants] = host().load(*module)
        _compiling_seconds[0] += _now() - start
        return entry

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
