"""The page, run by MicroPython: DOM events out, the worker's status in."""

import sys

if sys.implementation.name == "micropython":
    from playlife.app.page import typing_stand_in

    sys.modules["typing"] = sys.modules["collections.abc"] = typing_stand_in
