"""The reader of diagrams and matrices. It finds the block of rows among the words or code around it.

`literals` takes the rows out of brackets, `delimited` reads numbers, and `symbols` tells live marks from dead.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from playlife.errors import PatternError, PatternWarning
from playlife.formats.pasted import literals
from playlife.formats.pasted.delimited import VALUE, counts_up, numbered_rows
from playlife.formats.pasted.surrounding_text import apply_surrounding_text, fields, states_rule
from playlife.formats.pasted.symbols import DEAD, LIVE, MARKS, Rows, drawn_rows, is_ruler
from playlife.formats.pasted.wrapping import Span
from playlife.formats.standard.plaintext import COMMENT, top_comments, with_notes
from playlife.formats.standard.rows import MAX_TITLE_LINES, row_widths, to_cells
from playlife.formats.text import LONGEST_POST, Passage
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# Full-width characters become ASCII. A selector that asks for an emoji becomes nothing.
_HALF_WIDTH = str.maketrans("０１，；：（）［］【】＊＃．", "01,;:()[][]*#.")
_EMOJI_SELECTOR = "\ufe0f"
_LETTERS = re.compile(r"[^\W\d_]++")
_NUMBER = re.compile(r"[0-9.e+-]*[0-9]\.?")
_SAMPLED_LINES, _SAMPLED_WORDS, _SAMPLED_CHARS = 100, 40, 1000
_MOST_SIZE_LINES, _MOST_SIZE_NUMBERS = 3, 5


class Board(NamedTuple):
    rows: str
    """A line of 0 and 1 for each row. Lines may differ in length."""
    warnings: tuple[PatternWarning, ...]
    above: Passage
    below: Passage

    @property
    def size(self) -> tuple[int, int]:
        return _size(self.rows)


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read a plaintext file, diagram or matrix. Returns None if the text is none of them."""
    board = board_in(passage)
    if board is None:
        return None
    notes = [note.strip() for note in COMMENT.findall("\n" + passage.text)]
    pattern = replace(with_notes(to_cells(board.rows, "1"), notes), warnings=board.warnings)
    return apply_surrounding_text(pattern, board.above, board.below, rule_files, lambda: board.size)


def normalised(passage: Passage) -> Passage:
    if passage.text.isascii():
        return passage
    return Passage(passage.text.translate(_HALF_WIDTH).replace(_EMOJI_SELECTOR, ""), passage.first_line)


def board_in(passage: Passage) -> Board | None:
    """Find the board in a text. A malformed one is an error only if it is mostly cells."""
    passage = normalised(passage)
    text = passage.text
    declared = text.lstrip().startswith("!")
    start, end = block_of(text)
    if declared:
        start = len(top_comments(passage).text)
    literal = None if declared else literal_in(text)
    if literal and any(map(_is_row, text[start : literal[0]].split("\n", _SAMPLED_LINES)[:-1])):
        literal = None
    start, end = literal or (start, end)
    block = passage.part(start, end)
    try:
        if literal:
            literals.check_closed(passage, literal)
        rows, warnings = literals.listed_rows(block) if literal else _sized_rows(block)
    except PatternError:
        if declared or _is_mostly_cells(block.text or text[start:]):
            raise
        return None
    above, below = passage.part(0, start), passage.after(end)
    if declared and not rows:
        raise PatternError("There is no pattern in the input.")
    margins = [line.strip() for line in f"{above.text}\n{below.text}".split("\n")]
    among_words = any(line and not line.startswith("!") for line in margins)
    if not (declared or literal or _is_board(rows, block.text, among_words)):
        return None
    return Board(rows, warnings, above, below)


def literal_in(text: str) -> Span | None:
    """The first list in code that has several rows, or else the first of all."""
    first = None
    for start, end in literals.spans(text):
        if start == end or literals.is_board(text[start:end]):
            return start, end
        first = first or (start, end)
    return first


def block_of(text: str) -> Span:
    """The start and end of the lines between the words above and the words below."""
    text = _with_dividers(text)
    start = _words_in(text.split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES])
    end = len(text) - _words_in(text[start:].rsplit("\n", MAX_TITLE_LINES)[:0:-1])
    return min(start, len(text)), end


def _with_dividers(text: str) -> str:
    """Rewrite lines of dashes with `=`, so that they are skipped, if dead cells have another symbol."""
    if len(text) > LONGEST_POST or "---" not in text:
        return text
    lines = text.split("\n")
    drawn = "".join(line for line in lines if line.strip(" -") and _is_row(line))
    if "-" in drawn or not any(mark in drawn for mark in DEAD + "0"):
        return text
    return "\n".join(line if line.strip(" -") else line.replace("-", "=") for line in lines)


def _words_in(lines: list[str]) -> int:
    """The length of the first lines, up to the last line of words before a row. Dashes alone may be either."""
    length = offset = 0
    for line in lines:
        offset += len(line) + 1
        if _is_words(line):
            length = offset
        elif line.strip(" \t-") not in ("", "#"):
            break
    return length


