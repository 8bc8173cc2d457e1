"""The compact link that Share writes: a pattern file and a header, checksummed, in letters and digits.

docs/links.md gives the layout. Version 1 is frozen: links that people have sent must always open.
"""

import base64
import json
import re
import zlib

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.text import check_size

VERSION = 1

_LENGTH_BYTES, _CHECKSUM_BYTES = 4, 4
_RAW_DEFLATE = -15


def pack(header: dict[str, object], file_text: str) -> str:
    payload = f"{json.dumps(header, separators=(',', ':'))}\n{file_text}".encode("utf-8", "replace")
    check_size(len(payload))
    body = zlib.compress(payload, wbits=_RAW_DEFLATE)
    return _spelled(zlib.crc32(body).to_bytes(_CHECKSUM_BYTES) + len(body).to_bytes(_LENGTH_BYTES) + body)


def unpack(text: str) -> tuple[dict[str, object], bytes]:
    """The header and the file. Line breaks within the text, and whatever follows it, are ignored."""
    spelled = re.split(r"[^A-Za-z0-9]", "".join(text.split()), maxsplit=1)[0]
    frame = _bytes(spelled)
    start = _CHECKSUM_BYTES + _LENGTH_BYTES
    checksum, length = int.from_bytes(frame[:_CHECKSUM_BYTES]), int.from_bytes(frame[_CHECKSUM_BYTES:start])
    body = frame[start : start + length]
    intact = bool(body) and zlib.crc32(body) == checksum
    if len(frame) < start + length and not intact:
        raise PatternError("This link is cut off: part of it is missing. Ask for the whole link.")
    if not intact or len(body) != length or not spelled.startswith(_spelled(frame[: start + length])):
        raise damaged()
    try:
        inflater = zlib.decompressobj(_RAW_DEFLATE)
        payload = inflater.decompress(body, MAX_INPUT_BYTES + 1)
    except zlib.error:
        raise damaged() from None
    check_size(len(payload))
    line, _, file = payload.partition(b"\n")
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        raise damaged() from None
    if not inflater.eof or not isinstance(header, dict):
        raise damaged()
    return header, file


def damaged() -> PatternError:
    return PatternError("This link is damaged: some of it was changed on the way. Ask for it again.")


def _spelled(frame: bytes) -> str:
    """Base64 in letters and digits alone, since chat programs take even `_` and `-` for markup."""
    text = base64.b64encode(frame).decode("ascii").rstrip("=")
    return text.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")


def _bytes(spelled: str) -> bytes:
    text = spelled.replace("Z2", "/").replace("Z1", "+").replace("Z0", "Z")
    if len(text) % 4 == 1:  # A lone last character holds no whole byte.
        text = text[:-1]
    return base64.b64decode(text + "=" * (-len(text) % 4))
