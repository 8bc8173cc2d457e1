"""Limits that the library enforces, and that the page's forms check first. The page imports this under MicroPython."""

MOST_FRAMES = 500
"""In a GIF."""
MOST_GENERATIONS = 10
"""That a search goes back."""
