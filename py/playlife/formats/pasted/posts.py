"""Finding the patterns in a post, where chat, code blocks and several patterns may be mixed."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from playlife.formats.pasted.advice import is_script
from playlife.formats.pasted.repair import repaired
from playlife.formats.pasted.surrounding_text import lines_about_rules
from playlife.formats.pasted.wrapping import Span, likeliest_part, parts_of
from playlife.formats.standard import rle
from playlife.formats.text import LONGEST_POST, Passage, Post
from playlife.rules.rule import RULE_FILE_NAME

MOST_PATTERNS = 1000

_MOST_PARTS = 10 * MOST_PATTERNS
_NEARBY_CHARS = 2000
_FORUM_TAG = re.compile(r"\[/?(?:quote|url|size|color|[biu])(?:=[^]\n]*+)?]", re.IGNORECASE)
_NAME = re.compile(r"^[ \t]*+(?:#N |!Name:)(.*\S)", re.MULTILINE)
_CODE_MARK = re.compile(r"```\w*+|[`~]++|\[/?code\]", re.IGNORECASE)

# RLE without a header must start a line, follow a colon, or have a `$` in its first word. This keeps "thanks
# bob" from being read as cells.
_BARE_RLE = re.compile(
    r"""^[ \t]*+[\#!].*+
    | (?: (?:^|(?<=[:：，。、；「『“（]))[ \t]*+(?P<own_line>) (?=[0-9]*+[bo$])
        | (?<=[\s:("]|[^\0-\x7f]) (?=[0-9bo]*+\$) )
      (?P<data> [0-9bo$]++ (?>\s++[0-9bo$]++(?![^\s!！]))*+ ) (?P<end>[ \t]*+[!！]|[ \t]*+$)?""",
    re.MULTILINE | re.VERBOSE,
)
_RULE_BLOCK = re.compile(
    r"(?:(?<!`)```\w*+|(?i:\[code\]))\s*+(@RULE (?>[^`\[]++|(?!```|(?i:\[/?code\])).)*+)(?:```|(?i:\[/code\]))"
)
# An apgcode has a line to itself, or stands in Chinese text.
_APGCODE = re.compile(r"(?<![\0-\t\v-\u2fff])[ \t]*+x[spq][0-9]++_[0-9a-z]++[ \t]*+(?![\0-\t\v-\u2fff])")
_OWN_FORMAT = re.compile(r"\s*+!|.*?^[ \t]*+(?:\[M2\]|#Life|#MCell|#P\b)", re.MULTILINE | re.DOTALL)


class _Found(NamedTuple):
    """Where a pattern's own text lies, without the text around it."""

    start: int
    end: int
    has_header: bool = False
    is_board: bool = False


class _Segment(NamedTuple):
    """A pattern's text with the lines above it. The last pattern in a part also gets the lines below."""

    start: int
    end: int
    own: _Found


def find_patterns(text: str, is_pattern: Callable[[str], bool]) -> Post:
    text, rule_blocks = _without_rule_blocks(text)
    text = repaired(text)
    parts = parts_of(text)
    rule_file = RULE_FILE_NAME.search(text) if "@RULE" in text else None
    limit = rule_file.start() if rule_file else len(text)
    every = list(islice(_patterns(text, parts, limit, is_pattern), MOST_PATTERNS))
    found = _distinct(text, every)
    if len(found) < 2:
        start, end = found[0][:2] if found else likeliest_part(text, parts, rle.find_header)
        whole = Passage(text)
        margins = (whole.part(0, start), whole.after(every[-1].end if every else end))
        return Post([Passage(text[start:end] + rule_blocks, whole.line_at(start))], margins=margins)
    # Each pattern gets a copy of the post's rule file, since any of them may use it.
    embedded = "\n" + text[limit : next(end for _, end in parts if end >= limit)] if rule_file else ""
    passages, titles, line, offset, previous_end = [], [], 1, 0, 0
    rules: list[str] = []
    for start, end, own in found:
        line, offset = line + text.count("\n", offset, start), start
        piece = text[start : min(end, limit)]
        if own.has_header:
            passages.append(Passage(piece + embedded + rule_blocks, line))
        else:  # The chat before its code block may give its rule.
            lead = lines_about_rules(_CODE_MARK.sub("", text[previous_end:start]))
            stated = lines_about_rules(text[start : own.start])
            if start == previous_end and not stated:  # Later generations have the rule of the first.
                lead = rules
            rules = lead + stated
            passages.append(Passage("\n".join([*lead, piece]), line - len(lead)))
        titles.append(_title(text[previous_end : own.start], text[own.start : own.end]))
        previous_end = own.end
    main = next((index for index, segment in enumerate(found) if segment.own.has_header), 0)
    return Post(passages, main, tuple(titles))


def _without_rule_blocks(text: str) -> tuple[str, str]:
    """Cut out the rule files that are in code blocks. Returns the post, with line numbers kept, and those files."""
    blocks = _RULE_BLOCK.findall(text) if "@RULE" in text and ("```" in text or "[/" in text) else []
    if not blocks or not all("@TABLE" in block or "@TREE" in block for block in blocks):
        return text, ""
    rest = _RULE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)
    return (rest, "\n" + "\n".join(blocks)) if rle.find_header(_CODE_MARK.sub("\n", rest)) else (text, "")


def _title(above: str, own: str) -> str:
    above = _CODE_MARK.sub("\n", above[-_NEARBY_CHARS:])
    if name := _NAME.search(f"{above}\n{own[:_NEARBY_CHARS]}"):
        return name[1].strip()
    lines = [line.strip(" \t:：") for line in _FORUM_TAG.sub("", above).split("\n")]
    return next((line for line in reversed(lines) if line and not line.startswith(("#", "!", "[["))), "")


def bare_rle(text: str) -> Span | None:
    """Return the start and end of the first RLE that has no header."""
    if is_script(text):
        return None
    return next(((found.start, found.end) for found in _bare_rle(text, 0, len(text))), None)


def _patterns(
    text: str, parts: list[Span], limit: int, is_pattern: Callable[[str], bool]
) -> Iterator[_Segment]:
    for index, (start, end) in enumerate(parts[:_MOST_PARTS]):
        if start >= limit:
            return
        found = _in_part(text, start, min(end, limit))
        # A single word in backticks, such as `x`, is not a pattern. A post's only block needs no check.
        is_block = index % 2 and len(parts) > 3 and "\n" in text[start:end].strip()
        if not found and is_block and is_pattern(text[start:end]):
            found = [_Found(start, end)]
        for own, following in zip_longest(found, found[1:]):
            cut = end if following is None else own.end
            if following and text[own.end - 1] == "!":
                cut = _end_of_comments(text, own.end, following.start)
            yield _Segment(start, cut, own)
            start = cut


def _distinct(text: str, segments: list[_Segment]) -> list[_Segment]:
    """Remove repeated patterns, such as one that a reply quotes. A board may repeat as a later generation."""
    if len(text) > LONGEST_POST:
        return segments
    firsts: dict[str, _Segment] = {}
    for segment in segments:
        own = segment.own
        firsts.setdefault(
            str(own.start) if own.is_board else "".join(text[own.start : own.end].split()), segment
        )
    return list(firsts.values())


def _in_part(text: str, start: int, end: int) -> list[_Found]:
    found: list[_Found] = []
    part = text[start:end]  # Slice, so that `^` matches a block that starts in the middle of a line.
    header, done = rle.find_header(part), 0
    if header is None and (len(part) > LONGEST_POST or _OWN_FORMAT.match(part) or is_script(part)):
        return []
    while header and len(found) < MOST_PATTERNS:
        if header[0].lstrip().startswith("!"):  # The header is only quoted in a plaintext comment.
            return []
        found += _without_headers(part, done, header.start())
        following = rle.find_header(part, header.end())
        done = rle.end_of_data(part, header.end(), following.start() if following else len(part))
        found.append(_Found(header.start(), done, has_header=True))
        header = following
    found += _without_headers(part, done, len(part))
    return [each._replace(start=each.start + start, end=each.end + start) for each in found]


def _without_headers(text: str, start: int, end: int) -> list[_Found]:
    if end - start > LONGEST_POST:
        return []
    codes = [_Found(*code.span()) for code in _APGCODE.finditer(text, start, end)]
    others = sorted([*_bare_rle(text, start, end), *codes])
    return sorted([*others, *_boards(text, start, end, others)])


def _bare_rle(text: str, start: int, end: int) -> Iterator[_Found]:
    for found in _BARE_RLE.finditer(text, start, end):
        data, own_line = found["data"] or "", found["own_line"] is not None
        if "o" not in data or found["end"] is None:
            continue
        counted = not set(data).isdisjoint("23456789")
        if (own_line and counted) or "$" in data if found["end"].strip() else own_line and "$" in data:
            yield _Found(found.start("data"), found.end())


def _boards(text: str, start: int, end: int, others: list[_Found]) -> list[_Found]:
    """Find the diagrams and matrices in the text between the other patterns."""
    edges = [start, *(edge for each in others for edge in each[:2]), end]
    gaps = [(low, text[low:high]) for low, high in zip(edges[::2], edges[1::2], strict=True)]
    if not any(gap.strip() for _, gap in gaps):
        return []
    from playlife.formats.pasted import boards

    if gaps == [(0, text)] and boards.is_only_rows(text):
        return []
    return [
        _Found(low + first, low + last, is_board=True)
        for low, gap in gaps
        for first, last in boards.spans(gap)
    ]


def _end_of_comments(text: str, start: int, following: int) -> int:
    """Return the end of the comments that follow a pattern's `!`, before the next pattern starts.

    The next pattern's own start at `#N`, `#O` or `#CXRLE`, or are set apart from the `!` and touch its header.
    """
    lines = text[start:following].split("\n")[:-1]
    end = offset = start
    in_script = apart = False
    for number, line in enumerate(lines):
        words = line.strip()
        if words.startswith(("#N", "#O", "#CXRLE", "#r", "#R", "#P")):
            break
        if in_script or words.startswith(("#", "[[")) or (number == 0 and "[[" in words):
            if apart and not in_script and all(rest.lstrip().startswith("#") for rest in lines[number:]):
                break
            end, apart = offset + len(line), False
            if "[[" in line or "]]" in line:
                in_script = line.rfind("[[") > line.rfind("]]")
        elif number and words:
            break
        else:
            apart = number > 0
        offset += len(line) + 1
    return end
