"""Parses the node lines of a macrocell file into a quadtree, with NumPy."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MAX_INPUT_BYTES, MAX_TREE_DEPTH, MEMORY_BUDGET, MemoryBudgetError, PatternError
from playlife.formats.text import Passage
from playlife.quadtree.nodes import (
    EMPTY,
    LEAF_BITS,
    MAX_TREE_BYTES,
    Leaves,
    Level,
    Nodes,
    check_room,
    deriving,
)
from playlife.quadtree.slices import finish
from playlife.text.excerpt import excerpt

DRAWN_LEVEL = 3  # A two-state leaf is drawn as 8×8 cells.
_CHUNK_BYTES = 2**18  # Keeps the arrays in the processor's cache, and bounds their memory.
_SHORTEST_MEAN_LINE = 12  # Caps the number of nodes. A file with shorter lines must be repeating itself.
_ROOM_A_CHARACTER = 8  # Bytes allowed per input character for squares smaller than a leaf.
_FAULTY_LINE = re.compile(
    r"""\n (?! [ \t]*+
        (?: [0-9]{1,9}+ (?:[ \t]++[0-9]{1,9}+){4} | (?>[.*]{0,8}+\$){0,7}+ [.*]{0,8}+ \$*+ )
        [ \t]*+ (?:\n|\Z) ) (.*)""",
    re.VERBOSE,
)


class _Table(NamedTuple):
    """The parsed nodes, one to a row. Row 0 is the empty square."""

    levels: Level
    parts: Level
    """Four nodes, or at level 1 four states."""
    drawings: NDArray[np.uint8]
    """The eight rows of a two-state leaf, as bits."""
    lines: NDArray[np.intp]


def read_nodes(data: Passage, states: int, several_roots: bool) -> tuple[Nodes, int]:
    """Return the tree of the last node, and its level. `data` starts with a line break and has a node."""
    _check_syntax(data)
    table = _parse(data)
    _check_nodes(table, states)
    if not several_roots:
        _check_whole(table)
    level = int(table.levels[-1])
    for _ in range(level, LEAF_BITS + 1):  # A quadtree's root is at least one level above its leaves.
        above = _blank(table.lines[-1:])
        above.levels[0], above.parts[0, 0] = table.levels[-1] + 1, len(table.levels) - 1
        table = _joined([table, above])
    leaves, places = _leaves(table, (states - 1).bit_length(), len(data.text))
    parts = table.parts
    nodes = finish(
        deriving(
            [len(parts) - 1],
            int(table.levels[-1]) - LEAF_BITS,
            lambda keys, _: parts[keys[:, 0]],
            lambda keys: leaves[places[keys[:, 0]]],
        )
    )
    return nodes if nodes.root else EMPTY, level


def _check_syntax(data: Passage) -> None:
    text = data.text.rstrip()
    if fault := _FAULTY_LINE.search(text):
        line = data.line_at(fault.start(1))
        if fault.end() == len(text) and re.fullmatch(r"\s*+[0-9]++(?:\s++[0-9]++){0,3}", fault[1]):
            raise _cut_off(line)
        raise PatternError(
            "Line {line}: “{text}” is not a macrocell node. A node is five numbers, or a leaf of 8×8 cells.",
            line=line,
            text=excerpt(fault[1]),
        )
    if text.endswith((".", "*")):
        raise _cut_off(data.line_at(len(text)))


def _parse(data: Passage) -> _Table:
    text = data.text.rstrip().encode("ascii") + b"\n"
    tables = [_blank(np.zeros(1, np.intp))]
    start, line = 0, data.first_line
    while start < len(text):
        end = text.find(b"\n", start + _CHUNK_BYTES) + 1 or len(text)
        tables.append(_parse_lines(text[start:end], line))
        if sum(len(table.lines) for table in tables) > max(len(text), MAX_INPUT_BYTES) // _SHORTEST_MEAN_LINE:
            raise MemoryBudgetError.over(MEMORY_BUDGET)
        start, line = end, line + text.count(b"\n", start, end)
    return _joined(tables)


def _joined(tables: list[_Table]) -> _Table:
    return _Table._make(np.concatenate(column) for column in zip(*tables, strict=True))


def _blank(lines: NDArray[np.intp]) -> _Table:
    count = len(lines)
    return _Table(
        np.zeros(count, np.int32), np.zeros((count, 4), np.int32), np.zeros((count, 8), np.uint8), lines
    )


def _parse_lines(text: bytes, first_line: int) -> _Table:
    chars = np.frombuffer(text.translate(None, b" \t"), np.uint8)
    initials = chars[np.concatenate([[0], np.flatnonzero(chars[:-1] == ord("\n")) + 1])]
    lines = np.flatnonzero(initials != ord("\n"))
    table = _blank(lines + first_line)
    numbered = initials[lines] >= ord("0")
    if numbered.any():
        numbers = np.fromstring(text.translate(None, b".*$"), np.int32, sep=" ").reshape(-1, 5)
        table.levels[numbered], table.parts[numbered] = numbers[:, 0], numbers[:, 1:]
    table.levels[~numbered] = DRAWN_LEVEL
    table.drawings[:] = _drawings(text.translate(None, b"0123456789 \t"))[lines]
    return table


def _drawings(text: bytes) -> NDArray[np.uint8]:
    """Decode each line's `.`, `*` and `$` into eight rows of bits."""
    chars = np.frombuffer(b"\n" + text, np.uint8)
    starts_row = (chars == ord("$")) | (chars == ord("\n"))
    row_starts = np.flatnonzero(starts_row)
    starts_line = chars[row_starts] == ord("\n")
    first_rows = np.flatnonzero(starts_line)
    live = np.flatnonzero(chars == ord("*"))
    rows = np.cumsum(starts_row, dtype=np.int32)[live] - 1
    lines = np.cumsum(starts_line, dtype=np.int32)[rows] - 1
    cells = np.zeros(len(first_rows) * 64, np.uint8)
    cells[lines * 64 + (rows - first_rows[lines]) * 8 + (live - row_starts[rows] - 1)] = 1
    return np.packbits(cells, bitorder="little").reshape(-1, 8)


