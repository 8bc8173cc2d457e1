"""The encoding of the compact link that Share writes: a JSON header and a pattern file, with a checksum.

docs/links.md gives the layout. Version 1 must not change, since links that people have sent must always open.
"""

import base64
import json
import re
import zlib

from playlife.errors import MAX_INPUT_BYTES, MAX_LINK_BYTES, PatternError
from playlife.formats.text import check_size

VERSION = 1

_RAW_DEFLATE = -15
_CHUNK_BYTES = 2**18
_FRAME = re.compile(r"(?P<length>[0-9]{1,7})x(?P<checksum>[0-9a-f]{8})(?P<rest>.*)")
_START_OF_FRAME = re.compile(r"[0-9]*(?:x[0-9a-f]{0,7})?\W*")


def pack(header: dict[str, object], file_text: str) -> str | None:
    """Encode the part of a link after the `=`. Returns None if it would be too long for a link."""
    payload = f"{json.dumps(header, separators=(',', ':'))}\n{file_text}".encode("utf-8", "replace")
    if len(payload) > MAX_INPUT_BYTES:
        return None
    deflater, packed = zlib.compressobj(wbits=_RAW_DEFLATE), b""
    for start in range(0, len(payload), _CHUNK_BYTES):
        packed += deflater.compress(payload[start : start + _CHUNK_BYTES])
        if len(packed) * 4 > MAX_LINK_BYTES * 3:
            return None
    body = _spelled(packed + deflater.flush())
    return f"{len(body)}x{_checksum(body)}{body}"


def unpack(text: str) -> tuple[dict[str, object], str]:
    """Decode a link into its header and file. White space within the text, and anything after it, is ignored."""
    body = _checked_body("".join(text.split()))
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        payload = inflater.decompress(_bytes(body), MAX_INPUT_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged() from None
    check_size(len(payload))
    line, _, file = payload.partition(b"\n")
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        raise damaged() from None
    if not inflater.eof or not isinstance(header, dict):
        raise damaged()
    return header, file.decode("utf-8", "replace")


def damaged() -> PatternError:
    return PatternError("This link is damaged: some of it was changed on the way. Ask for it again.")


def too_long() -> PatternError:
    return PatternError("This link is over the limit of {limit} MiB in a link.", limit=MAX_LINK_BYTES >> 20)


def check_version(version: int, newest: int) -> None:
    if version > newest:
        raise PatternError("This link was made by a newer version of Play Life. Reload or update to open it.")
    if version < 1:
        raise damaged()


def _checked_body(text: str) -> str:
    if frame := _FRAME.fullmatch(text):
        length = int(frame["length"])
        body = frame["rest"][:length]
        if _checksum(body) == frame["checksum"]:
            return body
        cut_off = len(body) < length or not body[-1:].isalnum()
    else:
        cut_off = bool(_START_OF_FRAME.fullmatch(text))
    if cut_off:
        raise PatternError("This link is cut off: part of it is missing. Ask for the whole link.")
    raise damaged()


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode('ascii', 'replace')):08x}"


def _spelled(data: bytes) -> str:
    """Encode as base64 in letters and digits only, since chat programs treat even `_` and `-` as markup."""
    text = base64.b64encode(data).decode("ascii").rstrip("=")
    return text.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")


def _bytes(spelled: str) -> bytes:
    text = spelled.replace("Z2", "/").replace("Z1", "+").replace("Z0", "Z")
    return base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
