"""A small two-state board held in one integer, and stepped with shifts and bitwise adders."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from playlife.motion.boxes import overlap

if TYPE_CHECKING:
    from playlife.motion.boxes import Box

    Counts = tuple[Iterable[int], Iterable[int]]  # The neighbour counts for birth, and for survival.

BYTE = 8  # cells
_EMPTY = b"\0"
_LIVE_IN_BYTE = {value: bin(value).count("1") for value in range(1 << BYTE)}


class Bitboard:
    """An area of the plane, whose sets of cells are integers with one bit per cell, row after row.

    The width is rounded up to whole bytes. Each row wraps into the next, so results at the edges are wrong.
    """

    def __init__(self, area: "Box") -> None:
        self.x, self.y, width, self.height = area
        self._row_bytes = (width + BYTE - 1) // BYTE
        self.width = BYTE * self._row_bytes
        self._everything = (1 << self.width * self.height) - 1

    @property
    def area(self) -> "Box":
        return self.x, self.y, self.width, self.height

    def placed(self, rows: list[int], x: int, y: int) -> int:
        """Convert rows of bits, whose top-left cell is (x, y), to this board's cells. Any outside are dropped."""
        whole_row, lines = (1 << self.width) - 1, []
        for at in range(self.y - y, self.y - y + self.height):
            row = _shifted(rows[at], x - self.x) & whole_row if 0 <= at < len(rows) else 0
            lines.append(row.to_bytes(self._row_bytes, "little"))
        return int.from_bytes(b"".join(lines), "little")

    def taken(self, other: "Bitboard", cells: int) -> int:
        """Convert the cells of another board to this one."""
        return self.placed([int.from_bytes(row, "little") for row in other.rows(cells)], other.x, other.y)

    def rows(self, cells: int) -> list[bytes]:
        data = self._bytes(cells)
        return [data[at : at + self._row_bytes] for at in range(0, len(data), self._row_bytes)]

    def filled(self, box: "Box") -> int:
        if not (inside := overlap(box, self.area)):
            return 0
        x, y, width, height = inside
        row = ((1 << width) - 1 << x - self.x).to_bytes(self._row_bytes, "little")
        return int.from_bytes(row * height, "little") << (y - self.y) * self.width

    def population(self, cells: int) -> int:
        return sum(map(_LIVE_IN_BYTE.get, self._bytes(cells).replace(_EMPTY, b"")))  # type: ignore[arg-type]

    def bounds(self, cells: int) -> "Box | None":
        if not cells:
            return None
        top, bottom = (place // self.width for place in _extremes(self._bytes(cells)))
        columns, rows = cells, self.height
        while rows > 1:  # Fold the lower half onto the upper.
            rows = (rows + 1) // 2
            columns = columns >> rows * self.width | columns & (1 << rows * self.width) - 1
        left, right = _extremes(columns.to_bytes(self._row_bytes, "little"))
        return self.x + left, self.y + top, right - left + 1, bottom - top + 1

    def moved(self, cells: int, dx: int, dy: int) -> int:
        return _shifted(cells, dx + dy * self.width)

    def spread(self, cells: int, reach: int) -> int:
        """Grow the set of cells by `reach` in every direction."""
        for step in (1, self.width):
            for _ in range(reach):
                cells |= cells << step | cells >> step
        return cells

    def stepped(self, cells: int, counts: "Counts") -> int:
        """Return the next generation. The rule must not have B0."""
        # Sum each 3×3 neighbourhood, centre included, into four bit planes.
        row_ones, row_twos = _added(cells << 1, cells, cells >> 1)
        ones, carry = _added(row_ones << self.width, row_ones, row_ones >> self.width)
        twos, fours = _added(row_twos << self.width, row_twos, row_twos >> self.width)
        twos, carry = twos ^ carry, twos & carry
        digits = ones, twos, fours ^ carry, fours & carry

        def counting(total: int, among: int) -> int:
            for place, digit in enumerate(digits):
                among = among & digit if total >> place & 1 else without(among, digit)
            return among

        (birth, survival), empty, living = counts, cells ^ self._everything, 0
        for neighbours in birth:
            living |= counting(neighbours, empty)
        for neighbours in survival:
            living |= counting(neighbours + 1, cells)
        return living

    def _bytes(self, cells: int) -> bytes:
        return cells.to_bytes(self._row_bytes * self.height, "little")


def without(cells: int, others: int) -> int:
    return cells ^ cells & others  # Quicker than with ~, which makes a negative number.


def _shifted(bits: int, places: int) -> int:
    return bits << places if places >= 0 else bits >> -places


def _added(first: int, second: int, third: int) -> tuple[int, int]:
    """A full adder: return the sum bit and the carry bit for each cell."""
    odd = first ^ second
    return odd ^ third, first & second | odd & third


def _extremes(data: bytes) -> tuple[int, int]:
    """The places of the first and the last bit that is set."""
    first, last = len(data) - len(data.lstrip(_EMPTY)), len(data.rstrip(_EMPTY)) - 1
    lowest = min(bit for bit in range(BYTE) if data[first] >> bit & 1)
    highest = max(bit for bit in range(BYTE) if data[last] >> bit & 1)
    return BYTE * first + lowest, BYTE * last + highest
