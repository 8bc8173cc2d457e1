"""The data of an RLE file, such as `bo$2bo$3o!`, read and written with whole-array operations."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from playlife.errors import MAX_LISTED_CELLS, MAX_TREE_DEPTH, PatternError
from playlife.formats.extent import too_deep
from playlife.formats.standard import small_runs
from playlife.formats.standard.leaves import Runs, from_quadtree, to_quadtree
from playlife.formats.standard.tags import INVALID, LETTERS, MEANINGS, ROW
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.text.excerpt import excerpt

_LINE_LENGTH = 70
_LINE = re.compile(rf".{{0,{_LINE_LENGTH - 1}}}[^0-9p-y]|[0-9]+[p-y]?.")
_SPACES = b" \t\n\f\v"
_MAX_COUNT_DIGITS = len(str(2**MAX_TREE_DEPTH))
_INT64_DIGITS = 11  # Counts of this many digits cannot sum past 2**63, even in the largest input.
_WORTH_COMPILING = 2**18  # From this many bytes of data, the compiled scanner is quicker.

# Working a piece at a time keeps the arrays in the processor's cache, and bounds their memory.
_CHUNK_BYTES = 2**16
_ITEM_END = re.compile(rb"[^0-9p-y]|[p-y](?![A-X])")

_TABULATED_DIGITS = 3
_NUMERALS = np.frombuffer(
    b"".join(
        (b"%d" % count * (count > 1)).rjust(_TABULATED_DIGITS, b"\0")
        for count in range(10**_TABULATED_DIGITS)
    ),
    np.uint8,
).reshape(-1, _TABULATED_DIGITS)


def read(data: Passage, states: int, corner: tuple[int, int] = (0, 0)) -> Quadtree:
    """Parse RLE data, with its top-left corner at `corner`. A count at the very end is ignored."""
    items = data.text.encode("ascii", "replace").translate(None, _SPACES)
    items = items.rstrip(b"0123456789")
    if len(items) >= _WORTH_COMPILING:
        from playlife.formats.standard import scanning

        if (cells := scanning.read(items, states, *corner)) is not None:
            return cells
    return to_quadtree(_runs(items, data, states)).moved(*corner)


def _runs(items: bytes, data: Passage, states: int) -> Iterator[Runs]:
    """Yield the runs a chunk at a time, checking the size limits before any cells are built."""
    x = y = population = start = 0
    while start < len(items):
        last = _ITEM_END.search(items, start + _CHUNK_BYTES)
        end = last.end() if last else len(items)
        counts, meanings, places = _items(np.frombuffer(items, np.uint8, end - start, start))
        if meanings.max() >= states:
            fault = int(np.argmax(meanings >= states))
            raise _bad_item(data, start + int(places[fault]), int(meanings[fault]), states)
        runs, x, y = _place(counts.astype(object) if max(x, y) >> 62 else counts, meanings, x, y)
        population += int(runs.lengths.sum())
        if population > MAX_LISTED_CELLS:
            raise PatternError(
                "The pattern has at least {count} cells, over the limit of {limit} cells listed one by one.",
                count=f"{population:,}",
                limit=f"{MAX_LISTED_CELLS:,}",
            )
        if len(runs.xs):
            if max(int((runs.xs + runs.lengths).max()), int(runs.ys[-1]) + 1) > 2**MAX_TREE_DEPTH:
                raise too_deep()
            yield runs
        start = end


def _items(chars: NDArray[np.uint8]) -> tuple[Integers, NDArray[np.int16], NDArray[np.intp]]:
    """Return each item's count, its meaning (see `tags.py`) and the offset of its tag."""
    digits = chars - np.uint8(ord("0"))
    is_tag = digits > 9
    prefixes = np.flatnonzero((chars[:-1] >= ord("p")) & (chars[:-1] <= ord("y")))
    prefixes = prefixes[(chars[prefixes + 1] >= ord("A")) & (chars[prefixes + 1] <= ord("X"))]
    is_tag[prefixes + 1] = False
    places = np.flatnonzero(is_tag)
    meanings = MEANINGS.take(chars.take(places))
    widths = np.diff(places, prepend=-1) - 1
    if len(prefixes):
        paired = np.searchsorted(places, prefixes)
        steps = chars[prefixes].astype(np.int16) - ord("o")
        meanings[paired] = steps * LETTERS + MEANINGS[chars[prefixes + 1]]
        widths[paired[paired + 1 < len(places)] + 1] -= 1

    widest = int(widths.max())
    if widest > _MAX_COUNT_DIGITS:
        raise too_deep()
    counts: Integers = (digits.take(places - 1) * (widths > 0)).astype(
        np.int64 if widest <= _INT64_DIGITS else object
    )
    longer = np.flatnonzero(widths > 1)
    for power in range(1, widest):
        longer = longer[widths[longer] > power]
        counts[longer] += digits[places[longer] - 1 - power].astype(counts.dtype) * 10**power
    return np.maximum(counts, 1), meanings, places  # A count of 0 is 1, as in Golly.


