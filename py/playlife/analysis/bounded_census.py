"""The census on a bounded grid, or on a board with walls (state 6 of the History rules)."""

from playlife.analysis.cycles import Cycle
from playlife.analysis.edges import copies, corners, is_inside, near_joins
from playlife.analysis.pieces import Piece
from playlife.analysis.separate import stepped
from playlife.analysis.shapes import SQUARE, Cell
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.quadtree.slices import Work
from playlife.rules import Grid

_LARGEST = 200  # The most cells in an object that depends on an edge.
_LONGEST_PERIOD = 64  # The longest period of such an object.
_MOST_TRIED = 400  # More fragments than this at the edges mean that the board is still chaotic.


class BoundedCensus:
    """Adapts the census of the open plane to a grid with edges or walls.

    `unfolded` copies cells across joined edges, so that an object lying on a join is whole. After the cells
    are split into pieces, `folded` removes the copies, and reruns in place each piece that touches an edge or
    wall.
    """

    def __init__(self, grid: Grid, walls: Quadtree, table: int) -> None:
        """`table` is the rule's transition table, with a bit for each 3×3 neighbourhood."""
        self._grid, self._table = grid, table
        self._homes: dict[Cell, Cell] = {}  # Maps each copy outside the grid to its original cell.
        self._walls = {(x, y) for x, y, _ in walls.cells().tolist()}
        self._deadly = {(x + dx, y + dy) for x, y in self._with_ring(self._walls) for dx, dy in SQUARE}
        # Cells that behave differently from the open plane: near walls, and at some grids' corners.
        self._unusual = self._deadly.union(corners(grid) if grid.kind in ("C", "S") else ())

    def unfolded(self, cells: Quadtree) -> Work[Integers]:
        """Return the cells in reading order, with copies outside the grid so that objects on a join are whole."""
        rows = cells.cells()
        for cell in near_joins(rows, self._grid):
            self._homes |= dict.fromkeys(copies(cell, self._grid), cell)
            yield 0
        return cells.combined(Quadtree.from_cells(list(self._homes)), "or").cells() if self._homes else rows

    def folded(self, pieces: list[Piece]) -> Work[list[Piece]]:
        """Convert pieces of the unfolded board to pieces of the real one, with each cell in exactly one."""
        kept, tried = [], 0
        for piece in self._without_copies(pieces):
            if self._is_confined(piece):
                tried += 1
                found = self._run_in_place(piece) if tried <= _MOST_TRIED else None
                kept.append(found or piece._replace(cycle=None))
            else:
                kept.append(piece)
            yield 0.9
        return kept

    def _without_copies(self, pieces: list[Piece]) -> list[Piece]:
        if not self._homes:
            return pieces
        kept: list[Piece] = []
        unclaimed = set(self._homes.values())
        copied = unclaimed.union(self._homes)
        # A copy that the margin cuts short is a fragment, so whole objects claim their cells first.
        for piece in sorted(pieces, key=lambda piece: not piece.cycle):
            cells = piece.at()
            inside = [cell for cell in cells if cell not in self._homes]
            if not inside:
                continue
            shared = [self._homes.get(cell, cell) for cell in cells if cell in copied]
            free = unclaimed.intersection(shared)
            unclaimed -= free
            if len(free) == len(shared):
                kept.append(piece)
            elif rest := free.union(cell for cell in inside if cell not in copied):
                # The piece touches its own copy, like a line that runs all the way round a torus.
                kept.append(_piece_of(rest))
        return kept

    def _is_confined(self, piece: Piece) -> bool:
        """Whether an edge or wall could make the piece behave differently from the open plane."""
        grid = self._grid
        if not piece.cycle:
            return len(piece.cells) <= _LARGEST and any(map(self._is_at_edge, piece.at()))
        left, right, top, bottom = piece.cycle.box
        if grid.kind == "P":
            ends = (piece.x + left, piece.y + top), (piece.x + right, piece.y + bottom)
            if not all(is_inside(end, grid) for end in ends):
                return True
        elif 0 < grid.width < right - left + 3 or 0 < grid.height < bottom - top + 3:
            return True
        phases = piece.cycle.phases if self._unusual else ()
        return any((piece.x + x, piece.y + y) in self._unusual for phase in phases for x, y in phase)

    def _is_at_edge(self, cell: Cell) -> bool:
        around = [(cell[0] + 2 * dx, cell[1] + 2 * dy) for dx, dy in SQUARE]
        return any(each in self._deadly or not is_inside(each, self._grid) for each in around)

    def _run_in_place(self, piece: Piece) -> Piece | None:
        start = {self._homes.get(cell, cell) for cell in piece.at()}
        phases, cells = [start], self._stepped(start)
        while cells != start:
            if not cells or cells in phases or len(phases) == _LONGEST_PERIOD or len(cells) > 3 * _LARGEST:
                return None
            phases.append(cells)
            cells = self._stepped(cells)
        if piece.cycle and list(map(len, phases)) == list(map(len, piece.cycle.phases)):
            return piece  # The edge makes no difference after all.
        found = _piece_of(start)
        moved = tuple(frozenset((x - found.x, y - found.y) for x, y in phase) for phase in phases)
        small = all(abs(x) + abs(y) <= 3 * _LARGEST for phase in moved for x, y in phase)
        return found._replace(cycle=Cycle(moved, 0, 0, confined=True)) if small else None

    def _stepped(self, cells: set[Cell]) -> set[Cell]:
        later = {cell for cell in stepped(self._with_ring(cells), self._table) if is_inside(cell, self._grid)}
        return {cell for cell in later if cell not in (self._deadly if cell in cells else self._walls)}

    def _with_ring(self, cells: set[Cell]) -> set[Cell]:
        """Return the cells with their copies in the ring just outside the grid."""
        grid = self._grid
        if grid.kind in ("", "P"):
            return cells
        points = [at for at in corners(grid, 1) if grid.kind in "CS" and grid.seen_at(*at) in cells]
        return cells.union(points, *(copies(cell, grid, 1) for cell in cells))


def _piece_of(cells: set[Cell]) -> Piece:
    left, top = map(min, zip(*cells, strict=True))
    return Piece(left, top, frozenset((x - left, y - top) for x, y in cells), None)
