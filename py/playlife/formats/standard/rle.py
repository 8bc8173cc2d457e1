"""Reads and writes RLE files: the header, the `#` lines and the position. `runs` handles the cell data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from playlife.errors import MAX_TREE_DEPTH, PatternError, PatternWarning
from playlife.formats.extent import too_deep, within_grid
from playlife.formats.notes import NOTE, integer, notes_after, numeral, read_notes, write_notes
from playlife.formats.standard import runs, small_runs
from playlife.formats.standard.embedded_rules import embeds_rule, rule_in_file, rule_lines
from playlife.formats.text import Passage, reopenable
from playlife.quadtree import Rect
from playlife.rules import LIFE, Grid, ParsedRule
from playlife.rules.names import rule_named
from playlife.scripts import has_script
from playlife.snapshot import Snapshot, bare_snapshot
from playlife.text.excerpt import excerpt

_MAX_WORDS_IN_NAME = 5
_LONGEST_NAME = 100
_LONGEST_FIELD_NAME = 50
_HEADER_WITHIN = 300  # An `x =` further into the text is not taken for a faulty header.
_LAST_CHARS = 10_000
_TAGS_A_CELL = 4  # Bytes per cell at worst: two for its state, one for a gap, and a spare digit.

# Other programs add fields of their own, such as `h = -1`, which say nothing about the cells.
_OTHER_FIELDS = (
    r"""(?> [ \t]*+ ,? [ \t]*+ (?!rules?\b) [a-z_]\w*+ [ \t]*+ = [ \t]*+ (?:"[^"\n]*+"|[^\s,]*+) )*+"""
)
_HEADER = re.compile(
    rf"""^[ \t]*+ (?:[^\#\n:][^\n:]{{0,200}}+:[ \t]*+)?  # Perhaps chat, as in "Try this: x = 3, ..."
    x [ \t]*+ = [ \t]*+ (?P<width>-?[0-9]++) [ \t]*+ ,? [ \t]*+
    y [ \t]*+ = [ \t]*+ (?P<height>-?[0-9]++) (?P<others>{_OTHER_FIELDS}) [ \t]*+ ,?
    (?P<rule> \s*+ rules? [ \t]*+ = [ \t]*+)?""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_AFTER_THE_RULE = re.compile(rf"{_OTHER_FIELDS} [ \t]*+ ,?", re.IGNORECASE | re.VERBOSE)
_NEXT_FIELD = re.compile(r",[ \t]*+[A-Za-z_]\w*+[ \t]*+=")
_WORDY_FIELD = re.compile(r"\w++[ \t]*+=[ \t]*+[^\s,]*?[A-Za-z/][^\s,]*+")
_FAULTY_HEADER = re.compile(r"^[ \t]*+x[ \t]*+=", re.MULTILINE | re.IGNORECASE)
_UNFIT_NAME = re.compile(r"`|\[/?code(?:=\w*)?\]|,\Z", re.IGNORECASE)
_NOTE_OR_END = re.compile(r"\n[ \t]*+(#.*)|!")
_HEADERLESS = re.compile(r"(?=[^o]*+o)[0-9bo$\s]*+")
_PLAIN = re.compile(
    r"""(?: (?: \#CXRLE\ Pos=(?P<x>-?[0-9]{1,18}),(?P<y>-?[0-9]{1,18}) (?:\ Gen=(?P<generation>[0-9]{1,18}))? \n )?
            x\ =\ [0-9]{1,3},\ y\ =\ [0-9]{1,3} (?:,\ rule\ =\ (?P<rule>B[0-8]{0,9}/S[0-8]{0,9}))? \n
            (?P<lines>[0-9bo$\n]{1,20000}+)
          | (?P<line>[0-9bo$]{1,20000}+) ) !\n?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Parts:
    """An RLE text split into its comments, header fields, data and tail."""

    notes: list[str]
    size: tuple[int, int] | None
    """The width and height in the header, or None without a header."""
    rule: str
    data: Passage
    """The cell data up to the `!`, with `#` lines blanked."""
    tail: str | None
    """What follows the `!`, or None without one."""
    other_fields: str = ""


def find_header(text: str, start: int = 0) -> re.Match[str] | None:
    """Find the first header at or after `start`. For speed, lines before the first `=` are skipped."""
    first = text.find("=", start)
    if first < 0:
        return None
    return _HEADER.search(text, max(text.rfind("\n", start, first), start))


def end_of_data(text: str, start: int, end: int) -> int:
    """Return the offset after the `!` that ends the data, or `end` if there is none."""
    mark = text.find("!", start, end)
    if mark >= 0 and text.find("#", start, mark) >= 0:
        mark = next((found.start() for found in _NOTE_OR_END.finditer(text, start, end) if not found[1]), -1)
    return end if mark < 0 else mark + 1


def split(passage: Passage) -> Parts:
    notes: list[str] = []
    size, rule, others = None, "", ""
    if header := find_header(passage.text):
        notes = NOTE.findall(passage.text, 0, header.start())
        size, others = (integer(header["width"]), integer(header["height"])), header["others"]
        rule = rule_at(passage.text, header.end()) if header["rule"] else ""
        rest = _AFTER_THE_RULE.match(passage.text, header.end() + len(rule))
        assert rest
        passage = passage.after(rest.end())
    data, later_notes, tail = _data(passage.text)
    return Parts(
        notes + later_notes, size, rule.removesuffix(","), Passage(data, passage.first_line), tail, others
    )


def read(
    parts: Parts, rule: ParsedRule | None = None, rule_files: Iterable[str] = (), chatty: bool = True
) -> Snapshot:
    """Build the pattern. `rule`, if given, replaces the file's own rule.

    `chatty` means that the RLE is part of a message, so plain words after the `!` are not kept as comments.
    """
    if parts.size is None:
        _check_headerless(parts)
    if parts.tail is None and parts.size != (0, 0) and not parts.data.text.strip("b.$ \t\n"):
        raise PatternError("The RLE header is not followed by any cells.")
    notes = _read_notes(parts.notes)
    named = parts.rule or notes.rule
    if rule is None:
        rule = rule_in_file(named, parts.tail or "", rule_files) if named else LIFE
    left, top = notes.position or corner(parts.size, rule.grid)
    cells = small_runs.read(parts.data.text, left, top) or runs.read(parts.data, rule.states, (left, top))
    warnings = []
    if parts.tail is None:
        warnings += _warnings_about_the_end(parts, cells.bounds.bottom - top if cells.bounds else 0)
    if not named and (field := _WORDY_FIELD.search(parts.other_fields)):  # It may be a misspelt rule.
        warnings.append(PatternWarning("The header's field “{text}” was ignored.", text=excerpt(field[0])))
    comments = notes.comments + notes_after(parts.tail or "", with_prose=not chatty)
    pattern = Snapshot(cells, rule, notes.generation, notes.name, notes.author, comments)
    if has_script(comments):
        from playlife.formats.scripted import with_script_origins

        pattern = with_script_origins(pattern, parts.data.text, positioned=notes.position is not None)
    return within_grid(replace(pattern, warnings=tuple(warnings)))


def read_plain(text: str) -> Snapshot | None:
    """A short cut for a small RLE with no comments and nothing round it, which can be no other format."""
    found = _PLAIN.fullmatch(text)
    if not found:
        return None
    x, y, generation, rule, lines, line = found.groups()
    cells = small_runs.read(lines or line, int(x or 0), int(y or 0))
    if not cells:
        return None
    parsed = LIFE if rule in (None, "B3/S23") else rule_in_file(rule, "", ())
    return bare_snapshot(cells, parsed, int(generation or 0))


def write(pattern: Snapshot) -> str:
    return reopenable("\n".join(lines_of(pattern)))


def lines_of(pattern: Snapshot) -> Iterator[str]:
    """Yield the file line by line, so that a caller can pause or stop early. The last line is empty."""
    box = pattern.cells.bounds or Rect(0, 0, 0, 0)
    if max(box.width, box.height) > 2**MAX_TREE_DEPTH:
        raise too_deep()
    if not can_name(pattern.rule):
        raise PatternError(
            "RLE cannot hold the rule name “{rule}”. Save it as macrocell.", rule=excerpt(str(pattern.rule))
        )
    generation = f" Gen={numeral(pattern.generation)}" if pattern.generation else ""
    yield f"#CXRLE Pos={numeral(box.x)},{numeral(box.y)}{generation}"
    yield from write_notes(pattern, anchor=(box.width // 2, box.height // 2))
    yield f"x = {box.width}, y = {box.height}, rule = {pattern.rule}"
    yield from runs.write(pattern.cells.moved(-box.x, -box.y), pattern.rule.states)
    yield from rule_lines(pattern.rule)
    yield ""


def can_name(rule: ParsedRule) -> bool:
    """Whether the rule's name can go in a header. A backtick, a `[code]` tag or a final comma would be misread."""
    name = str(rule)
    return not _UNFIT_NAME.search(name if name.isprintable() else "".join(filter(str.isprintable, name)))


def fits(pattern: Snapshot, size: int) -> bool:
    """Whether the RLE would be at most `size` bytes. It is generated only if an estimate cannot tell."""
    cells, box = pattern.cells, pattern.cells.bounds or Rect(0, 0, 0, 0)
    # At worst, each cell is a separate run after a gap, and each row follows empty rows. Line breaks add
    # under an eighth.
    gaps = cells.population * len(str(box.width * box.height // max(cells.population, 1)))
    rows = min(cells.population, box.height) * (len(str(box.height)) + 1)
    if (gaps + cells.population * _TAGS_A_CELL + rows) * 9 // 8 <= size:
        return True
    return all(total <= size for total in accumulate(len(line) + 1 for line in lines_of(pattern)))


def rule_at(text: str, start: int) -> str:
    """Return the rule text at `start`. It ends at white space, except in a name such as Day & Night."""
    line = text[start : start + _LONGEST_NAME].partition("\n")[0]
    words = line.split(" ")
    for count in range(min(len(words), _MAX_WORDS_IN_NAME), 0, -1):
        name = " ".join(words[:count])
        known = name.partition(":")[0].partition(",")[0]
        if words[count - 1] and " " not in name[len(known) :] and rule_named(known):
            more = "" if known != name else "".join(line[len(name) :].split()[:1])
            if more and not _may_follow_rule(more, line[len(name) :]):
                return line.rstrip()  # The name goes on, so it is not the one that we know.
            if count > 1:
                return name
    word = re.compile(r"(\S*+)[ \t]*+(\S?)").match(text, start)
    assert word
    field = _NEXT_FIELD.search(text, start, word.end(1) + _LONGEST_FIELD_NAME)
    if field and field.start() < word.end(1) and not embeds_rule(text, word[1]):
        return text[start : field.start()]
    if word[2] and re.search(r":\w+,\Z", word[1][-100:]):
        # A grid written ":T30, 20": its height must not be taken for a count of cells.
        height = re.compile(r"[ \t]++[0-9]*+").match(text, word.end(1))
        return word[1] + (height[0] if height else "")
    return word[1]


def _may_follow_rule(word: str, rest_of_line: str) -> bool:
    """Whether a word after a rule's name is cell data, another field or a comment."""
    if word.isdigit():
        return False
    return word[0] in "#," or not word.strip("0123456789bo") or any(mark in rest_of_line for mark in "$!=")


def _data(text: str) -> tuple[str, list[str], str | None]:
    """The data, the `#` lines that interrupt it, and what follows its `!`."""
    data, end, tail = text.partition("!")
    if "#" not in data:
        return data, [], tail if end else None
    text = "\n" + text
    notes: list[str] = []
    pieces, start = [], 0
    for match in _NOTE_OR_END.finditer(text):
        pieces.append(text[start : match.start()])
        start = match.end()
        if not match[1]:
            return "\n".join(pieces)[1:], notes, text[start:]
        notes.append(match[1])
    return "\n".join([*pieces, text[start:]])[1:], notes, None


def _warnings_about_the_end(parts: Parts, live_rows: int) -> list[PatternWarning]:
    """Check data that lacks its `!`, and warn if it has fewer rows than the header says."""
    data = parts.data.text.rstrip()
    end = "".join(data[-_LAST_CHARS:].split())
    dead_end = end[len(end.rstrip("0123456789b.$")) :].rstrip("0123456789")
    rows = live_rows + sum(integer(count or "1") for count in re.findall(r"([0-9]*+)\$", dead_end))
    rows -= dead_end.endswith("$")
    if parts.size and rows < parts.size[1]:
        warning = PatternWarning(
            "The pattern may be cut off: it has no closing “!”, and only {rows} of its {height} rows.",
            rows=excerpt(f"{max(rows, 0):,}"),
            height=excerpt(f"{parts.size[1]:,}"),
        )
        return [warning]
    if data[-1:].isdigit():
        raise PatternError(
            "Line {line}: the data ends with a count that has nothing to repeat.",
            line=parts.data.line_at(len(data)),
        )
    return []


def _check_headerless(parts: Parts) -> None:
    data = parts.data.text
    if not data.strip():
        raise PatternError("There is no pattern in the input.")
    if _HEADERLESS.fullmatch(data):
        counted = re.search(r"[0-9]", data)
        if parts.tail is None and counted:
            return
        # "bob!" is a pattern, but "boo! I scared you" is not.
        if parts.tail is not None and (counted or "$" in data or not parts.tail.strip()):
            return
    if faulty := _FAULTY_HEADER.search(data, 0, _HEADER_WITHIN):
        raise PatternError(
            "Line {line}: an RLE header should look like “x = 3, y = 3, rule = B3/S23”.",
            line=parts.data.line_at(faulty.start()),
        )
    raise PatternError("The text is not in a known pattern format. RLE looks like “bo$2bo$3o!”.")


@dataclass(frozen=True)
class _Notes:
    name: str
    author: str
    rule: str
    comments: tuple[str, ...]
    position: tuple[int, int] | None
    generation: int


def _read_notes(lines: list[str]) -> _Notes:
    # Like Golly, obey #CXRLE only above every other `#` line.
    top = next((index for index, line in enumerate(lines) if not line.startswith("#CXRLE")), len(lines))
    fields = dict(re.findall(r"\b(Pos|Gen)\s*=\s*((?:,\s*|\S)*)", " ".join(lines[:top])))
    firsts, comments = read_notes(lines[top:], "NOr")
    position = _field(fields, "Pos", r"([+-]?[0-9]+),\s*([+-]?[0-9]+)")
    generation = _field(fields, "Gen", r"([0-9][0-9,]*)")
    return _Notes(
        name=firsts.get("N", ""),
        author=firsts.get("O", ""),
        rule=firsts.get("r", ""),
        comments=comments,
        position=(position[0], position[1]) if position else None,
        generation=generation[0] if generation else 0,
    )


def _field(fields: dict[str, str], key: str, shape: str) -> list[int]:
    if key not in fields:
        return []
    match = re.fullmatch(shape, fields[key])
    if match is None:
        raise PatternError(
            "The #CXRLE line has “{field}”. It should look like “#CXRLE Pos=-7,12 Gen=99”.",
            field=excerpt(f"{key}={fields[key]}"),
        )
    return [integer(number.replace(",", "")) for number in match.groups()]


def corner(size: tuple[int, int] | None, grid: Grid) -> tuple[int, int]:
    """Where the data's top-left corner goes when no position is given."""
    width, height = size or (0, 0)
    fits = 0 < width <= (grid.width or width) and 0 < height <= (grid.height or height)
    return (-(width // 2), -(height // 2)) if grid.kind and fits else (grid.left, grid.top)
