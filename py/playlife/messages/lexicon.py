"""Messages that play an entry's preview in the picker. The page asks for one frame at a time."""

# From the page to the worker.
ASK_FRAME = "ask-frame"  # slug, generation. Answered by FRAME, unless the entry never changes

# From the worker to the page.
FRAME = "frame"  # slug, generation; path: an SVG stroke for each run of cells; stroke, gap: in pixels

THUMBNAIL = 84
"""The side of a thumbnail in CSS pixels, as in picker.css. The largest diagram fits at a pixel a cell."""
