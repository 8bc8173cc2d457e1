"""Writes a user's file so that a failure leaves the old one whole."""

import contextlib
import errno
import os
import stat
from pathlib import Path


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file, or the one that its symbolic link leads to. A device or a pipe is simply written to."""
    try:
        _write(Path(path), data)
    except OSError as error:
        # Name the user's file in the error, and not the temporary one.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _write(path: Path, data: bytes) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        _replace(path.resolve(), data, None)
        return
    if not stat.S_ISREG(old.st_mode) or _is_descriptor(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    os.close(os.open(path, os.O_WRONLY))  # A rename would replace even a read-only file.
    try:
        _replace(path.resolve(), data, old)
    except OSError as error:
        # The file may be writable though its folder is not, or be mounted by itself in a container.
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            raise
        _overwrite(path, data, old.st_size)


def _is_descriptor(path: Path) -> bool:
    """Whether it names a file that is already open, as /dev/stdout does when the shell has redirected it."""
    if path.parent.resolve() == Path("/dev/fd").resolve():
        return True
    return path.is_symlink() and _is_descriptor(path.parent / path.readlink())


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    temporary = path.with_name(f".playlife-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if old:
                if hasattr(os, "chown"):  # Windows has none.
                    for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                        with contextlib.suppress(OSError):  # Only root may give a file away.
                            os.chown(temporary, owner, group)
                temporary.chmod(stat.S_IMODE(old.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _overwrite(path: Path, data: bytes, old_size: int) -> None:
    """The part beyond the old end is written first, so that a full disk shows before anything is changed."""
    try:
        with path.open("ab") as file:
            file.write(data[old_size:])
    except BaseException:
        os.truncate(path, old_size)
        raise
    with path.open("r+b") as file:
        file.write(data[:old_size])
        file.truncate(len(data))
