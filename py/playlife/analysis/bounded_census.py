"""A census within edges or among walls. Joins are unfolded, and what meets an edge or a wall is run where it is."""

from itertools import product

from playlife.analysis.cycles import Cycle
from playlife.analysis.edges import copies, corners, is_inside, near_joins
from playlife.analysis.pieces import Piece
from playlife.analysis.separate import stepped
from playlife.analysis.shapes import Cell
from playlife.quadtree import Quadtree
from playlife.quadtree.nodes import Integers
from playlife.quadtree.slices import Work
from playlife.rules import Grid

_LARGEST = 200  # The most cells, and
_LONGEST_PERIOD = 64  # the longest period, of an object that depends on an edge.
_MOST_TRIED = 400  # With more fragments at the edges, the board is boiling.
_AROUND = list(product((-1, 0, 1), repeat=2))


class BoundedCensus:
    def __init__(self, grid: Grid, walls: Quadtree, table: int) -> None:
        """`table` is the rule's."""
        self._grid, self._table = grid, table
        self._homes: dict[Cell, Cell] = {}  # The cell that each copy outside the grid stands for.
        self._walls = {(x, y) for x, y, _ in walls.cells().tolist()}
        self._deadly = {(x + dx, y + dy) for x, y in self._with_ring(self._walls) for dx, dy in _AROUND}
        # Where nothing does as it would in the open, besides beyond a plane's edge.
        self._unusual = self._deadly.union(corners(grid) if grid.kind in ("C", "S") else ())

    def unfolded(self, cells: Quadtree) -> Work[Integers]:
        """Cells in reading order, with copies round the grid so that what lies across a join is whole."""
        rows = cells.cells()
        for cell in near_joins(rows, self._grid):
            self._homes |= dict.fromkeys(copies(cell, self._grid), cell)
            yield 0
        return cells.combined(Quadtree.from_cells(list(self._homes)), "or").cells() if self._homes else rows

    def folded(self, pieces: list[Piece]) -> Work[list[Piece]]:
        """From the pieces of the unfolded board, those of the real one. Each cell is in just one."""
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
        # A copy that the margin cuts short is a fragment, so objects choose first.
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
                # It meets its own copy, as a line round a torus does.
                kept.append(_piece_of(rest))
        return kept

    def _is_confined(self, piece: Piece) -> bool:
        """Whether it might do something else here than in the open."""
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
        around = [(cell[0] + 2 * dx, cell[1] + 2 * dy) for dx, dy in _AROUND]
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
        """With their copies just outside the grid."""
        grid = self._grid
        if grid.kind in ("", "P"):
            return cells
        points = [at for at in corners(grid, 1) if grid.kind in "CS" and grid.seen_at(*at) in cells]
        return cells.union(points, *(copies(cell, grid, 1) for cell in cells))


def _piece_of(cells: set[Cell]) -> Piece:
    left, top = map(min, zip(*cells, strict=True))
    return Piece(left, top, frozenset((x - left, y - top) for x, y in cells), None)
