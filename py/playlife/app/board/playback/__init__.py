"""Running the board, and moving through its time."""
