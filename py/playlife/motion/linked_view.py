"""Chooses what a link shows when it opens. The sender's screen may have had any size and shape."""

from typing import TYPE_CHECKING

from playlife.motion.boxes import contains, grown, longest_side, overlap

if TYPE_CHECKING:
    from playlife.motion.boxes import Box

_LEAST_MARGIN = 6  # Cells.
_SIDE_PER_MARGIN = 16


def part_to_show(view: "Box", bounds: "Box | None", seen: "Box | None") -> "Box | None":
    """The part of the pattern that the sender chose, or None if the whole pattern should be fitted.

    `bounds` holds all the live cells, and `seen` holds those inside the sender's `view`.
    """
    if not bounds:
        return view
    if not seen or contains(view, bounds):
        return None
    return overlap(view, grown(seen, max(_LEAST_MARGIN, longest_side(seen) // _SIDE_PER_MARGIN)))
