"""Repairs what forums and chats do to a pattern: labels, escapes, stray backticks and lost line breaks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from playlife.errors import PatternError, PatternWarning
from playlife.formats.pasted.surrounding_text import with_warning
from playlife.formats.standard import rle
from playlife.formats.text import LONGEST_POST, Passage
from playlife.rules import LIFE
from playlife.rules.rule import RULE_FILE_NAME
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_SIZE = r"[xX][ \t]*+=[ \t]*+-?[0-9]++[ \t]*+,?[ \t]*+[yY][ \t]*+=[ \t]*+-?[0-9]"
_DATA = r"[0-9bo$.A-Xp-z]"
_MARK = r"(?:```++[\w-]*+(?=[ \t]*+\n)|`++|(?i:\[/?code\]))"
# Patterns below match a comment first, so that its text is left unchanged.
_COMMENT = r"^[ \t]*+(?:#[A-Za-z ]|!).*+"

_LABEL = re.compile(
    r"^[ \t]*+code:[ \t]*+select all(?:[ /|]*+show in viewer)? ?", re.MULTILINE | re.IGNORECASE
)
_ESCAPE = re.compile(
    rf"{_COMMENT}|\\{{1,2}}(?P<mark>[$!*])|(?P<entity>&#0?36;|&#x24;|&dollar;)", re.MULTILINE
)
_BETWEEN_SPANS = re.compile(r"(?<=[^`\s])`[ \t]*+\n[ \t]*+`(?!`)")
_HEADER_APART = re.compile(
    rf"{_COMMENT}|(?P<header>{_SIZE}[^\n`\[$!]{{0,1000}}+)(?P<marks>(?>\s*+{_MARK})++)(?=\s*+{_DATA}++(?:[!`\s]|\Z))",
    re.MULTILINE,
)
_HEADER_WITH_DATA = re.compile(
    rf"(?P<size>{_SIZE})[^\n$!]{{0,1000}}+(?>\n[ \t]*+{_DATA[:-1].replace('$', '')}]*+){{0,100}}+(?:\$|(?<=[bo-zA-X])!)"
)
_NOTE_START = re.compile(r"[ \t]*(?=#(?:CXRLE|[NOCcDrPR]) )")
_LINE_OF_CELLS = re.compile(r"\n[ \t]*+[0-9bo$.*O]++!?[ \t]*+$", re.MULTILINE)
_RUN_TOGETHER = re.compile(r"[^\s$!]{1,100}+(?=[$!])|\S{100}")


def repaired(text: str) -> str:
    """Undo the damage to a pasted text. A rule file in it is left unchanged."""
    rule_file = RULE_FILE_NAME.search(text) if "@RULE" in text else None
    text, rest = (text[: rule_file.start()], text[rule_file.start() :]) if rule_file else (text, "")
    is_post = len(text) <= LONGEST_POST
    if is_post:
        text = _LABEL.sub("", text)
    if is_post and ("`" in text or "[" in text):
        text = _HEADER_APART.sub(_header_rejoined, _BETWEEN_SPANS.sub("\n", text))
    if "\\" in text or "&" in text:
        text = _unescaped(text) if is_post else text.replace("\\$", "$")
    if is_post or ("=" in text and not rle.find_header(text)):
        text = _with_line_breaks(text)
    return text + rest


def _header_rejoined(found: re.Match[str]) -> str:
    return found["header"] + "\n" * max(found["marks"].count("\n"), 1) if found["header"] else found[0]


def _unescaped(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return "$" if found["entity"] else found["mark"] or found[0]

    # If line breaks were lost, the data is on a line that looks like a comment, so unescape comments too.
    return _ESCAPE.sub(plain, text if rle.find_header(text) else re.sub(r"\\{1,2}([$!])", r"\1", text))


def _with_line_breaks(text: str) -> str:
    """Restore the lost line breaks before an RLE header, and before each `#` comment above it."""
    has_header = rle.find_header(text) is not None
    pieces, done, line_start, searched = [], 0, 0, 0
    original, text = text, text if has_header else text.replace("\N{NO-BREAK SPACE}", " ")
    for found in _HEADER_WITH_DATA.finditer(text):
        line_start = text.rfind("\n", searched, found.start()) + 1 or line_start
        searched = found.start()
        before = text[max(line_start, done) : found.start()]
        first = text[line_start : line_start + 100].lstrip()[:1]
        # If the file has cells of its own, RLE inside a comment is only a quotation.
        quoted = first == "!" or (first == "#" and (has_header or _has_cells_after(text, found)))
        if before.strip() and not quoted:
            pieces += [text[done : found.start() - len(before)], _NOTE_START.sub("\n", before).rstrip(), "\n"]
            done = found.start()
    if not pieces:
        return original
    return "".join([*pieces, text[done:]]).removeprefix("\n" if text.startswith("#") else "")


def _has_cells_after(text: str, header: re.Match[str]) -> bool:
    end = text.find("!", header.start(), header.start() + 1000)
    return end >= 0 and bool(_LINE_OF_CELLS.search(text, end, end + 10_000))


def read_run_together(passage: Passage, header: re.Match[str], rule_files: Sequence[str]) -> Snapshot | None:
    """Read RLE whose header runs into its data, as in `B3/S232o$2o!`. The header's size shows where to cut."""
    start = header.end() if header["rule"] else header.start("height")
    joined = _RUN_TOGETHER.match(passage.text, start)
    if joined is None or len(passage.text) > LONGEST_POST:
        return None
    readings = list(_each_way(passage, range(start + 1, joined.end() + 1), rule_files))
    exact = [pattern for size, pattern in readings if (box := pattern.cells.bounds) and box[2:] == size]
    if not exact and not header["rule"]:
        return None
    candidates = list(dict.fromkeys(exact or [pattern for _, pattern in readings]))
    if len(candidates) <= 1:
        return candidates[0] if candidates else None
    if life := next((pattern for pattern in candidates if pattern.rule == LIFE), None):
        warning = PatternWarning(
            "The header runs into the cells, so where it ends was guessed. Check the top row."
        )
        return with_warning(life, warning)
    raise PatternError(
        "Line {line}: the rule runs into the cells in “{text}”. Put a line break after the rule.",
        line=passage.line_at(start),
        text=excerpt(joined[0]),
    )


def _each_way(passage: Passage, cuts: range, rule_files: Sequence[str]) -> Iterator[tuple[object, Snapshot]]:
    """Try a line break at each of `cuts`, and yield the header's size and the pattern wherever that parses."""
    for cut in cuts:
        with suppress(PatternError):
            parts = rle.split(Passage(f"{passage.text[:cut]}\n{passage.text[cut:]}", passage.first_line))
            yield parts.size, rle.read(parts, rule_files=rule_files)
