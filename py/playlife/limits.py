"""Limits that the library enforces, and that the page's forms check first. The page imports this under MicroPython."""

MOST_FRAMES = 500
"""The most frames in a GIF."""
FASTEST_RATE = 50
"""Frames a second in a GIF. Browsers slow down one that asks for more."""
MOST_GENERATIONS = 10
"""The most generations that Run backwards goes back."""
