"""The board's pattern, its timeline and undo history, and the opener that replaces it."""
