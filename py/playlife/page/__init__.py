"""The page, run by MicroPython: DOM events out, the worker's status in."""
