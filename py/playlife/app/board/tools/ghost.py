"""A ghost: the movable preview of cells that are being pasted or dragged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import finish_within
from playlife.rules import Grid, ParsedRule
from playlife.snapshot import Snapshot

_PHASE_SECONDS = 3


@dataclass(frozen=True, eq=False)
class Ghost:
    """Cells that float over the board until they are placed. Moving or turning one gives a new ghost."""

    cells: Quadtree
    frame: Rect
    first_phase: Quadtree
    """The cells before any step in phase, moved and turned along with them."""
    phase: int = 0
    triangular: bool = False
    """Whether it must keep to even shifts, since an odd one would turn its cells over."""
    nudge: int = 0
    """1 if it lies a column to the right of where it was put, for that reason."""
    hexagonal: bool = False

    @classmethod
    def of(cls, cells: Quadtree, frame: Rect, rule: ParsedRule) -> "Ghost":
        lattice = rule.traits.lattice
        return cls(cells, frame, cells, triangular=lattice == "triangles", hexagonal=lattice == "hexagons")

    def moved(self, dx: int, dy: int) -> "Ghost":
        nudge = (self.nudge + dx + dy) % 2 if self.triangular else 0
        return self._shifted(dx + nudge - self.nudge, dy, nudge)

    def centred(self, x: int, y: int) -> "Ghost":
        middle_x, middle_y = middle(self.frame)
        return self.moved(x - middle_x + self.nudge, y - middle_y)

    def flipped(self, axis: str) -> "Ghost":
        """Hexagons are mirrored in a diagonal of their rows and columns, because only that keeps their shape."""
        return (self._turned(1) if self.hexagonal else self)._flipped(axis)

    def _flipped(self, axis: str) -> "Ghost":
        _, _, width, height = self.frame
        corner = (-width, 0) if axis == "x" else (0, -height)
        mirrored = self._transformed(lambda cells: cells.flipped(axis), corner, self.frame)
        # A mirror that stands upright must run through triangles, and one that lies flat between rows.
        if self.triangular and (width + 1 if axis == "x" else height) % 2:
            return mirrored._shifted(1 - 2 * self.nudge, 0, 1 - self.nudge)
        return mirrored

    def turned(self, quarters: int) -> "Ghost":
        """A quarter turn about the middle: clockwise for 1, anticlockwise for -1."""
        if self.triangular:
            raise PatternError("Triangles have no quarter turn. Flip them instead.")
        if self.hexagonal:
            raise PatternError("Hexagons have no quarter turn. Flip them instead.")
        return self._turned(quarters)

    def _turned(self, quarters: int) -> "Ghost":
        x, y, width, height = self.frame
        # Rounding towards zero makes the next turn's shift the exact opposite, so nothing drifts.
        shift = abs(width - height) // 2 * (1 if width > height else -1)
        corner = (-height, 0) if quarters == 1 else (0, -width)
        frame = Rect(x + shift, y - shift, height, width)
        return self._transformed(lambda cells: cells.turned(quarters % 4), corner, frame)

    def rephased(self, change: int, rule: ParsedRule, generation: int) -> "Ghost":
        """The ghost run alone for `change` generations. Going back past the first phase rewinds it.

        The first phase is at `generation`, which matters where the background alternates.
        """
        phase = self.phase + change
        start, since = (self.cells, self.phase) if change > 0 else (self.first_phase, 0)
        across = int(rule.points_up(0, 0))  # Without their grid, the cells must still point the same way.
        pattern = Snapshot(start.moved(across, 0), replace(rule, grid=Grid()), (generation + since) % 2)
        cells = _later(pattern, phase - since) if phase >= since else _earlier(pattern, since - phase)
        cells = cells.moved(-across, 0)
        return replace(self, cells=cells, frame=cells.bounds or self.frame, phase=phase)

    def onto(self, board: Quadtree, mode: str) -> Quadtree:
        if mode == "copy":
            return board.without(self.frame).combined(self.cells, "or")
        return board.combined(self.cells, "xor" if mode == "xor" else "or")

    def _shifted(self, dx: int, dy: int, nudge: int) -> "Ghost":
        frame = self.frame._replace(x=self.frame.x + dx, y=self.frame.y + dy)
        cells, first_phase = self.cells.moved(dx, dy), self.first_phase.moved(dx, dy)
        return replace(self, cells=cells, frame=frame, first_phase=first_phase, nudge=nudge)

    def _transformed(
        self, transform: Callable[[Quadtree], Quadtree], corner: tuple[int, int], frame: Rect
    ) -> "Ghost":
        """`transform` works about the origin, and leaves the top left of a frame that began there at `corner`."""

        def apply(cells: Quadtree) -> Quadtree:
            changed = transform(cells.moved(-self.frame.x, -self.frame.y))
            return changed.moved(frame.x - corner[0], frame.y - corner[1])

        cells = apply(self.cells)
        return replace(
            self, cells=cells, frame=frame, first_phase=apply(self.first_phase) if self.phase else cells
        )


def _later(pattern: Snapshot, generations: int) -> Quadtree:
    universe = Simulation(pattern)
    if universe.advance_within(generations, _PHASE_SECONDS) < generations:
        raise PatternError("These cells take over {limit} seconds to advance.", limit=_PHASE_SECONDS)
    return universe.snapshot().cells


def _earlier(pattern: Snapshot, generations: int) -> Quadtree:
    from playlife.analysis.rewind import rewound

    cells = finish_within(rewound(pattern, generations), _PHASE_SECONDS)
    if cells is None:
        raise PatternError("These cells take over {limit} seconds to rewind.", limit=_PHASE_SECONDS)
    return cells


def middle(rect: Rect) -> tuple[int, int]:
    return rect.x + rect.width // 2, rect.y + rect.height // 2
