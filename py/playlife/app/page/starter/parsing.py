"""Parses simple links and RLE for the starter. Anything unusual or ambiguous is left to the engine."""

import binascii
import io
import json
import re
import sys
from typing import TYPE_CHECKING, Any

if sys.implementation.name == "micropython":
    import deflate

    def _inflated(data: bytes, most: int) -> bytes:
        return bytes(deflate.DeflateIO(io.BytesIO(data), deflate.RAW, _WINDOW_BITS).read(most))
else:
    import zlib

    def _inflated(data: bytes, most: int) -> bytes:
        try:
            return zlib.decompressobj(-_WINDOW_BITS).decompress(data, most)
        except zlib.error as error:
            raise OSError from error


if TYPE_CHECKING:
    from playlife.motion.bitboard import Counts
    from playlife.motion.boxes import Box

LONGEST_TEXT = 100_000  # Characters. Parsing more would stall the page.
_LONGEST_SIDE = 1024
_LONGEST_HEADER = 200  # MicroPython's regular expressions recurse for each character.
_WINDOW_BITS = 15
_CHECKSUM_DIGITS = 8
# One ship of a flying message as rows of bits, and the width that it takes.
_BERTH, _BERTH_WIDTH = (0b10010, 0b00001, 0b10001, 0b01111, 0, 0), 7
_KEYS = ("lexicon", "rle", "life1", "life2", "fleet1")
_LIKE_A_KEY = (
    "lexicon",
    "rle",
    "life",
    "lab",
    "machine",
    "meta",
    "fleet",
    "challenge",
    "answer",
    "ru",
    "amp;",
)
_HEADER = re.compile(r"x *= *\d+ *, *y *= *\d+( *, *rule *= *(\S+))?")
_PLACE = re.compile(r"#CXRLE Pos=(-?\d+),(-?\d+)( Gen=(\d+))?$")
_BIRTH_FIRST = re.compile(r"[Bb]([1-8]*)/?[Ss]([0-8]*)$")
_SURVIVAL_FIRST = re.compile(r"([0-8]*)/([1-8]*)$")
_ESCAPE = re.compile(r"[0-9a-fA-F][0-9a-fA-F]")


class ParsedBoard:
    """What the starter could parse of a board. If `rows` is None, only its name can be shown."""

    def __init__(self, name: str = "", entry: str = "") -> None:
        self.name = name
        self.entry = entry  # The name of a Lexicon entry that still has to be fetched.
        self.slug = ""
        self.rows: list[int] | None = None  # The lowest bit of each is on the left.
        self.x = self.y = self.generation = 0
        self.counts: Counts = (3,), (2, 3)
        self.view: Box | None = None
        self.linked = False  # A link's view is adapted to this screen, and a stored board's is kept.
        self.has_script = self.has_timeline = False  # Such a board is shown, but only the engine plays it.

    @property
    def rule(self) -> str:
        birth, survival = ("".join(map(str, counts)) for counts in self.counts)
        return "B" + birth + "/S" + survival


def from_link(link: str) -> ParsedBoard | None:
    """Parse a link. Returns None if it certainly holds no pattern."""
    query, _, fragment = link.partition("#")
    named: list[tuple[str, str]] = []
    rules = []
    for parameter in query[1:].split("&") + fragment.split("&"):
        key, equals, value = parameter.partition("=")
        if "#" in parameter or "?" in parameter:
            return ParsedBoard()
        if equals and key in _KEYS:
            named.append((key, value))
        elif equals and key == "rule":
            rules.append(value)
        elif any(key.lower().startswith(start) for start in _LIKE_A_KEY):
            return ParsedBoard()
    if not named:
        return None
    key, value = named[0]
    if len(named) > 1 or len(rules) > (key == "rle") or (key == "rle" and "+" in value):
        return ParsedBoard()
    try:
        if key == "lexicon":
            return ParsedBoard(entry=_unquoted(value))
        if key == "rle":
            return from_rle(_unquoted(value[: 3 * LONGEST_TEXT]), _unquoted(rules[0]) if rules else None)
        return _from_compact(key, value)
    except (ValueError, OSError, EOFError):
        return ParsedBoard()


def from_record(record: str) -> ParsedBoard:
    """Parse a stored board."""
    try:
        fields = json.loads(record)
        parsed = from_rle(fields["file"])
        if "cells" in fields:  # The cells are packed separately, and only the engine reads them.
            return ParsedBoard(parsed.name)
        parsed.slug, parsed.view = fields["slug"], _view(fields["view"])
    except (ValueError, KeyError, TypeError):
        return ParsedBoard()
    return parsed


