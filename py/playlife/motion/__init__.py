"""What it takes to show a pattern in motion: its pace, where its action is, and a camera to keep that in sight.

The board and the page's starter both use it, so it must also run in MicroPython.
"""
