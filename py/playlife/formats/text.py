"""From bytes to text, and from pasted text to the part of it that holds a pattern."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.rules.rule import RULE_FILE_NAME

_MAX_GZIP_LAYERS = 4
_PIECE_CHARS = 2**18
_ODD_SPACES = dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\xad\u200b\u2060\ufeff", "")

# A comment is matched first, so that what it says is left as it is. A row of `#` marks is no comment.
_ODD_SPACE = re.compile(rf"^#[^\w\n]*+\w.*|[{''.join(_ODD_SPACES)}]", re.MULTILINE)
_QUOTING = re.compile(r"\n[ \t]*+(?:>[ \t]*(?=>))*+> ?")
_BLOCK_MARK = re.compile(
    r"^[ \t]*+[#!](?![#. \t]*+(?:`++|\[/code\])[^\w\n]*+$|`|\[/code).*"
    r"|(?P<mark>```++[\w-]*+(?=[ \t]*\n)|`+|^~~~+[\w-]*|\[/?code(?:=\w*)?\])",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    """A part of the input, which knows where it stands so that errors can name a line."""

    text: str
    first_line: int = 1

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def after(self, offset: int) -> "Passage":
        return Passage(self.text[offset:], self.line_at(offset))


def decode(source: str | bytes) -> str:
    """The input as text whose lines end in LF."""
    if isinstance(source, str):
        check_size(len(source))
        text = source
    else:
        text = _to_text(unpack(source))
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def whole_lines(text: str) -> Iterator[str]:
    """The text in pieces that end with a line, for work whose memory would otherwise go by the whole."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_CHARS) + 1 or len(text)
        yield text[start:end]
        start = end


def check_size(size: int) -> None:
    if size > MAX_INPUT_BYTES:
        raise PatternError("The input is over the size limit of {limit} MiB.", limit=MAX_INPUT_BYTES >> 20)


def unwrap(text: str, holds_pattern: Callable[[str], object]) -> Passage:
    """Look through quoting, odd spaces and code blocks.

    Of the parts that the blocks divide the text into, this is the first that holds a pattern,
    or failing that the first block of several lines, or the first block.
    """
    if not text.isascii() and any(space in text for space in _ODD_SPACES):
        text = _ODD_SPACE.sub(lambda match: _ODD_SPACES.get(match[0], match[0]), text)
    if ">" in text:
        text = _QUOTING.sub("\n", "\n" + text)[1:]
    if not any(char in text for char in "`~["):
        return Passage(text)
    # A rule file's prose may hold marks of its own. Only one that ends the text's last block closes it.
    rule = RULE_FILE_NAME.search(text)
    marks = [mark for mark in _BLOCK_MARK.finditer(text) if mark["mark"]]
    if rule:
        before = [mark for mark in marks if mark.start() < rule.start()]
        marks = before + marks[len(before) :][-1:] * (len(before) % 2)
    edges = [0, *(edge for mark in marks for edge in mark.span())]
    parts = list(zip(edges[::2], [*edges[1::2], len(text)], strict=True))
    block = next((part for part in parts[1::2] if text.find("\n", *part) >= 0), parts[:2][-1])
    start, end = next(((start, end) for start, end in parts if holds_pattern(text[start:end])), block)
    return Passage(text[:end]).after(start)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes) -> bytes:
    """The data without any gzip around it."""
    for _ in range(_MAX_GZIP_LAYERS + 1):
        check_size(len(data))
        if not data.startswith(b"\x1f\x8b"):
            return data
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_INPUT_BYTES + 1)
        except (EOFError, OSError, zlib.error):
            raise PatternError("The compressed file is incomplete or damaged.") from None
    raise PatternError("The file is compressed more than {limit} times over.", limit=_MAX_GZIP_LAYERS)


def _to_text(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8", "replace")
    if is_zip(data):
        raise PatternError("This is a zip archive. Unpack it and open one of its files.")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
