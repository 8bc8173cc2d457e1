"""Finds the part of a running pattern that the camera should keep in view."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.motion.bitboard import Bitboard, without
from playlife.motion.boxes import contains, grown, longest_side, overlap, square_about

if TYPE_CHECKING:
    from playlife.motion.bitboard import Counts
    from playlife.motion.boxes import Box

# What to keep in view. When one grows beyond LARGEST, the next is used.
BODY, BUSY_PART, EVERYTHING, NOTHING = 0, 1, 2, 3

LARGEST = 320  # Cells a side. On a phone a cell is then about a pixel.
_STUDIED = LARGEST + 128  # The side of the square that is examined.
_UNSURE = 10  # A margin around it, where missing neighbours make results wrong.
_STREAM = 12  # Spaceships this close to the body stay in view, to show a gun firing.
_SHIP_PERIOD = 4  # The period of the glider and the other common spaceships.
_SHIP_MOVES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))
_SHIP_CLEARANCE = 3  # A cell is part of a ship if all this near to it moves with it.
_LEEWAY = 8  # A large spaceship's size varies by less than one part in this many.


class ActionTracker:
    """Tracks the box of a running pattern's activity, ignoring spaceships that fly away.

    `framed` is the starting view. If it was not `fitted`, someone chose it, so tracking happens only if the
    activity starts inside it.
    """

    def __init__(self, framed: "Box", fitted: bool) -> None:
        self.box, self.focus = framed, BODY
        self._framed, self._approved = framed, fitted

    def resume(self, box: "Box", focus: int) -> None:
        """Continue from another tracker's box and focus."""
        self.box, self.focus, self._approved = box, focus, True

    def look(
        self, bounds: "Box | None", counts: "Counts | None", read: Callable[[Bitboard], int]
    ) -> "Box | None":
        """Return the box to keep in view, or None.

        `counts` is the rule's births and survivals, if it is Life-like. `read` returns the live cells on a
        bitboard.
        """
        box = self._find(bounds, counts, read) if bounds and self.focus != NOTHING else None
        if box and not self._approved and not contains(grown(self._framed, _STREAM), box):
            box, self.focus = None, NOTHING
        self._approved = True
        self.box = box or self.box
        return box

    def _find(self, bounds: "Box", counts: "Counts | None", read: Callable[[Bitboard], int]) -> "Box | None":
        if self.focus == EVERYTHING:
            return bounds
        side = longest_side(self._framed)
        if side > LARGEST or not counts:
            # Escaping ships cannot be recognised here, so stop tracking once the pattern spreads.
            if longest_side(bounds) <= max(LARGEST, side + side // _LEEWAY):
                return bounds
            self.focus = NOTHING
            return None
        near = (
            bounds if longest_side(bounds) <= _STUDIED else overlap(bounds, square_about(self.box, _STUDIED))
        )
        if not near:
            return None
        board = Bitboard(grown(near, _UNSURE))
        return self._study(board, read(board), board.filled(near), counts)

    def _study(self, board: Bitboard, cells: int, sure: int, counts: "Counts") -> "Box | None":
        later = cells
        for _ in range(_SHIP_PERIOD):
            later = board.stepped(later, counts)
        body = cells & sure
        for dx, dy in _SHIP_MOVES:
            body &= board.spread(cells ^ board.moved(later, -dx, -dy), _SHIP_CLEARANCE)
        ships = without(cells & sure, body)

        def with_stream(part: int) -> "Box | None":
            box = board.bounds(part)
            return box and board.bounds(part | ships & board.filled(grown(box, _STREAM)))

        if self.focus == BODY:
            box = with_stream(body) or board.bounds(ships)
            if not box or longest_side(box) <= LARGEST:
                return box
            self.focus = BUSY_PART
        box = with_stream(body & (cells ^ later))
        if box and longest_side(box) > LARGEST:
            self.focus = EVERYTHING
        return box
