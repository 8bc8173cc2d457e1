"""The edits on a board's timeline, as JSON for records and links. docs/links.md gives the layout, which is frozen.

An edit is the whole board as the user left it at some generation after the start.
"""

from collections.abc import Sequence
from typing import Any

from playlife.formats.dispatch import read_stored
from playlife.formats.extent import within_grid
from playlife.formats.records import packed
from playlife.formats.writing import best_format, write
from playlife.quadtree import Quadtree
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot


def write_edits(edits: Sequence[Snapshot], start: Snapshot, present: Snapshot) -> list[dict[str, Any]]:
    entries, rule = [], start.rule
    for edit in edits:
        entry: dict[str, Any] = {"generation": str(edit.generation)}
        if edit.generation != present.generation:  # The edit at the current generation is stored already.
            entry["cells"] = packed.pack(edit.cells)
            if edit.rule != rule:
                blank = Snapshot(rule=edit.rule)
                entry["rule"] = write(blank, best_format(blank))
        entries.append(entry)
        rule = edit.rule
    return entries


def read_edits(entries: Any, start: Snapshot, present: Snapshot) -> tuple[Snapshot, ...]:
    """Parse the edits. Raises ValueError, TypeError or KeyError if they are damaged."""
    if not isinstance(entries, list):
        raise TypeError("The edits are not a list.")
    edits, before = [], start
    for entry in entries:
        generation = int(entry["generation"])
        if generation <= before.generation:
            raise ValueError("The edits are out of order.")
        if generation == present.generation:
            before = present
        else:
            if not isinstance(file := entry.get("rule", ""), str):
                raise TypeError("The rule is not a file.")
            rule = read_stored(file).rule if file else before.rule
            before = Snapshot(read_cells(entry["cells"], rule), rule, generation)
            if within_grid(before).dropped:
                raise ValueError("There are cells outside the grid.")
        edits.append(before)
    return tuple(edits)


def read_cells(fields: Any, rule: ParsedRule) -> Quadtree:
    """Unpack cells, and check that the rule has all their states."""
    cells = packed.unpack(fields)
    if cells.highest_state >= rule.states:
        raise ValueError("A cell has a state that the rule lacks.")
    return cells
