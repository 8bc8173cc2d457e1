"""David Bell's dbLife files: plaintext in which a number repeats the next mark, under a line such as `3k8h@!`."""

import re
from collections.abc import Sequence

from playlife.errors import PatternError, PatternWarning
from playlife.formats.notes import integer
from playlife.formats.pasted.surrounding_text import apply_surrounding_text, with_warning
from playlife.formats.standard import runs
from playlife.formats.standard.plaintext import COMMENT, top_comments, with_notes
from playlife.formats.text import Passage
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# The moves from the origin to the top-left corner, written with vi's keys h, j, k and l.
_MOVES = re.compile(
    r"(?>\s*+!.*+)*+\s*+(?P<moves>(?>[0-9]*+[hjkl])*+@|(?>[0-9]++[hjkl])++)[ \t]*+(?:!.*+)?(?=\n)"
)
_DIRECTIONS = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}
_COUNTED_ROW = re.compile(r"\n[ \t.Oo*]*+(?:[2-9]|1[0-9])[0-9]*+[.Oo*][0-9.Oo*]*+[ \t]*+$", re.MULTILINE)
_FAULTY_LINE = re.compile(r"\n(?![ \t]*+(?:!.*+|(?>[1-9][0-9]*+|[.Oo*])*+[ \t]*+)(?:\n|\Z))(.*)")
_COUNTED_LINE_END = re.compile(r"[0-9](?=[ \t]*+\$)")
_ROW_END = re.compile(r"(?<!!)\n")
_TITLE = re.compile(r'"([^"]*+)" \(cells ')
_AS_RLE = str.maketrans("O*", "oo", "!")


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot | None:
    """Read dbLife. Returns None unless the text has a line of moves, or a `!` comment and repeat counts."""
    moves = _MOVES.match(passage.text)
    if not (moves or (re.match(r"\s*+!", passage.text) and _COUNTED_ROW.search(passage.text))):
        return None
    body = passage.after(moves.end()) if moves else Passage("\n" + passage.text, passage.first_line - 1)
    if fault := _FAULTY_LINE.search(body.text):
        raise PatternError(
            "Line {line}: “{text}” is not a dbLife row such as “OO12.OO”.",
            line=body.line_at(fault.start(1)),
            text=excerpt(fault[1]),
        )
    rows = COMMENT.sub("\n!", body.text).lstrip("! \t\n").rstrip()
    if not rows:
        raise PatternError("There is no pattern in the input.")
    data = _ROW_END.sub("$", rows + "\n").translate(_AS_RLE)
    notes = [note.strip() for note in COMMENT.findall("\n" + passage.text)]
    if notes and (title := _TITLE.match(notes[0])):
        notes.insert(0, f"Name: {title[1]}")
    pattern = with_notes(runs.read(Passage(data), 2, _corner(moves["moves"] if moves else "")), notes)
    if _COUNTED_LINE_END.search(data):
        warning = PatternWarning(
            "A number that ends a line was read as that many rows down. Golly moves down one."
        )
        pattern = with_warning(pattern, warning)
    return apply_surrounding_text(pattern, top_comments(passage), Passage(""), rule_files)


def _corner(moves: str) -> tuple[int, int]:
    x = y = 0
    for count, key in re.findall(r"([0-9]*)([hjkl])", moves):
        across, down = _DIRECTIONS[key]
        x, y = x + across * integer(count or "1"), y + down * integer(count or "1")
    return x, y
