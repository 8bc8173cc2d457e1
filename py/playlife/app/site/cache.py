"""The per-user cache. Entries are written atomically, so builds can overlap or be interrupted."""

import contextlib
import functools
import gzip
import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playlife.cache import folder as folder

DAY = 24 * 60 * 60
_SLOW_TO_COMPRESS = 1_000_000  # bytes


class SiteError(OSError):
    """The site cannot be fetched, built or served. The message is one line that names the cause."""


def announce(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def digest(*parts: bytes) -> str:
    """A short name for some content."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:16]


def digest_files(files: dict[str, bytes]) -> str:
    """A short name for some files, which changes with their paths too."""
    return digest(*(part for path, content in files.items() for part in (path.encode(), content)))


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder on the cache's own disk, from which a rename is atomic."""
    parent = folder() / "scratch"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        temporary = tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)
    except OSError as error:
        raise SiteError(
            f"Cannot write to {folder()} ({error.strerror}). Set PLAYLIFE_CACHE to another folder."
        ) from error
    with temporary as path:
        _remove_stale(parent, "*")
        yield Path(path)


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Return the entry of this name. If it is missing or damaged, call `make` and store the result."""
    entry = folder() / "entries" / name
    with contextlib.suppress(OSError):
        stored = entry.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    content = make()
    with scratch() as work:
        (work / name).write_bytes(hashlib.sha256(content).digest() + content)
        entry.parent.mkdir(exist_ok=True)
        # This fails on Windows if another build is reading the entry, which then has the right content already.
        with contextlib.suppress(PermissionError):
            (work / name).replace(entry)
    # Each edit of the source makes a new entry for the compiled package, so old ones are deleted.
    _remove_stale(entry.parent, "playlife-*")
    return content


@functools.cache
def compressed(content: bytes) -> bytes:
    """Gzip the content. The result for a large file is cached on disk."""

    def compress() -> bytes:
        return gzip.compress(content, mtime=0)

    return cached(f"gzip9-{digest(content)}", compress) if len(content) > _SLOW_TO_COMPRESS else compress()


def _remove_stale(parent: Path, pattern: str) -> None:
    for path in parent.glob(pattern):
        with contextlib.suppress(OSError):  # another build may be tidying too
            if path.stat().st_mtime < time.time() - DAY:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
