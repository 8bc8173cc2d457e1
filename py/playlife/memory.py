"""How much memory the engine may use on this device. Every other budget is a share of that."""

import json
import os
from typing import Any

_MIB = 2**20
_LEAST, _MOST = 64 * _MIB, 512 * _MIB
# Phones and tablets get less, because they kill a tab that uses too much memory.
_FOR_EACH_GIB_OF_A_HANDHELD = 32 * _MIB
_FOR_EACH_GIB_OF_A_COMPUTER = 128 * _MIB
_ASSUMED_GIB = 4  # Only Chromium reports the device's memory.
_SEARCHER = 128 * _MIB  # What one worker of the soup search takes, with its own Python.
_SHARES_FOR_SEARCHERS = 2  # Searchers can use the board's share too, as it is idle during a search.


def budget_for(handheld: bool, gibibytes: float | None) -> int:
    return min(max(_share(handheld, gibibytes), _LEAST), _MOST)


def searchers_for(handheld: bool, gibibytes: float | None, cores: int | None) -> int:
    """How many workers a soup search may start."""
    return max(1, min(cores or 1, _SHARES_FOR_SEARCHERS * _share(handheld, gibibytes) // _SEARCHER))


def budget() -> int:
    device = _device()
    return budget_for(device.get("handheld", False), device.get("gibibytes"))


def searchers() -> int:
    device = _device()
    return searchers_for(device.get("handheld", False), device.get("gibibytes"), device.get("cores"))


def _share(handheld: bool, gibibytes: float | None) -> int:
    for_each_gib = _FOR_EACH_GIB_OF_A_HANDHELD if handheld else _FOR_EACH_GIB_OF_A_COMPUTER
    return int(for_each_gib * (gibibytes or _ASSUMED_GIB))


def _device() -> Any:
    """In a browser, worker.js has put what boot.js knows of the device into the environment."""
    return json.loads(os.environ.get("PLAYLIFE_DEVICE", "{}"))
