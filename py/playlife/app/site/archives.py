"""Sets of files, held in memory, to and from folders and archives."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]  # by relative path, with forward slashes


def read_folder(folder: Path) -> Files:
    """Everything under a folder but hidden files and bytecode."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
        and path.is_file()
    }


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def read_npm_package(tarball: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def read_zip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {item.filename: archive.read(item) for item in archive.infolist() if not item.is_dir()}


def write_zip(files: Files, compress: bool = True) -> bytes:
    """A zip archive with no dates in it, so the same files give the same bytes."""
    buffer, method = io.BytesIO(), zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method)
    return buffer.getvalue()


def write_pack(files: Files) -> bytes:
    """Write the archive that worker.js unpacks: gzip of a line "SIZE PATH" and then the content, for each file.

    The browser inflates this while Pyodide is still loading; a zip would have to wait for Python.
    """
    records = (f"{len(files[name])} {name}\n".encode() + files[name] for name in sorted(files))
    return gzip.compress(b"".join(records), mtime=0)
