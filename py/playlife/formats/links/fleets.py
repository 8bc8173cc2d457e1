"""Links to flying messages. The pattern has a lightweight spaceship for each dot, and the link holds the dots."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from playlife.formats.links import compact
from playlife.formats.links.generated import BERTH_HEIGHT, BERTH_WIDTH, MOST_DOTS, could_be_fleet
from playlife.formats.writing import write
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE
from playlife.snapshot import Snapshot

# The ship fills 5×4 cells in every phase, and a gap of two cells keeps ships from interacting. Existing links
# depend on this picture, so it must not change.
_SHIP = (
    ".O..O..",
    "O......",
    "O...O..",
    "OOOO...",
    ".......",
    ".......",
)


def ships(dots: NDArray[np.uint8]) -> Quadtree:
    ship = np.array([[cell == "O" for cell in row] for row in _SHIP], np.uint8)
    return Quadtree.from_array(np.kron(dots, ship))


def dots_of(pattern: Snapshot) -> NDArray[np.uint8] | None:
    """Recover the dots of a flying message. Returns None unless they rebuild exactly this pattern."""
    box = pattern.cells.bounds
    if not box or not could_be_fleet(pattern):
        return None
    dots = pattern.cells.to_array(Rect(0, 0, box.width, box.height))[1::BERTH_HEIGHT, ::BERTH_WIDTH]
    return dots if ships(dots) == pattern.cells else None


def small_link(pattern: Snapshot) -> str | None:
    """Return the part of the link after the `#`, or None if the pattern is not a flying message."""
    if (dots := dots_of(pattern)) is None:
        return None
    header = {"width": dots.shape[1], "dots": np.packbits(dots, axis=1, bitorder="little").tobytes().hex()}
    packed = compact.pack(header, write(replace(pattern, cells=Quadtree.from_cells([])), "rle"))
    return packed and f"fleet{compact.VERSION}={packed}"


def rebuilt(header: dict[str, object], notes: Snapshot) -> Snapshot:
    width, digits = header.get("width"), header.get("dots")
    if type(width) is not int or not isinstance(digits, str) or not 0 < width <= MOST_DOTS:
        raise compact.damaged()
    try:
        rows = np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, -(-width // 8))
    except ValueError:
        raise compact.damaged() from None
    if not 0 < len(rows) * width <= MOST_DOTS or notes.cells.population or notes.rule != LIFE:
        raise compact.damaged()
    return replace(notes, cells=ships(np.unpackbits(rows, axis=1, count=width, bitorder="little")))
