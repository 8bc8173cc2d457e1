"""Moves labels so that they are whole on the screen and do not cover one another. All sizes are CSS pixels."""

from typing import NamedTuple
from unicodedata import east_asian_width

from playlife.app.messages.present import PlacedLabel

# The page draws the text, so its size is estimated here, in ems and on the large side.
_LETTER, _WIDE_LETTER, _LINE = 0.64, 1.0, 1.2
_PADDING_ACROSS, _PADDING_DOWN = 0.8, 0.3
_SHIFTS = (-1, -2, 1, 2)  # The places to try beside a label that is in the way, in label sizes.


class Box(NamedTuple):
    """A rectangle, given by its middle and its size."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        return 2 * across < self.width + other.width and 2 * down < self.height + other.height

    def moved_into(self, area: "Box") -> "Box":
        across, down = max(0, area.width - self.width) / 2, max(0, area.height - self.height) / 2
        x = max(area.x - across, min(self.x, area.x + across))
        y = max(area.y - down, min(self.y, area.y + down))
        return self._replace(x=x, y=y)


def box_of(label: PlacedLabel) -> Box:
    lines, size = label["text"].split("\n"), label["size"]
    ems = max(sum(_WIDE_LETTER if east_asian_width(c) in "WFA" else _LETTER for c in line) for line in lines)
    return Box(
        label["x"], label["y"], (ems + _PADDING_ACROSS) * size, (len(lines) * _LINE + _PADDING_DOWN) * size
    )


def free_place(box: Box, area: Box, taken: list[Box]) -> Box | None:
    """Return a place in `area`, at or beside `box`, that overlaps nothing taken. None if there is none.

    A label moves across the line between it and its neighbour, so that a row or column of labels keeps its order.
    """
    box = box.moved_into(area)
    other = next((each for each in taken if box.overlaps(each)), None)
    if not other:
        return box
    if abs(box.x - other.x) >= abs(box.y - other.y):
        step = max(box.height, other.height) + 1
        places = [box._replace(y=other.y + shift * step) for shift in _SHIFTS]
    else:
        step = max(box.width, other.width) + 1
        places = [box._replace(x=other.x + shift * step) for shift in _SHIFTS]
    inside = (place.moved_into(area) for place in places)
    return next((place for place in inside if not any(map(place.overlaps, taken))), None)