def _is_row(line: str) -> bool:
    """Whether the line is cells and nothing else."""
    words = fields(line[:_SAMPLED_CHARS])
    if all(map(VALUE.fullmatch, words)):
        return bool(words) and (len(words) == 1 or not any(word.isdigit() and word[1:] for word in words))
    return not "".join(words).strip(MARKS) and line.strip() != "#" and not set(line) & set("[(\"'")


def _is_words(line: str) -> bool:
    """Whether the line can be skipped. A row of cells with one bad value or stray letter cannot."""
    line = line[:_SAMPLED_CHARS].strip()
    if not line or _is_row(line):
        return False
    if line[0] == "!" or (line[0] == "#" and line[1:3].rstrip() in tuple("CcDNRr")):
        return True
    if is_ruler(line) or states_rule(line):
        return True
    words = fields(line)
    if values := sum(bool(VALUE.fullmatch(word)) for word in words):
        letters = [word for word in _LETTERS.findall(line) if not VALUE.fullmatch(word)]
        named = any(len(word) > 2 or not word.isascii() for word in letters)
        cells = {cell.strip() for cell in line.replace(";", ",").replace("\t", ",").split(",")}
        return line.startswith(("# ", "//")) or (
            named and 2 * values <= len(words) and not cells & {"0", "1"}
        )
    if words and all(map(_NUMBER.fullmatch, words)):
        return False
    if line[0] == "." or any(f"..{mark}" in line for mark in "Oo*Xx#"):
        return False
    letters = [word for word in _LETTERS.findall(line) if word.strip("OoXxb口")]
    if not letters:
        return not any(mark in line for mark in MARKS + "b") or words in (["x", "y"], ["X", "Y"])
    strays = sum(letter not in "OoXx" for word in letters for letter in word)
    wordy = any(len(word) > 2 or not word.isascii() for word in letters) or "," in line or "=" in line
    unmarked = not any(mark in line.removeprefix("#") for mark in LIVE + ".")
    return unmarked or (strays > 1 and wordy) or words in (["x", "y"], ["y", "x"], ["X", "Y"])


def _sized_rows(block: Passage) -> Rows:
    """Read the rows, below any lines that give their size, as in the input of a programming exercise."""
    block = block.after(len(block.text) - len(block.text.lstrip("\n")))
    numbers: list[str] = []
    offset, side = 0, ""
    for line in block.text.split("\n", _MOST_SIZE_LINES)[:-1]:
        words = fields(line[:_SAMPLED_CHARS])
        if len(words) > _MOST_SIZE_NUMBERS or not all(word.isdecimal() for word in words):
            break
        following = block.text[offset + len(line) + 1 :][:_SAMPLED_CHARS].lstrip().partition("\n")[0].strip()
        is_like_a_row = _is_row(line) and _is_numbers(following) and len(following) <= len(line.strip())
        if is_like_a_row or (len(words) > 2 and counts_up(words)):
            break
        numbers += words
        side = "".join(words[:1]) or side
        offset += len(line) + 1
    if not numbers:
        return _rows(block)
    body = block.after(offset)
    rest, _, last = body.text.rstrip().rpartition("\n")
    # A short line of numbers below the board gives the generations to run, or ends the input.
    is_footer = "".join(fields(last)).isdecimal() and len(fields(last)) <= 2
    is_footer &= len(last.strip()) < len(rest.rpartition("\n")[2].strip()) or not _is_numbers(rest)
    readings = [body, Passage(rest, body.first_line)] if is_footer else [body]
    size = None
    for reading in readings:
        with suppress(PatternError):
            rows, warnings = _rows(reading)
            size = _size(rows)
            width, height = map(str, size)
            stated = f" {' '.join(numbers)} "
            is_square = width == height == side  # Any number after it counts generations.
            if rows and (
                f" {width} {height} " in stated
                or f" {height} {width} " in stated
                or is_square
                or numbers == [height]
            ):
                return rows, warnings
    if size is None or all(not number.strip("01") for number in numbers) or counts_up(numbers):
        return _rows(block if size or _is_numbers(body.text) else body)
    raise PatternError(
        "Line {line}: “{text}” is not a row of cells, nor the size of the {width} × {height} board below it.",
        line=block.first_line,
        text=excerpt(" ".join(numbers)),
        width=size[0],
        height=size[1],
    )


def _rows(block: Passage) -> Rows:
    text = COMMENT.sub("\n!", "\n" + block.text) if "!" in block.text else "\n" + block.text
    if _is_numbers(text):
        return numbered_rows(Passage(text[1:].rstrip("\n"), block.first_line))
    if '"' in text or "'" in text:  # Each row is a string in code.
        lines = (line.strip().rstrip(" +,;") for line in text.split("\n"))
        text = "\n".join(line.strip("\"'").removesuffix("\\n") for line in lines)
    return drawn_rows(Passage(text, block.first_line - 1))


