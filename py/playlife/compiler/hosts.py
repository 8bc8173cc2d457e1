"""Where kernels run: in Pyodide's own memory in a browser, under wasmtime elsewhere."""

import ctypes
import itertools
import math
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from playlife.compiler import wasm
from playlife.compiler.addresses import address_of

CACHE_LINE = 64

Entry = Callable[[list[Any]], Any]
"""Runs a kernel on a list of integers and arrays."""


class Host(Protocol):
    """A WebAssembly runtime: it loads compiled modules, and allocates arrays in their memory."""

    def allocate(self, size: int) -> NDArray[np.uint8]: ...
    def load(self, module: bytes, parameters: list[int], results: list[int]) -> Entry: ...


def zeros(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array that kernels use in place. On the desktop any other is copied in and out at each call."""
    array = empty(shape, dtype)
    array.fill(0)
    return array


def empty(shape: int | tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Like `zeros`, but uninitialised. Its pages take no memory until they are written."""
    count = shape if isinstance(shape, int) else math.prod(shape)
    return host().allocate(count * np.dtype(dtype).itemsize).view(dtype).reshape(shape)


@cache
def host() -> Host:
    if sys.platform == "emscripten":
        return PyodideHost()
    from playlife.compiler.desktop import WasmtimeHost

    return WasmtimeHost(CACHE_LINE)


class PyodideHost:
    """Runs kernels in the browser. They share Pyodide's memory, so no array is copied."""

    def __init__(self) -> None:
        self._serials = itertools.count()

    def allocate(self, size: int) -> NDArray[np.uint8]:
        padded = np.empty(size + CACHE_LINE, np.uint8)
        start = -address_of(padded) % CACHE_LINE
        return padded[start : start + size]

    def load(self, module: bytes, parameters: list[int], results: list[int]) -> Entry:
        path = Path(f"/tmp/kernel{next(self._serials)}.so")
        path.write_bytes(module)
        function = ctypes.CDLL(str(path))[wasm.ENTRY]
        path.unlink()
        types = {wasm.I32: ctypes.c_int32, wasm.I64: ctypes.c_int64}
        function.argtypes = [types[kind] for kind in parameters]
        function.restype = types[results[0]] if results else None
        return lambda values: function(*[v if isinstance(v, int) else address_of(v) for v in values])
