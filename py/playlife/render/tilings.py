"""The geometry of hexagonal and triangular cells."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from playlife.quadtree import Rect
from playlife.render.lattice import PATH_SIDE, Tiling


class Hexagons(Tiling):
    """Hexagonal cells. Each row is shifted by half a cell, and a pixel belongs to the nearest cell centre."""

    sheared = True

    def tips(self, size: int) -> tuple[int, int]:
        return 0, size // 6 + 1

    def cell_at(self, x: Any, y: Any, size: int) -> tuple[Any, Any]:
        upper = (2 * y + 1 - size) // (2 * size)
        columns, distances = [], []
        for row in (upper, upper + 1):
            column, across = divmod(x - self.row_start(row, size), size)
            columns.append(column)
            # Rows are a whole cell apart, not √3/2 of one, so height counts for less.
            distances.append(4 * (2 * across + 1 - size) ** 2 + 3 * (2 * (y - row * size) + 1 - size) ** 2)
        lower = distances[1] < distances[0]
        return columns[0] + lower * (columns[1] - columns[0]), upper + lower

    def depth(self, x: Any, y: Any, size: int) -> Any:
        return size / 2 - np.hypot(x, y)

    def paths(self, area: Rect, row: int, start: int, end: int) -> list[str]:
        left, top = (1 - row) * PATH_SIDE // 2, row * PATH_SIDE - 1
        return [f"M{x * PATH_SIDE + left} {top}l3 2v4l-3 2-3-2v-4z" for x in range(start, end)]


@dataclass(frozen=True)
class Triangles(Tiling):
    """Triangular cells, which alternately point down and up. Each is one row high and two columns wide."""

    first_points_up: bool
    columns: ClassVar[int] = 2

    def tips(self, size: int) -> tuple[int, int]:
        return size // 2, 0

    def points_up(self, x: Any, y: Any) -> Any:
        return (x + y + self.first_points_up) % 2 == 1

    def cell_at(self, x: Any, y: Any, size: int) -> tuple[Any, Any]:
        row, down = divmod(y, size)
        # Between the middles of two cells lies one slanting side. Both distances are in half pixels.
        left, across = divmod(2 * x + 1 - size, 2 * size)
        up, depth = self.points_up(left, row), 2 * down + 1
        side = up * depth + (1 - up) * (2 * size - depth)
        return left + (across > side), row

    def inner_radius(self, size: int) -> float:
        return float(size * (2**0.5 - 1))

    def depth(self, x: Any, y: Any, size: int) -> Any:
        return self.inner_radius(size) - np.maximum(-y, (abs(x) + y) / 2**0.5)

    def paths(self, area: Rect, row: int, start: int, end: int) -> list[str]:
        def path(x: int) -> str:
            up, left = self.points_up(area.x + x, area.y + row), x * PATH_SIDE - PATH_SIDE // 2
            return f"M{left} {(row + up) * PATH_SIDE}h{2 * PATH_SIDE}l-{PATH_SIDE} {'-' * up}{PATH_SIDE}z"

        return [path(x) for x in range(start, end)]
