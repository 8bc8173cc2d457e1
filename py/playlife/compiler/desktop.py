"""Runs kernels under wasmtime, with NumPy arrays that are views of its memory."""

import _signal as signal  # type: ignore[import-not-found]  # `signal` adds 10 µs a call, looking for enums.
import contextlib
import ctypes
import math
import mmap
import struct
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import wasmtime
from numpy.typing import NDArray

from playlife import cache
from playlife.compiler import wasm
from playlife.compiler.addresses import address_of
from playlife.compiler.wasm import ADDRESS_SPACE, PAGE

Span = tuple[int, int]
"""The address of a first byte, and the one after the last."""

_ARGUMENT_BYTES = 8  # For each. They lie at the start of the memory, in a page of their own.
_HUGE_PAGE = 2**21


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C. Calls into wasmtime run finalisers, and Python ignores a KeyboardInterrupt inside one."""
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
    """Runs kernels outside the browser, and allocates the arrays that they share with NumPy."""

    def __init__(self, alignment: int) -> None:
        self._alignment = alignment
        self._lock = threading.RLock()
        config = wasmtime.Config()
        # A forked child has none of its parent's threads, and would wait for the compiling ones for ever.
        config.parallel_compilation = False
        self._store = wasmtime.Store(wasmtime.Engine(config))
        installed = Path(wasmtime.__file__)
        self._runtime = repr((installed, installed.stat().st_mtime_ns)).encode()
        # Never free the store. Arrays use its memory until exit, when wasmtime may already be unloaded.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._store))
        # wasmtime reserves the whole address space at once, so the memory never moves as it grows.
        self._memory = wasmtime.Memory(self._store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        self._size = PAGE
        self._gaps = [(PAGE, ADDRESS_SPACE)]
        self._arguments = (ctypes.c_uint8 * PAGE).from_address(self._base)
        # Finalisers can run in the middle of `allocate`, so they only queue the freed spans here.
        self._released: deque[Span] = deque()

    def allocate(self, size: int) -> NDArray[np.uint8]:
        with self._lock:
            lines = max(math.ceil(size / self._alignment), 1)
            start, end = self._reserve(lines * self._alignment)
            if end > self._size:
                pages = math.ceil((end - self._size) / PAGE)
                self._memory.grow(self._store, pages)
                self._size += pages * PAGE
        if size >= _HUGE_PAGE:
            _advise_huge_pages(self._base + start, size)
        block = (ctypes.c_uint8 * (end - start)).from_address(self._base + start)
        weakref.finalize(block, self._released.append, (start, end)).atexit = False
        return np.ctypeslib.as_array(block)[:size]

    def load(self, module: bytes, parameters: list[int], results: list[int]) -> Callable[[list[Any]], Any]:
        with self._lock, _ctrl_c_held():
            kernel = self._instantiate(module)
            function = self._instantiate(_caller(parameters, results).encode(), kernel)
        layout = struct.Struct(f"<{len(parameters)}q")
        answer = struct.Struct("<q" if results == [wasm.I64] else "<i")

        def run(values: list[Any]) -> Any:
            numbers = list(values)
            outside: list[tuple[int, int]] = []
            for place, value in enumerate(values):
                if not isinstance(value, int):
                    address = address_of(value)
                    if 0 <= address - self._base <= self._size:
                        numbers[place] = address - self._base
                    else:
                        outside.append((address, place))
            copies = self._copy_in(values, outside) if outside else {}
            for place, copy in copies.items():
                numbers[place] = address_of(copy) - self._base
            with self._lock, _ctrl_c_held():
                layout.pack_into(self._arguments, 0, *numbers)
                function(self._store)
                result = answer.unpack_from(self._arguments)[0] if results else None
            for place, copy in copies.items():
                if values[place].flags.writeable:
                    values[place][...] = copy
            return result

        return run

    def _instantiate(self, module: bytes, *imports: wasmtime.Func) -> wasmtime.Func:
        with self._native(module) as compiled:
            instance = wasmtime.Instance(self._store, compiled, [self._memory, *imports])
        function = instance.exports(self._store)[wasm.ENTRY]
        assert isinstance(function, wasmtime.Func)
        return function

    def _native(self, module: bytes) -> wasmtime.Module:
        """The module as machine code. wasmtime's own cache has no checksums, and starts a thread that a fork loses."""
        key = self._runtime + module
        if kept := cache.read(key):
            with contextlib.suppress(
                wasmtime.WasmtimeError
            ):  # It was for other settings or another processor.
                return wasmtime.Module.deserialize(self._store.engine, kept)
        compiled = wasmtime.Module(self._store.engine, module)
        cache.write(key, bytes(compiled.serialize()))
        return compiled

    def _copy_in(self, values: list[Any], outside: list[tuple[int, int]]) -> dict[int, NDArray[Any]]:
        """Copies of the arrays at these addresses and places. They overlap wherever the originals do."""
        spans = _joined([(address, address + values[place].nbytes) for address, place in outside])
        copies = {}
        for start, end in spans:
            block = self.allocate(end - start)
            for address, place in outside:
                if start <= address <= end:
                    array = values[place]
                    copy = np.ndarray(array.shape, array.dtype, buffer=block, offset=address - start)
                    copy[...] = array
                    copies[place] = copy
        return copies

    def _reserve(self, size: int) -> Span:
        if self._released:
            released = [self._released.popleft() for _ in range(len(self._released))]
            self._gaps = _joined(self._gaps + released)
        for index, (start, end) in enumerate(self._gaps):
            if end - start >= size:
                self._gaps[index] = (start + size, end)
                return start, start + size
        raise MemoryError(f"No room for {size:,} more bytes in the kernels' 4 GiB of memory.")


def _caller(parameters: list[int], results: list[int]) -> str:
    """A module that passes a kernel's arguments and result through memory. wasmtime's binding takes 10 µs for each."""
    names = {wasm.I32: "i32", wasm.I64: "i64"}
    taken, given = (" ".join(names[kind] for kind in kinds) for kinds in (parameters, results))
    loads = (f"({names[kind]}.load (i32.const {_ARGUMENT_BYTES * at}))" for at, kind in enumerate(parameters))
    call = f"(call $kernel {' '.join(loads)})"
    body = f"({given}.store (i32.const 0) {call})" if results else call
    return f"""(module
        (import "" "" (memory 0))
        (import "" "" (func $kernel (param {taken}) (result {given})))
        (func (export "{wasm.ENTRY}") {body}))"""


def _advise_huge_pages(address: int, size: int) -> None:
    """Ask the system for huge pages, as NumPy does. They make random access to large hash tables faster."""
    if sys.platform == "linux":
        start = address - address % mmap.PAGESIZE
        ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(size), mmap.MADV_HUGEPAGE)


def _joined(spans: list[Span]) -> list[Span]:
    """Sort the spans, and merge those that touch or overlap."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            earlier_start, earlier_end = joined.pop()
            joined.append((earlier_start, max(earlier_end, end)))
        else:
            joined.append((start, end))
    return joined
