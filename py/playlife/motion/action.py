"""Where the action is: the part of a running pattern that is worth keeping in sight."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.motion.bitboard import Bitboard, without
from playlife.motion.boxes import contains, grown, longest_side, overlap, square_about

if TYPE_CHECKING:
    from playlife.motion.bitboard import Counts
    from playlife.motion.boxes import Box

# What is watched. When that outgrows LARGEST, the next takes its place.
BODY, BUSY_PART, EVERYTHING, NOTHING = 0, 1, 2, 3

LARGEST = 320  # Cells a side. On a phone a cell is then about a pixel.
_STUDIED = LARGEST + 128  # The side of the square that is looked at.
_UNSURE = 10  # The width of its rim, where cells are missing their neighbours.
_STREAM = 12  # Spaceships this near to the body count, so that a gun is seen to fire.
_SHIP_PERIOD = 4  # That of the glider and the other ships that arise by themselves.
_SHIP_MOVES = ((1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2))
_SHIP_CLEARANCE = 3  # All within this distance of a ship's cell moves with it.
_LEEWAY = 8  # A large spaceship changes its size by less than this part of it.


class ActionTracker:
    """`framed` is what the view was set to. Unless it was `fitted`, it may show only a part that someone chose."""

    def __init__(self, framed: "Box", fitted: bool) -> None:
        self.box, self.focus = framed, BODY
        self._framed, self._approved = framed, fitted

    def resume(self, box: "Box", focus: int) -> None:
        """Go on from where another has got to."""
        self.box, self.focus, self._approved = box, focus, True

    def look(
        self, bounds: "Box | None", counts: "Counts | None", read: Callable[[Bitboard], int]
    ) -> "Box | None":
        """What to keep in sight now, if anything. `read` gives the cells on a board, if the rule has `counts`."""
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
            # Escaping ships cannot be told from the rest, so it is watched only until it spreads.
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
