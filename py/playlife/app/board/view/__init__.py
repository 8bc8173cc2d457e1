"""Which cells are on screen, and their pixels."""
