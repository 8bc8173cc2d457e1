"""The tables that the counting kernels are given, and the index of each number in them."""

from typing import Any, NamedTuple

from playlife.compiler.language import (
    Bytes,
    Ints,
)

VECTOR = 16
"""The number of cells handled at a time."""

BLOCK = 4 * VECTOR
"""The bytes that long loops handle at a time, and so may run over by."""

EACH_BYTE = 0x01010101
"""Multiplying by it puts a number in every byte of a word."""

# The rule's figures. The first two are each a pair, for across and down.
REACH = 0
SPREAD = 2  # How far beyond the box round some cells one can be born.
LAST_STATE = 4
DIRECTIONS = 5
WEIGHTY_STATES = 6
FIRST_POINTS_UP = 7  # Whether the triangle at the origin points up.
SUMS_START = 8
TAP_COST = 9
TAP_ROWS = 10  # For each figure: where its taps begin, where the scaled ones do, and where they end.
SPAN_ROWS = 16  # For each parity: where its births begin, where its survivals do, and where they end.
FIGURES = 22

# The progress of the current patch.
REGION = 0  # The box that is being stepped.
STRIDE = 4  # Of the window, in bytes.
ROW = 5
CHANGED = 6
FIRST_LIVE_ROW = 7
LAST_LIVE_ROW = 8
PROGRESS = 9


class Counter(NamedTuple):
    """A rule's tables, and room to work. A count takes `size` bytes, and a factor or limit fills its word.

    `directions` has rows (dx, dy); `taps` (dx, dy, factor); `spans` (first, last - first); `weights` (state, weight).
    `ramp` is a vector of all ones, and one of zeros.
    """

    figures: Ints
    directions: Ints
    taps: Ints
    spans: Ints
    weights: Ints
    ramp: Bytes
    progress: Ints
    sums: Bytes
    offsets: Ints
    subtotals: Bytes
    upward_subtotals: Bytes
    inside: Bytes
    columns: Bytes
    size: Any
    triangular: Any
    weighs_states: Any
