"""A bitboard as an SVG path, made a byte at a time, since MicroPython would take too long over single cells."""

from playlife.motion.bitboard import BYTE, Bitboard

_EMPTY = b"\0"


def _strokes_of(byte: int) -> str:
    """Relative moves that draw the live cells, and end past the last cell."""
    moves, start = [], 0
    for end in range(1, BYTE + 1):
        alive = byte >> start & 1
        if end == BYTE or byte >> end & 1 != alive:
            moves.append(f"h{end - start}" if alive else f"m{end - start} 0")
            start = end
    return "".join(moves)


_STROKES = {byte: _strokes_of(byte) for byte in range(1 << BYTE)}


def strokes(board: Bitboard, cells: int) -> str:
    """Return an SVG path of the cells, to be stroked one unit wide. The origin is the bitboard's top left."""
    lines = []
    for y, row in enumerate(board.rows(cells)):
        if rest := row.lstrip(_EMPTY):
            lines.append(f"M{BYTE * (len(row) - len(rest))} {y}.5")
            lines.append("".join(map(_STROKES.get, rest.rstrip(_EMPTY))))  # type: ignore[arg-type]
    return "".join(lines)
