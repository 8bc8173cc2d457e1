"""Reads and writes macrocell files. `node_reader` and `node_writer` handle the lines of nodes."""

import re
from collections.abc import Iterable

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.formats.extent import within_grid
from playlife.formats.notes import integer, numeral, read_notes, write_notes
from playlife.formats.standard.embedded_rules import rule_in_file, rule_lines
from playlife.formats.standard.node_reader import read_nodes
from playlife.formats.standard.node_writer import writing_nodes
from playlife.formats.text import Passage, reopenable
from playlife.quadtree import Quadtree, operations
from playlife.quadtree.nodes import LEAF_BITS
from playlife.quadtree.slices import Work, finish
from playlife.rules import LIFE
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

_NOTE = re.compile(r"\n[ \t]*+(#.*)")
_RULE_PREFIX = "#| "  # Starts each line of an embedded rule file. Other programs skip such lines.


def read(passage: Passage, rule_files: Iterable[str] = ()) -> Snapshot:
    """The pattern in a text that starts with `[M2]`."""
    body = passage.after(len(passage.text.partition("\n")[0]))
    notes = _NOTE.findall(body.text)
    fields, comments = read_notes(notes, "RGNO")
    embedded = "\n".join(note.removeprefix(_RULE_PREFIX) for note in notes if note.startswith(_RULE_PREFIX))
    rule = rule_in_file(fields["R"], embedded, rule_files) if "R" in fields else LIFE
    generation = _generation(fields.get("G", "0"))
    data = Passage(_NOTE.sub("\n", body.text), body.first_line)
    if data.text.strip():
        # Each frame of a timeline is a tree of its own. The last is read.
        timeline = any(note.startswith("#FRAMES") for note in notes)
        nodes, level = read_nodes(data, rule.states, several_roots=timeline)
        cells = Quadtree(nodes, *_corner(level))
    elif "R" in fields and data.text.endswith("\n"):  # This is how Golly writes an empty pattern.
        cells = Quadtree.empty()
    else:
        raise PatternError("The macrocell file is cut off: it ends before its first node.")
    return within_grid(Snapshot(cells, rule, generation, fields.get("N", ""), fields.get("O", ""), comments))


def write(pattern: Snapshot) -> str:
    return finish(writing(pattern))


def writing(pattern: Snapshot) -> Work[str]:
    level = root_level(pattern.cells)
    if level > MAX_TREE_DEPTH:
        raise PatternError(
            "The pattern reaches too far from the origin for the quadtree depth limit of {limit}.",
            limit=MAX_TREE_DEPTH,
        )
    lines = ["[M2] (playlife)", f"#R {pattern.rule}"]
    if pattern.generation:
        lines.append(f"#G {numeral(pattern.generation)}")
    lines += write_notes(pattern)
    lines += [_RULE_PREFIX + line for line in rule_lines(pattern.rule)]
    cells, (x, y) = pattern.cells, _corner(level)
    nodes = yield from operations.windowing(cells.nodes, x - cells.x, y - cells.y, level - LEAF_BITS)
    # Golly reads drawn leaves only under the rules of its two-state algorithm.
    drawn = pattern.rule.transition.two_state is not None
    return reopenable("\n".join([*lines, (yield from writing_nodes(nodes, drawn))]))


def root_level(cells: Quadtree) -> int:
    """Return the level of the smallest root that holds the cells. The format always centres its root."""
    box = cells.bounds
    reach = max(-box.x, box.right, 1 - box.y, box.bottom - 1) if box else 1
    return max((reach - 1).bit_length(), LEAF_BITS) + 1


def _corner(level: int) -> tuple[int, int]:
    """Return the root's top-left cell. Its south-east quarter starts at (0, 1), as Golly's y axis points up."""
    half = 1 << (level - 1)
    return -half, 1 - half


def _generation(text: str) -> int:
    if not re.fullmatch(r"[0-9][0-9,]*", text):
        raise PatternError("The #G line has “{text}”. It should look like “#G 99”.", text=excerpt(text))
    return integer(text.replace(",", ""))
