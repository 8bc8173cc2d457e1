"""The page, run by MicroPython. It turns DOM events into commands, and shows the worker's status."""

import sys

if sys.implementation.name == "micropython":
    from playlife.app.page import typing_stand_in

    sys.modules["typing"] = sys.modules["collections.abc"] = typing_stand_in