def _check_nodes(table: _Table, states: int) -> None:
    levels, parts, _, lines = table
    if (faults := np.flatnonzero((levels < 1) | (levels > MAX_TREE_DEPTH))[1:]).size:
        raise PatternError(
            "Line {line}: a node has level {level}. Levels run from 1 to the quadtree depth limit of {limit}.",
            line=int(lines[faults[0]]),
            level=int(levels[faults[0]]),
            limit=MAX_TREE_DEPTH,
        )
    holds_states = (levels == 1)[:, None]
    if fault := _first(holds_states & (parts >= states)):
        raise PatternError(
            "Line {line}: a cell has state {state}, but the rule has only {states} states.",
            line=int(lines[fault[0]]),
            state=int(parts[fault]),
            states=states,
        )
    refers = ~holds_states & (parts > 0)
    if fault := _first(refers & (parts >= np.arange(len(parts))[:, None])):
        raise PatternError(
            "Line {line}: node {node} is used but not defined on an earlier line.",
            line=int(lines[fault[0]]),
            node=int(parts[fault]),
        )
    if fault := _first(refers & (levels[parts * refers] != levels[:, None] - 1)):
        raise PatternError(
            "Line {line}: a node of level {level} cannot be made of node {node}, whose level is {found}.",
            line=int(lines[fault[0]]),
            level=int(levels[fault[0]]),
            node=int(parts[fault]),
            found=int(levels[parts[fault]]),
        )


def _first(faults: NDArray[np.bool]) -> tuple[int, int] | None:
    return divmod(int(faults.argmax()), 4) if faults.any() else None


def _check_whole(table: _Table) -> None:
    """Detect a truncated file. The format has no end mark, but a cut leaves nodes that nothing uses."""
    used = np.zeros(len(table.levels), bool)
    used[table.parts[table.levels > 1]] = True
    if not used[1:-1].all():
        raise _cut_off(int(table.lines[-1]))


def _cut_off(line: int) -> PatternError:
    return PatternError("Line {line}: the macrocell file is cut off before its root node.", line=line)


def _leaves(table: _Table, planes: int, characters: int) -> tuple[Leaves, Level]:
    """Return the 16×16 nodes as bit planes, and each node's index among the nodes of its level."""
    places = np.zeros(len(table.levels), np.int32)
    squares = (np.arange(1 << planes)[:, None, None] >> np.arange(planes)[:, None] & 1).astype(np.uint16)
    for level in range(1, LEAF_BITS + 1):
        members = np.concatenate([[0], np.flatnonzero(table.levels == level)])
        room = MAX_TREE_BYTES if level == LEAF_BITS else max(MAX_TREE_BYTES, _ROOM_A_CHARACTER * characters)
        check_room(room - 2 * len(members) * squares[0].nbytes)
        quarters = squares[table.parts[members] if level == 1 else places[table.parts[members]]]
        half = 1 << (level - 1)
        squares = np.concatenate([quarters[:, i] | quarters[:, i + 1] << half for i in (0, 2)], axis=2)
        if level == DRAWN_LEVEL:
            squares[:, 0] |= table.drawings[members]
        places[members] = np.arange(len(members))
    return squares, places
