"""Keeps compiled code from one run to the next. An entry that is missing or damaged is simply made again."""

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from playlife.fingerprint import fingerprint

SHARDS = 32
SHARD_BYTES = 4 * 2**20
"""The disk cache is split into folders of at most this size, so that a write need look through only one."""

_BLOCK = 4096  # The least room that a file takes.
_CHECKSUM_BYTES = 32


class Store(Protocol):
    """Where entries are kept. It may lose or damage them, but it never raises."""

    def version(self) -> bytes | None:
        """What identifies the package's code, or None if that is not known."""

    def read(self, name: str) -> bytes: ...
    def write(self, name: str, entry: bytes) -> None: ...


def folder() -> Path:
    """The user's cache folder."""
    if chosen := os.environ.get("PLAYLIFE_CACHE"):
        return Path(chosen).resolve()
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Caches"
    else:
        base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base) / "playlife"


class DiskStore:
    """A file for each entry. There are no locks, since a half-written entry fails its checksum."""

    def version(self) -> bytes | None:
        return fingerprint()

    def read(self, name: str) -> bytes:
        # pathlib raises RuntimeError for a user with no home folder.
        with contextlib.suppress(OSError, RuntimeError), (path := self._path(name)).open("rb") as file:
            # Entries hold machine code, so another user's are not trusted.
            if sys.platform == "win32" or os.fstat(file.fileno()).st_uid == os.geteuid():
                with contextlib.suppress(OSError):
                    os.utime(path)
                return file.read(SHARD_BYTES)
        return b""

    def write(self, name: str, entry: bytes) -> None:
        if len(entry) > SHARD_BYTES:
            return
        with contextlib.suppress(OSError, RuntimeError):
            path = self._path(name)
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            self._trim(path.parent, SHARD_BYTES - max(len(entry), _BLOCK))
            with path.open("xb") as file:
                file.write(entry)

    def _path(self, name: str) -> Path:
        return folder() / "compiled" / str(int(name, 16) % SHARDS) / name

    def _trim(self, shard: Path, room: int) -> None:
        """Delete the least recently used entries, until the rest fit in the room."""
        with os.scandir(shard) as entries:
            files = [(entry.stat(), entry.name) for entry in entries]
        for status, name in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            room -= max(status.st_size, _BLOCK)
            if room < 0:
                (shard / name).unlink(missing_ok=True)


store: Store | None = None if sys.platform == "emscripten" else DiskStore()
"""In a browser, the worker supplies one."""


def read(key: bytes) -> bytes | None:
    """What was written under this key, if it is still there and whole."""
    name = _name(key)
    entry = store.read(name) if store else b""
    checksum, content = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
    return content if checksum == _checksum(name, content) else None


def write(key: bytes, content: bytes) -> None:
    if store:
        name = _name(key)
        store.write(name, _checksum(name, content) + content)


def remembered(inputs: str, make: Callable[[], bytes]) -> bytes:
    """The result of `make`, which must depend only on the package's code and on what `inputs` describes."""
    if not store or (version := _version_at_first_use(store.version)) is None:
        return make()
    key = version + f"{sys.version} {inputs}".encode()
    content = read(key)
    if content is None:
        content = make()
        if store.version() == version:  # `make` may have read source that was edited meanwhile.
            write(key, content)
    return content


@functools.cache
def _version_at_first_use(version: Callable[[], bytes | None]) -> bytes | None:
    return version()


def _name(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()
