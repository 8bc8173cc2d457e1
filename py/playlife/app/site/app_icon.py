"""Draw the favicon, which is made of rounded rectangles, as the PNG that an installed app needs."""

import functools
import math
import zlib
from typing import NamedTuple
from xml.etree import ElementTree

from playlife.render import png_file

MASK_MARGIN = 1 / 8  # of the side; it keeps the picture inside the circle that a phone may cut out


class Shape(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float
    colour: bytes


def _shapes(node: ElementTree.Element, fill: str = "#000") -> list[Shape]:
    fill = node.get("fill", fill)
    if not node.tag.endswith("rect"):
        return [shape for child in node for shape in _shapes(child, fill)]
    x, y, width, height, radius = (float(node.get(name, 0)) for name in ("x", "y", "width", "height", "rx"))
    digits = fill[1:] if len(fill) == 7 else "".join(digit * 2 for digit in fill[1:])
    return [Shape(x, y, width, height, radius, bytes.fromhex(digits))]


def _beyond(position: float, start: float, length: float, radius: float) -> float:
    """How far a position lies outside the straight part of a side."""
    return max(start + radius - position, position - (start + length - radius), 0)


@functools.cache
def draw(svg: bytes, size: int, maskable: bool) -> bytes:
    """The first rectangle is the background. In a maskable icon it fills the whole square."""
    shapes = _shapes(ElementTree.fromstring(svg))
    ground = shapes[0]
    margin = ground.width * MASK_MARGIN if maskable else 0
    pixel = (ground.width + 2 * margin) / size
    centres = [(index + 0.5) * pixel - margin for index in range(size)]

    @functools.cache  # most rows are alike
    def row(crossed: tuple[tuple[Shape, float], ...]) -> bytes:
        line = bytearray((ground.colour + (b"\xff" if maskable else b"\0")) * size)
        for shape, down in crossed:
            for index, x in enumerate(centres):
                distance = math.hypot(_beyond(x, shape.x, shape.width, shape.radius), down) - shape.radius
                if (cover := min(0.5 - distance / pixel, 1)) > 0:
                    for at, value in enumerate(shape.colour + b"\xff", 4 * index):
                        line[at] += round((value - line[at]) * cover)
        return bytes(line)

    def crossing(y: float) -> tuple[tuple[Shape, float], ...]:
        drawn = shapes[1:] if maskable else shapes
        pairs = ((shape, _beyond(y, shape.y, shape.height, shape.radius)) for shape in drawn)
        return tuple((shape, down) for shape, down in pairs if down < shape.radius + pixel)

    rows = b"".join(bytes([png_file.UNFILTERED]) + row(crossing(y)) for y in centres)
    return png_file.write(size, size, zlib.compress(rows), alpha=True)
