"""Steps every changing part of the board, one generation at a time."""
