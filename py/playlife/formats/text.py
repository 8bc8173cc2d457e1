"""Unpacks and decodes input within size limits, and defines the pieces of text that readers work on."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from playlife.errors import MAX_FILE_BYTES, MAX_INPUT_BYTES, PatternError
from playlife.formats.notes import check_notes

LONGEST_POST = 2**17
"""A longer text is treated as a file, and skips the slow searches that only forum posts need."""

_MAX_GZIP_LAYERS = 4
# How much gzip may expand beyond MAX_INPUT_BYTES. Real patterns pack about 4 to 1, and bombs 1,000 to 1.
_MOST_EXPANSION = 16
_RLE_OR_MACROCELL = re.compile(r"\ufeff?(?:#[CNO]|x ?=|\[M2\])")
_PIECE_CHARS = 2**18
# Big5 is left out: with it, about one short name in six is no longer recognised as GBK.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "cp932")
_DOS_END = "\x1a"


@dataclass(frozen=True)
class Passage:
    """A piece of the input with its first line number, so that errors can name a line."""

    text: str
    first_line: int = 1

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def after(self, offset: int) -> "Passage":
        return Passage(self.text[offset:], self.line_at(offset))

    def part(self, start: int, end: int) -> "Passage":
        return Passage(self.text[start:end], self.line_at(start))


@dataclass(frozen=True)
class Post:
    """The patterns found in a text. An ordinary file gives a post with one pattern."""

    patterns: list[Passage]
    main: int = 0
    """The index of the pattern to open: the first with an RLE header, or else the first."""
    titles: tuple[str, ...] = ()
    """If there are several patterns, the name of each or the words before it."""
    margins: tuple[Passage, Passage] = (Passage(""), Passage(""))
    """If there is one pattern, the text above and below its code block."""


def decode(source: str | bytes) -> str:
    """Unpack and decode the input, and make its line ends LF."""
    if isinstance(source, str):
        check_size(len(source), _limit_for(source[:16]))
        text = source
    else:
        text = _to_text(unpack(source))
    return text.removeprefix("\ufeff").rstrip(_DOS_END).replace("\r\n", "\n").replace("\r", "\n")


def whole_lines(text: str) -> Iterator[str]:
    """Yield the text in chunks of whole lines, to limit the memory that processing it takes."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARS) + 1 or len(text)
        yield text[start:end]
        start = end


def check_size(size: int, limit: int = MAX_INPUT_BYTES) -> None:
    if size > limit:
        raise PatternError("The input is over the size limit of {limit} MiB.", limit=limit >> 20)


def reopenable(text: str) -> str:
    """Return an RLE or macrocell text that we wrote, after checking that it is small enough to read back."""
    if (len(text) if text.isascii() else len(text.encode(errors="replace"))) > MAX_FILE_BYTES:
        raise PatternError(
            "The file would be over the size limit of {limit} MiB. Try another format, or save it in parts.",
            limit=MAX_FILE_BYTES >> 20,
        )
    check_notes(text)
    return text


def read_limited(file: IO[bytes] | gzip.GzipFile, limit: int | None = None) -> bytes:
    """Read the file, stopping once it is over the limit. A single `read(limit)` would reserve that much memory."""
    content, limit = io.BytesIO(), limit or MAX_FILE_BYTES
    while content.tell() <= limit and (piece := file.read(_PIECE_CHARS)):
        content.write(piece)
    return content.getvalue()


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes, limit: int | None = None) -> bytes:
    """Remove any layers of gzip. Without a `limit` on the result, the limit depends on the packed size."""
    limit = limit or _unpacked_limit(len(data))
    for _ in range(_MAX_GZIP_LAYERS + 1):
        if not data.startswith(b"\x1f\x8b"):
            check_size(len(data), _limit_for(data[:16].decode(errors="replace")))
            return data
        check_size(len(data), MAX_FILE_BYTES)
        try:
            data = read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), limit)
        except (EOFError, OSError, zlib.error):
            raise PatternError("The compressed file is incomplete or damaged.") from None
        if len(data) > limit:
            raise PatternError(
                "The compressed file unpacks to over the size limit of {limit} MiB. Unpack it first.",
                limit=limit >> 20,
            )
    raise PatternError("The file is compressed more than {limit} times over.", limit=_MAX_GZIP_LAYERS)


def compress(data: bytes) -> bytes:
    """Gzip the data so that `unpack` accepts it. Very repetitive data is packed loosely, to pass the bomb check."""
    packed = gzip.compress(data, 6, mtime=0)
    if len(data) <= _unpacked_limit(len(packed)):
        return packed
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS, strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(data) + packer.flush()


def _unpacked_limit(packed_size: int) -> int:
    return min(max(MAX_INPUT_BYTES, _MOST_EXPANSION * packed_size), MAX_FILE_BYTES)


def _limit_for(start: str) -> int:
    """Return the size limit for a file that starts so. Only RLE and macrocell get the larger one."""
    return MAX_FILE_BYTES if _RLE_OR_MACROCELL.match(start) else MAX_INPUT_BYTES


def _to_text(data: bytes) -> str:
    if is_zip(data):
        raise PatternError("This is a zip archive. Unpack it and open one of its files.")
    import chardet

    data = data.rstrip(_DOS_END.encode())
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:  # The file is binary, such as a picture.
        raise PatternError("The text is not in a known pattern format. RLE looks like “bo$2bo$3o!”.")
    return data.decode(encoding, "replace")
