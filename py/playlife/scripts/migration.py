"""Keeps the speeds of lessons that the editor of version 0.1.0 wrote.

That version let a STEP above 1 override GPS until `STEP 1`, which gave GPS back. So in a script with any STEP,
its editor wrote each step as `X x Y y Z z GPS n STEP 1`, followed by a PAUSE. LifeViewer plays that at 60
generations a second. A script with such a step has all its speeds restated with GPS alone.
"""

from collections.abc import Sequence

from playlife.scripts.script import DEFAULT_RATE, FARTHEST
from playlife.scripts.syntax import Command, number

_LEGS = ("T", "PAUSE")
_BEFORE_STEP = ["X", "Y", "Z", "GPS"]
_LARGEST = {"GPS": FARTHEST, "STEP": 96}


def migrated(commands: Sequence[Command]) -> dict[int, Command]:
    """Return the commands to obey, each under its index in `commands`."""
    kept = dict(enumerate(commands))
    if not _has_old_step(commands):
        return kept
    speeds = {"GPS": DEFAULT_RATE, "STEP": 1}
    in_bookmark, last_of_leg = False, -1
    for index, command in enumerate(commands):
        if command.word in (*_LEGS, "POI"):
            in_bookmark, last_of_leg = command.word == "POI", -1
        elif command.word in speeds and command.known and not in_bookmark:
            value = number(command.values[0])
            if 1 <= value <= _LARGEST[command.word]:
                speeds[command.word] = int(value)
                rate = speeds["GPS"] if speeds["STEP"] == 1 else DEFAULT_RATE * speeds["STEP"]
                kept.pop(last_of_leg, None)
                kept[index], last_of_leg = Command("GPS", (str(rate),)), index
    return kept


def _has_old_step(commands: Sequence[Command]) -> bool:
    next_leg = ""
    for index, command in reversed(list(enumerate(commands))):
        if command.word in _LEGS:
            next_leg = command.word
        elif str(command) == "STEP 1" and next_leg == "PAUSE":
            before = commands[max(0, index - len(_BEFORE_STEP)) : index]
            if [each.word for each in before] == _BEFORE_STEP:
                return True
    return False
