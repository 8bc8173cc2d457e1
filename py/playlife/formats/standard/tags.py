"""What each character of RLE data means: a state, the end of a row, or nothing."""

import numpy as np

LETTERS = 24
"""The number of state letters, A to X. Each prefix from p to y adds this many to the state."""

ROW, INVALID = -1, 999

MEANINGS = np.full(256, INVALID, np.int16)
MEANINGS[list(b"b.$")] = 0, 0, ROW
MEANINGS[list(b"oxyz")] = 1
MEANINGS[ord("A") : ord("X") + 1] = range(1, LETTERS + 1)