def _is_numbers(text: str) -> bool:
    """Whether the cells are numbers or truth values, rather than marks."""
    words = fields(text.lstrip()[:_SAMPLED_CHARS])
    values = sum(
        bool(VALUE.fullmatch(word) or _NUMBER.fullmatch(word)) and ".." not in word for word in words
    )
    marks = sum(
        any(mark in word for mark in MARKS) and not VALUE.fullmatch(word) and not word.strip(MARKS + "01")
        for word in words
    )
    return values > 0 and (not marks or ({"0", "1"} <= set(words) and values > marks))


def _size(rows: str) -> tuple[int, int]:
    widths = row_widths(rows)
    return int(widths.max()), len(widths)


def _is_mostly_cells(text: str) -> bool:
    """Whether the text is a faulty board, rather than something else with a few stars or digits in it."""
    lines = [line[:_SAMPLED_CHARS] for line in text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]]
    rows = [fields(line.replace("{", " ").replace("}", " ")) for line in lines]
    rows = [words for words in rows if words and words[0] != "!"]
    for sample in (rows, rows[1:]):  # The first line may be labels.
        words = [word for row in sample for word in row][:_SAMPLED_WORDS]
        if words and 2 * sum(bool(VALUE.fullmatch(word)) for word in words) >= len(words):
            return True
    drawn = [2 * sum(map(row.count, MARKS)) > len(row) for row in map("".join, rows)]
    return 2 * sum(drawn) >= len(drawn)


def _is_board(rows: str, block: str, among_words: bool) -> bool:
    """Whether the rows are a pattern. Among words, a line such as "xxx", "***" or "100" is not."""
    several = "\n" in rows.strip()
    if _is_numbers(block):
        return several or not among_words or len(fields(block)) > 1
    has_dead = any(mark in block for mark in DEAD + "b0")
    if not among_words:
        return "1" in rows or (several and has_dead)
    return ("1" in rows and (has_dead or (several and "11" in rows))) or (several and ".." in block)


def is_only_rows(text: str) -> bool:
    """Whether the text plainly has nothing that could part two boards, so that it need not be searched."""
    return "\n\n" not in text.replace(" ", "").strip() and set(text) <= set(MARKS + "01,; \t\n") - {"-"}


def spans(text: str) -> list[Span]:
    """Where each board lies, in a text that may show several. Returns none if a bad row may lie between them."""
    listed = [span for span in literals.spans(text) if literals.is_board(text[span[0] : span[1]])]
    if listed:
        return listed if len(listed) > 1 else []
    lines = _with_dividers(text).replace(_EMOJI_SELECTOR, "").split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    found: list[Span] = []
    top = 0
    for is_words, group in groupby(lines, lambda line: _is_words(line) and line.lstrip()[0] not in "!+"):
        bottom = top + len(list(group))
        for first, last in () if is_words else _boards_among(lines, top, bottom):
            start, end = offsets[first], offsets[last] - 1
            try:
                rows, _ = _sized_rows(Passage(text[start:end]))
            except PatternError:
                return []
            if "\n" not in rows or not _is_board(rows, text[start:end], among_words=True):
                if "1" in rows and "0" in rows:
                    return []
                continue
            found.append((start, end))
        top = bottom
    return found


def _boards_among(lines: list[str], top: int, bottom: int) -> list[Span]:
    """The line numbers of the boards in lines without words. A blank line or a size may start another board."""
    runs: list[Span] = []
    for number in range(top, bottom):
        if not lines[number].strip():
            continue
        if runs and runs[-1][1] == number and not (_is_row(lines[number - 1]) and _is_size(lines[number])):
            runs[-1] = (runs[-1][0], number + 1)
        else:
            runs.append((number, number + 1))
    if len(runs) < 2:
        return runs
    if all(_is_size(lines[first]) and last - first > 2 for first, last in runs):
        return runs
    with suppress(PatternError):
        blocks = ["\n".join(lines[first:last]) for first, last in runs]
        if _are_generations([_rows(Passage(block))[0] for block in blocks], _is_numbers(blocks[0])):
            return runs
    return [(runs[0][0], runs[-1][1])]


def _is_size(line: str) -> bool:
    return "".join(fields(line)).isdecimal() and not _is_row(line)


def _are_generations(boards: list[str], numbered: bool) -> bool:
    """Whether blocks of rows are separate boards. In a diagram, a blank line is otherwise a row of dead cells."""
    width, height = _size(boards[0])
    rows = [board.split("\n") for board in boards]
    if height < 2 or any(len(board) != height or set(map(len, board)) != {width} for board in rows):
        return False
    if height > 2 and (numbered or any("0" * width in board for board in rows)):
        return True
    before, after = (np.array([list(row) for row in board]) == "1" for board in rows[:2])
    padded = np.pad(before.astype(int), 1)
    around = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return not np.array_equal(before, after) and np.array_equal(
        after, (around == 3) | (before & (around == 4))
    )
