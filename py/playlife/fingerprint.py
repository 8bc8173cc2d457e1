"""Identifies the package's source, so that nothing cached by other source is used."""

import os
import time
from collections.abc import Iterator

_PACKAGE = os.path.dirname(__file__)  # noqa: PTH120 pathlib is slow to load
_IMPORTED = time.time_ns()


def fingerprint() -> bytes | None:
    """The path, size and time of change of every source file.

    It is None if a file has changed since the package was imported, as the running code may then differ from it.
    """
    try:
        files = sorted(_sources(_PACKAGE))
    except OSError:
        return None
    return repr(files).encode() if all(changed < _IMPORTED for _, _, changed in files) else None


def _sources(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                status = entry.stat()
                yield entry.path, status.st_size, max(status.st_mtime_ns, status.st_ctime_ns)
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _sources(entry.path)
