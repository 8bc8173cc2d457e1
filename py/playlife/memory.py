"""How much memory the engine may use on this device. Every other budget is a share of that."""

import json
import os

_MIB = 2**20
_LEAST, _MOST = 64 * _MIB, 512 * _MIB
# A phone or a tablet ends a tab that takes too much, where a computer would swap or refuse.
_FOR_EACH_GIB_OF_A_HANDHELD = 32 * _MIB
_FOR_EACH_GIB_OF_A_COMPUTER = 128 * _MIB
_ASSUMED_GIB = 4  # Only Chromium tells.


def budget_for(handheld: bool, gibibytes: float | None) -> int:
    share = _FOR_EACH_GIB_OF_A_HANDHELD if handheld else _FOR_EACH_GIB_OF_A_COMPUTER
    return min(max(int(share * (gibibytes or _ASSUMED_GIB)), _LEAST), _MOST)


def budget() -> int:
    """In a browser, worker.js has put what boot.js knows of the device into the environment."""
    device = json.loads(os.environ.get("PLAYLIFE_DEVICE", "{}"))
    return budget_for(device.get("handheld", False), device.get("gibibytes"))
