"""Keeps compiled kernels from one visit to the next, in the storage that worker.js opens."""

from typing import Any

from playlife import cache


class BrowserStore:
    """A `cache.Store` over the object that `compiledStore` in worker.js makes."""

    def __init__(self, entries: Any) -> None:
        self._entries = entries

    def version(self) -> bytes:
        return str(self._entries.version).encode()

    def read(self, name: str) -> bytes:
        return bytes(self._entries.read(name).to_bytes())

    def write(self, name: str, entry: bytes) -> None:
        from pyodide.ffi import to_js

        self._entries.write(name, to_js(entry))


def install() -> None:
    import js

    if js.compiled:  # An embedded page stores nothing.
        cache.store = BrowserStore(js.compiled)
