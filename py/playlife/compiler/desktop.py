"""Runs kernels under wasmtime, with NumPy arrays that are views of its memory."""

import contextlib
import ctypes
import signal
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import wasmtime
from numpy.typing import NDArray

from playlife.compiler import wasm

PAGE = 2**16
ADDRESS_SPACE = 2**32


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. Each call into wasmtime runs finalisers, where Python would print it and carry on."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard = []
    signal.signal(signal.SIGINT, lambda _, frame: heard.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            handler(signal.SIGINT, heard.pop())


class WasmtimeHost:
    def __init__(self, alignment: int) -> None:
        self._alignment = alignment
        self._lock = threading.RLock()
        config = wasmtime.Config()
        # A forked child has none of its parent's threads, and would wait for the compiling ones for ever.
        config.parallel_compilation = False
        self._store = wasmtime.Store(wasmtime.Engine(config))
        # Never freed: arrays view its memory to the last, and at exit wasmtime's modules may be emptied first.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._store))
        # wasmtime reserves the whole address space at once, so the memory never moves as it grows.
        self._memory = wasmtime.Memory(self._store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        self._size = PAGE
        self._gaps = [(alignment, ADDRESS_SPACE)]
        # Finalisers can run in the middle of `allocate`, so they only leave a note here.
        self._released: deque[tuple[int, int]] = deque()

    def allocate(self, size: int) -> NDArray[np.uint8]:
        with self._lock:
            start, end = self._reserve(max(size + -size % self._alignment, self._alignment))
            if end > self._size:
                pages = -((self._size - end) // PAGE)
                self._memory.grow(self._store, pages)
                self._size += pages * PAGE
        block = (ctypes.c_uint8 * (end - start)).from_address(self._base + start)
        weakref.finalize(block, self._released.append, (start, end)).atexit = False
        return np.ctypeslib.as_array(block)[:size]

    def load(self, module: bytes, parameters: list[int], results: list[int]) -> Callable[[list[Any]], Any]:
        with self._lock, _ctrl_c_held(), wasmtime.Module(self._store.engine, module) as compiled:
            function = wasmtime.Instance(self._store, compiled, [self._memory]).exports(self._store)[
                wasm.ENTRY
            ]
        assert isinstance(function, wasmtime.Func)

        def run(values: list[Any]) -> Any:
            copies: list[tuple[NDArray[Any], NDArray[Any]]] = []
            numbers = [value if isinstance(value, int) else self._address(value, copies) for value in values]
            with self._lock, _ctrl_c_held():
                result = function(self._store, *numbers)
            for original, copy in copies:
                if original.flags.writeable:
                    original[...] = copy
            return result

        return run

    def _address(self, array: NDArray[Any], copies: list[tuple[NDArray[Any], NDArray[Any]]]) -> int:
        if not 0 <= array.ctypes.data - self._base <= self._size:
            copy = self.allocate(array.nbytes).view(array.dtype).reshape(array.shape)
            copy[...] = array
            copies.append((array, copy))
            array = copy
        return ctypes.c_int32(array.ctypes.data - self._base).value

    def _reserve(self, size: int) -> tuple[int, int]:
        if self._released:
            gaps = sorted(self._gaps + [self._released.popleft() for _ in range(len(self._released))])
            self._gaps = gaps[:1]
            for start, end in gaps[1:]:
                joined = self._gaps[-1][1] == start
                self._gaps.append((self._gaps.pop()[0] if joined else start, end))
        for index, (start, end) in enumerate(self._gaps):
            if end - start >= size:
                self._gaps[index] = (start + size, end)
                return start, start + size
        raise MemoryError(f"No room for {size:,} more bytes in the kernels' 4 GiB of memory.")
