"""What each character of RLE data means: a state, the end of a row, or nothing."""

import numpy as np

LETTERS = 24
"""A to X, and so the step from one prefix to the next."""

ROW, INVALID = -1, 999

MEANINGS = np.full(256, INVALID, np.int16)
MEANINGS[list(b"b.oxy$")] = 0, 0, 1, 1, 1, ROW
MEANINGS[ord("A") : ord("X") + 1] = range(1, LETTERS + 1)
