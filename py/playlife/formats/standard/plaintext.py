"""Writes plaintext (.cells) files, and reads their comments. `pasted.boards` reads their rows."""

import re
import textwrap

import numpy as np

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.notes import write_notes
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# Golly breaks a longer line in two, and so would misread it.
_MAX_WIDTH = 19_999

COMMENT = re.compile(r"\n[ \t]*+!(.*)")
_TOP_COMMENTS = re.compile(r"(?>\s*+!.*+)*+")


def top_comments(passage: Passage) -> Passage:
    comments = _TOP_COMMENTS.match(passage.text)
    assert comments
    return passage.part(0, comments.end())


def write(pattern: Snapshot) -> str:
    box = pattern.cells.bounds or Rect(0, 0, 1, 1)
    if box.width > _MAX_WIDTH or (box.width + 1) * box.height > MAX_INPUT_BYTES:
        raise _too_big(box)
    labels = {"#N": "Name: ", "#O": "Author: ", "#C": ""}
    notes = [labels[line[:2]] + line[3:] for line in write_notes(pattern)] or ["Name:"]
    comments = [f"!{part}\n" for note in notes for part in textwrap.wrap(note, _MAX_WIDTH // 5) or [""]]
    chars = np.full((box.height, box.width + 1), ord("\n"), np.uint8)
    chars[:, :-1] = np.frombuffer(b".O", np.uint8)[pattern.cells.to_array(box)]
    if len("".join(comments).encode("utf-8", "replace")) + chars.size > MAX_INPUT_BYTES:
        raise _too_big(box)
    return "".join(comments) + chars.tobytes().decode("ascii")


def _too_big(box: Rect) -> PatternError:
    return PatternError(
        "The pattern is {width}×{height}, too big for plaintext ({columns} columns, {limit} MiB). Use RLE.",
        width=excerpt(f"{box.width:,}"),
        height=excerpt(f"{box.height:,}"),
        columns=f"{_MAX_WIDTH:,}",
        limit=MAX_INPUT_BYTES >> 20,
    )


def with_notes(cells: Quadtree, notes: list[str]) -> Snapshot:
    fields: dict[str, str] = {}
    comments = []
    for note in notes:
        label, colon, value = note.partition(":")
        if colon and label in ("Name", "Author") and label not in fields:
            fields[label] = value.strip()
        else:
            comments.append(note)
    return Snapshot(
        cells, name=fields.get("Name", ""), author=fields.get("Author", ""), comments=tuple(comments)
    )
