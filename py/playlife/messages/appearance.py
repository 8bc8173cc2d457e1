"""How the board is coloured."""

# From the page to the worker.
COLOURING = "colouring"  # grid, ages, ever: whether each is on

# Status fields: ever_count (cells ever alive, or "" while there is no count), ever_since (the first generation
# counted) and ever_reached (the last one counted while that is behind the board's, otherwise "").