def _place(counts: Integers, meanings: NDArray[np.int16], x: int, y: int) -> tuple[Runs, int, int]:
    """Position the items, starting at (x, y). Returns their runs, and the x and y of the next item."""
    breaks, live = np.flatnonzero(meanings == ROW), np.flatnonzero(meanings > 0)
    ends = np.cumsum(counts)
    row_starts = np.concatenate([np.array([-x], counts.dtype), ends[breaks]])
    row_ys = np.concatenate([np.array([y], counts.dtype), counts[breaks]]).cumsum()
    in_row = np.diff(np.searchsorted(live, breaks), prepend=0, append=len(live))
    lengths = counts.take(live)
    xs = ends.take(live) - lengths - row_starts.repeat(in_row)
    runs = Runs(xs, row_ys.repeat(in_row), lengths, meanings.take(live).astype(np.uint8))
    return runs, int(ends[-1] - row_starts[-1]), int(row_ys[-1])


def _bad_item(data: Passage, index: int, meaning: int, states: int) -> PatternError:
    """Build the error for a bad character. `index` is its offset in the data without white space."""
    chars = np.frombuffer(data.text.encode("ascii", "replace"), np.uint8)
    spaces = np.flatnonzero(np.isin(chars, list(_SPACES), kind="table"))
    offset = index + int(np.searchsorted(spaces - np.arange(len(spaces)), index, side="right"))
    line = data.line_at(offset)
    if meaning == INVALID:
        return PatternError(
            "Line {line}: “{text}” does not belong in RLE data.", line=line, text=excerpt(data.text[offset])
        )
    return PatternError(
        "Line {line}: “{text}” is state {state}, but the rule has only {states} states.",
        line=line,
        text=_tag(meaning, lettered=True),
        state=meaning,
        states=states,
    )


def _tag(state: int, lettered: bool) -> str:
    if not lettered:
        return "bo"[state]
    prefix, letter = divmod(state - 1, LETTERS)
    return "." if state == 0 else (chr(ord("o") + prefix) if prefix else "") + chr(ord("A") + letter)


def write(cells: Quadtree, states: int) -> Iterator[str]:
    """Yield the lines of RLE data, ending in `!`. The cells must have no negative coordinates."""
    if states == 2 and cells.bitmap and cells.x == cells.y == 0:
        yield from _LINE.findall(small_runs.write(cells.bitmap) + "!")
        return
    if cells.population > MAX_LISTED_CELLS:
        raise PatternError(
            "The pattern has {count} cells, over the limit of {limit} cells listed one by one. "
            "Save it as macrocell.",
            count=f"{cells.population:,}",
            limit=f"{MAX_LISTED_CELLS:,}",
        )
    unfinished, y = "", 0
    for runs in from_quadtree(cells):
        *finished, unfinished = _LINE.findall(unfinished + _spelled(*_to_items(runs, y), states))
        yield from finished
        y = int(runs.ys[-1])
    yield from _LINE.findall(unfinished + "!")


def _to_items(runs: Runs, y: int) -> tuple[Integers, NDArray[np.int16]]:
    """Turn runs into counts and meanings, starting on row y: row breaks, then dead cells, then the run."""
    counts = np.empty((len(runs.xs), 3), runs.xs.dtype)
    counts[:, 0], counts[:, 1], counts[:, 2] = np.diff(runs.ys, prepend=y), runs.xs, runs.lengths
    counts[1:, 1] -= (runs.xs + runs.lengths)[:-1] * (runs.ys[1:] == runs.ys[:-1])
    meanings = np.zeros(counts.shape, np.int16)
    meanings[:, 0], meanings[:, 2] = ROW, runs.states
    needed = np.flatnonzero(counts != 0)
    return counts.take(needed), meanings.take(needed)


def _spelled(counts: Integers, meanings: NDArray[np.int16], states: int) -> str:
    # "$" comes last because its meaning, ROW, is the index -1.
    tags = [*(_tag(state, lettered=states > 2) for state in range(states)), "$"]
    # Each item is a row of characters, padded with zero bytes that are then taken out.
    digits = len(str(counts.max()))
    if digits <= _TABULATED_DIGITS:
        numerals = _NUMERALS[:, -digits:].take(counts.astype(np.intp, copy=False), axis=0)
    else:
        numerals = np.where(counts > 1, counts.astype(f"S{digits}"), b"").view(np.uint8).reshape(-1, digits)
    letters = np.array(tags, "S").take(meanings).view(np.uint8).reshape(len(counts), -1)
    chars = np.stack([*numerals.T, *letters.T], axis=1)
    return chars.tobytes().translate(None, b"\0").decode("ascii")
