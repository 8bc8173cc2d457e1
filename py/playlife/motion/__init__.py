"""Playback timing, and the camera that keeps a running pattern in view.

The board and the page's starter both use this package, so it must also run in MicroPython.
"""
