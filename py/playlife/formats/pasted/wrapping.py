"""Removes what surrounds a pasted pattern: quoting, unusual spaces and code blocks."""

import re
from collections.abc import Callable

from playlife.formats.text import Passage
from playlife.rules.rule import RULE_FILE_NAME

Span = tuple[int, int]

_ODD_SPACES = dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\xad\u200b\u2060\ufeff", "")

# A comment is matched first, so that its text is left unchanged. A row of `#` marks is not a comment.
_ODD_SPACE = re.compile(rf"^#[^\w\n]*+\w.*|[{''.join(_ODD_SPACES)}]", re.MULTILINE)
_QUOTING = re.compile(r"\n[ \t]*+(?>>[ \t]*(?=>))*+> ?")
_BLOCK_MARK = re.compile(
    r"^[ \t]*+[#!](?![#. \t]*+(?:`++|\[/code\])[^\w\n]*+$|`|\[/code).*"
    r"|(?P<mark>```++[\w-]*+(?=[ \t]*\n)|`+|^~~~+[\w-]*|\[/?code(?:=\w*)?\])",
    re.MULTILINE | re.IGNORECASE,
)


def unwrap(text: str, holds_pattern: Callable[[str], object]) -> Passage:
    text = unquoted(text)
    start, end = likeliest_part(text, parts_of(text), holds_pattern)
    return Passage(text[:end]).after(start)


def unquoted(text: str) -> str:
    """Remove `>` quoting, and replace unusual spaces with plain ones."""
    if not text.isascii() and any(space in text for space in _ODD_SPACES):
        text = _ODD_SPACE.sub(lambda match: _ODD_SPACES.get(match[0], match[0]), text)
    return _QUOTING.sub("\n", "\n" + text)[1:] if ">" in text else text


def parts_of(text: str) -> list[Span]:
    """Split the text at the marks that open and close code blocks. Parts with odd indexes are blocks."""
    if not ("`" in text or "~~~" in text or ("[" in text and re.search(r"\[/?[Cc][Oo]", text))):
        return [(0, len(text))]
    # A rule file's prose may contain backticks. After it starts, only the last mark can close a block.
    rule = RULE_FILE_NAME.search(text)
    marks = [mark for mark in _BLOCK_MARK.finditer(text) if mark["mark"]]
    if rule:
        before = [mark for mark in marks if mark.start() < rule.start()]
        marks = before + marks[len(before) :][-1:] * (len(before) % 2)
    edges = [0, *(edge for mark in marks for edge in mark.span())]
    return list(zip(edges[::2], [*edges[1::2], len(text)], strict=True))


def likeliest_part(text: str, parts: list[Span], holds_pattern: Callable[[str], object]) -> Span:
    """Return the first part that holds a pattern, or else the first multi-line block, or else the first block."""
    if len(parts) == 1:
        return parts[0]
    block = next((part for part in parts[1::2] if text.find("\n", *part) >= 0), parts[1])
    return next(((start, end) for start, end in parts if holds_pattern(text[start:end])), block)
