"""The board's pattern, its past, and the one door through which another replaces it."""
