"""Reads a list of live cells: pairs in brackets, as in `{(1, 0), (2, 1)}`, or a pair on each line."""

import re
from collections.abc import Sequence

from playlife.errors import PatternError, PatternWarning
from playlife.formats.pasted import boards, literals
from playlife.formats.pasted.surrounding_text import apply_surrounding_text, fields
from playlife.formats.standard import life106
from playlife.formats.text import LONGEST_POST, Passage
from playlife.snapshot import Snapshot

_NAME = r"""(?:["']?(x|y|row|col|column)["']?\s*+[:=]\s*+)?"""
_PAIR = re.compile(rf"[\[({{]\s*+{_NAME}(-?[0-9]++)\s*+[, ]\s*+{_NAME}(-?[0-9]++)\s*+[\])}}]")
_BETWEEN_PAIRS = " \t\n,;、"
_FEWEST_LINES = 3


def read(passage: Passage, rule_files: Sequence[str]) -> Snapshot | None:
    """Returns None if the text is not such a list. Pairs of only 0 and 1 may be the rows of a matrix."""
    passage = boards.normalised(passage)
    found = None if len(passage.text) > 8 * LONGEST_POST else _in_brackets(passage) or _in_lines(passage)
    if found is None:
        return None
    pairs, start, end, named = found
    warning = PatternWarning(
        "{count} pairs were read as x, y. If they are row, column, the pattern is mirrored along its diagonal.",
        count=len(pairs),
    )
    pattern = Snapshot(life106.cells("\n".join(pairs)), warnings=() if named else (warning,))
    return apply_surrounding_text(pattern, passage.part(0, start), passage.after(end), rule_files)


def _in_brackets(passage: Passage) -> tuple[list[str], int, int, bool] | None:
    if not _PAIR.search(passage.text):
        return None
    code = literals.without_comments(passage.text)
    runs: list[list[re.Match[str]]] = []
    for pair in _PAIR.finditer(code):
        # A constructor may stand between two pairs, as in `new Point(1, 2)`.
        gap = code[runs[-1][-1].end() : pair.start()].strip(_BETWEEN_PAIRS) if runs else None
        if gap is not None and (not gap or (pair[0][0] == "(" and gap.removeprefix("new ").isidentifier())):
            runs[-1].append(pair)
        else:
            runs.append([pair])
    runs = [run for run in runs if len(run) > 1]
    if not runs or ((board := boards.literal_in(passage.text)) and board[1] <= runs[0][0].start()):
        return None
    run = runs[0]
    start, end, named = run[0].start(), run[-1].end(), all(pair[1] for pair in run)
    pairs = [f"{pair[4]} {pair[2]}" if pair[1] in ("y", "row") else f"{pair[2]} {pair[4]}" for pair in run]
    outer = code[:start].rstrip()[-1:]
    if not named and _are_bits(pairs) and outer + code[start] != "{(" and not outer.isalpha():
        if code[start] != "(" or outer == "(" or len(set(pairs)) < len(pairs):
            return None
        raise PatternError(
            "Line {line}: these pairs could be coordinates or rows. Write coordinates as {set}, or rows as {rows}.",
            line=passage.line_at(start),
            set="{(0, 1), (1, 1)}",
            rows="[[0, 1], [1, 1]]",
        )
    # Other rows or values in the list, or a second list, would be lost.
    following = code[end:].lstrip(_BETWEEN_PAIRS)[:1]
    if (
        outer in tuple(",])}")
        or following in tuple("[({-0123456789")
        or (outer in tuple("[({") and not following)
    ):
        return None
    literals.check_closed(passage, (start, end))
    return pairs, start, end, named


def _in_lines(passage: Passage) -> tuple[list[str], int, int, bool] | None:
    start, end = boards.block_of(passage.text)
    lines = [fields(line) for line in passage.text[start:end].strip().split("\n", 3)[:3]]
    if len(lines) < _FEWEST_LINES or len(lines[2]) != 2:
        return None
    lines = [fields(line) for line in passage.text[start:end].strip().split("\n")]
    if not all(word.removeprefix("-").isdecimal() and word.isascii() for line in lines for word in line):
        return None
    # A judge's input gives the number of cells first, perhaps after the size of the board.
    for top in (2, 1):
        if len(lines[top - 1]) in (1, 3) and str(len(lines) - top) in lines[top - 1]:
            lines = lines[top:]
            break
    pairs = [" ".join(line) for line in lines]
    if any(len(line) != 2 for line in lines) or _are_bits(pairs) or len(set(pairs)) < len(pairs):
        return None
    if _are_bits(pairs[1:]) and sorted(lines[0]) == sorted(["2", str(len(lines) - 1)]):
        return None  # This is a matrix of two columns, below its size.
    titles = fields(passage.text[:start].lower())[-2:]
    if titles in (["y", "x"], ["row", "col"], ["row", "column"]):
        return [f"{x} {y}" for y, x in lines], start, end, True
    return pairs, start, end, titles == ["x", "y"]


def _are_bits(pairs: list[str]) -> bool:
    return set(pairs) <= {"0 0", "0 1", "1 0", "1 1"}
