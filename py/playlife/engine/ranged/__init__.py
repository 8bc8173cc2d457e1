"""The algorithm for Larger than Life: patches of a byte a cell, counted with running sums."""