def from_rle(text: str, rule: str | None = None) -> ParsedBoard:
    lines = text.split("\n")
    parsed = ParsedBoard(next(iter([line[2:].strip() for line in lines if line.startswith("#N")] or [""])))
    place = _PLACE.match(lines[0]) if len(lines[0]) < _LONGEST_HEADER else None
    if place:
        parsed.x, parsed.y, parsed.generation = (
            int(place.group(1)),
            int(place.group(2)),
            int(place.group(4) or 0),
        )
        lines.pop(0)
    while lines and lines[0][:3] in ("#C", "#C ", "#N ", "#O "):
        lines.pop(0)
    parsed.has_script = "[[" in text and "[[" in text.replace("{", " ").replace("}", " ").split()
    if parsed.has_script and "PASTE" in text:
        return parsed
    data, end, tail = "\n".join(lines).partition("!")
    if header := _HEADER.match(data[:_LONGEST_HEADER]):
        data = data[len(header.group(0)) :]
        if not data[:1].isspace():
            return parsed
    spelling = rule if rule is not None else (header and header.group(2)) or "B3/S23"
    counts = _counts(spelling[:_LONGEST_HEADER])
    if end and counts and not tail.strip() and len(text) <= LONGEST_TEXT:
        parsed.rows, parsed.counts = _rows(data), counts
    return parsed


def _from_compact(key: str, value: str) -> ParsedBoard:
    """Parse a compact link (see docs/links.md). A long link is unpacked only far enough to get its name."""
    length, _, rest = value.partition("x")
    body = rest[_CHECKSUM_DIGITS : _CHECKSUM_DIGITS + int(length)]
    if not length.isdigit() or rest[:_CHECKSUM_DIGITS] != f"{binascii.crc32(body.encode()):08x}":
        return ParsedBoard()
    base64 = body.replace("Z2", "/").replace("Z1", "+").replace("Z0", "Z")
    packed = binascii.a2b_base64((base64 + "=" * (-len(base64) % 4)).encode())
    line, _, file = _inflated(packed, LONGEST_TEXT).partition(b"\n")
    parsed, header = from_rle(file.rpartition(b"\n")[0].decode()), json.loads(line)
    if not isinstance(header, dict):
        return ParsedBoard()
    if key == "fleet1":
        parsed.rows = _fleet(header.get("width"), header.get("dots")) if parsed.rows == [0] else None
    else:
        parsed.view, parsed.linked = _view(header.get("view")), True
        parsed.has_timeline = key == "life2"  # Its start may have a script, and an edit may lie ahead.
    return parsed


def _fleet(width: Any, digits: Any) -> list[int] | None:
    if type(width) is not int or type(digits) is not str or not 0 < width * _BERTH_WIDTH <= _LONGEST_SIDE:
        return None
    dots, stride, rows = bytes.fromhex(digits), (width + 7) // 8, []
    if len(dots) % stride or len(dots) // stride * len(_BERTH) > _LONGEST_SIDE:
        return None
    for start in range(0, len(dots), stride):
        line = int.from_bytes(dots[start : start + stride], "little")
        corners = sum(1 << x * _BERTH_WIDTH for x in range(width) if line >> x & 1)
        rows += [corners * ship for ship in _BERTH]
    return rows


def _view(numbers: Any) -> "Box | None":
    if numbers is None:
        return None
    if not isinstance(numbers, list) or [type(number) for number in numbers] != [int] * 4:
        raise ValueError
    x, y, width, height = numbers
    return (x, y, width, height) if min(width, height) > 0 else None


def _counts(spelling: str) -> "Counts | None":
    if found := _BIRTH_FIRST.match(spelling):
        lists = found.group(1), found.group(2)
    elif found := _SURVIVAL_FIRST.match(spelling):
        lists = found.group(2), found.group(1)
    else:
        return None
    if any(len(set(digits)) < len(digits) for digits in lists):
        return None
    return sorted(map(int, lists[0])), sorted(map(int, lists[1]))


def _rows(data: str) -> list[int] | None:
    rows, x, count = [0], 0, ""
    for letter in "".join(data.split()):
        if "0" <= letter <= "9":
            count += letter
            continue
        run, count = int(count or 1), ""
        if letter not in "bo$" or not 0 < run <= _LONGEST_SIDE - (len(rows) if letter == "$" else x):
            return None
        if letter == "$":
            rows += [0] * run
            x = 0
            continue
        if letter == "o":
            rows[-1] |= (1 << run) - 1 << x
        x += run
    return None if count else rows


def _unquoted(text: str) -> str:
    first, *escaped = text.split("%")
    if not all(_ESCAPE.match(part) for part in escaped):
        raise ValueError
    return (
        first.encode() + b"".join([bytes.fromhex(part[:2]) + part[2:].encode() for part in escaped])
    ).decode()
