"""Each pattern's pictures: a still, an animated PNG, a thumbnail and a preview for chat apps. None needs NumPy."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from playlife.app.entry_speed import speed_for
from playlife.catalogue import lexicon, machines
from playlife.catalogue.lexicon import Entry
from playlife.catalogue.machines import Machine
from playlife.motion.bitboard import BYTE, Bitboard
from playlife.motion.boxes import grown, overlap
from playlife.render import png_file
from playlife.text.slugs import MACHINE

PREVIEW_WIDTH, PREVIEW_HEIGHT = 1200, 630
_PREVIEW_MARGIN, _LARGEST_PREVIEW_CELL = 40, 72  # pixels
_PAPER, _CELL = (0xFA, 0xFB, 0xF8), (0x14, 0x51, 0x3F)  # the light theme's board
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)  # the style sheet turns these into the theme's colours
_LIFE = ((3,), (2, 3))
_MOST_GENERATIONS = 120
_FASTEST = 30  # frames a second
_REACH = 16  # how far the picture may extend beyond the diagram, in cells
_BORDER, _SMALLEST_SIDE = 2, 13  # cells
_FLIGHT = 8  # how many cells a spaceship flies before the animation starts again
_DENSEST = 9  # A machine's picture is rows of digits, each a density of cells from 0 to 9.
_BITS_REVERSED = bytes(int(f"{value:08b}"[::-1], 2) for value in range(256))

Box = tuple[int, int, int, int]  # x, y, width and height
Colour = tuple[int, ...]


class Pictures(NamedTuple):
    """The still and the animation have a pixel for each cell. `moving` is empty if there is no animation."""

    width: int
    height: int
    still: bytes
    moving: bytes
    thumbnail: bytes
    preview: bytes


def by_slug() -> dict[str, Pictures]:
    return {entry.slug: of_entry(entry) for entry in lexicon.entries()} | {
        MACHINE + machine.slug: of_machine(machine) for machine in machines.entries()
    }


def of_entry(entry: Entry) -> Pictures:
    rows = [0] * entry.height
    for x, y in lexicon.live_cells(entry):
        rows[y] |= 1 << x
    generations = _generations(entry)
    # A signal moves a cell a generation at most, so none has time to reach the edge and return to the picture.
    margin = (generations + _REACH) // 2 + _REACH
    board = Bitboard(grown((0, 0, entry.width, entry.height), margin))
    states = [ever_alive := board.placed(rows, 0, 0)]
    for _ in range(generations):
        states.append(board.stepped(states[-1], _LIFE))
        ever_alive |= states[-1]
    diagram = (0, 0, entry.width, entry.height)
    used = overlap(board.bounds(ever_alive) or diagram, grown(diagram, _REACH)) or diagram
    window, close_up = _framed(used), _framed(diagram)
    frames = [_frame(board, cells, window) for cells in states]
    width, height = window[2:]
    header = indexed_header(width, height, 1, [_WHITE, _BLACK])
    loops = board.stepped(states[-1], _LIFE) == states[0] or entry.kind == "spaceship"
    rate = min(_FASTEST, speed_for(entry).rate)
    return Pictures(
        width,
        height,
        still=png_file.from_chunks([*header, (b"IDAT", frames[0])]),
        moving=animated_png(header, frames, (width, height), rate, loops) if generations else b"",
        thumbnail=png_file.from_chunks(
            [
                *indexed_header(*close_up[2:], 1, [_WHITE, _BLACK]),
                (b"IDAT", _frame(board, states[0], close_up)),
            ]
        ),
        preview=_preview([f"{row:0{entry.width}b}"[::-1] for row in rows], [_PAPER, _CELL]),
    )


def of_machine(machine: Machine) -> Pictures:
    rows = machine.picture
    width, height = len(rows[0]), len(rows)
    header = indexed_header(width, height, 4, _shades(_WHITE, _BLACK))
    pixels = zlib.compress(b"".join(_scanline(row, 4) for row in rows))
    still = png_file.from_chunks([*header, (b"IDAT", pixels)])
    return Pictures(width, height, still, b"", still, _preview(rows, _shades(_PAPER, _CELL)))


def _generations(entry: Entry) -> int:
    """How many generations the animation shows after the first."""
    period = entry.period or 1
    if entry.kind in ("still life", "oscillator"):
        wanted = period - 1
    elif entry.kind == "spaceship" and entry.displacement:
        wanted = period * max(1, _FLIGHT // max(map(abs, entry.displacement))) - 1
    elif entry.kind in ("settles", "dies"):
        wanted = (entry.generation or 0) + (3 * period if entry.kind == "settles" else 0)
    else:
        wanted = _MOST_GENERATIONS
    return min(wanted, _MOST_GENERATIONS)


def _framed(box: Box) -> Box:
    return grown(box, max(_BORDER, (_SMALLEST_SIDE - max(box[2:])) // 2))


def _frame(board: Bitboard, cells: int, window: Box) -> bytes:
    """The window's cells as a PNG's compressed rows."""
    x, y, width, height = window
    stride, length = board.width // BYTE, (width + BYTE - 1) // BYTE
    shifted = board.moved(cells, board.x - x, board.y - y)
    data = shifted.to_bytes(stride * board.height, "little").translate(_BITS_REVERSED)
    return zlib.compress(
        b"".join([b"\0" + data[at : at + length] for at in range(0, stride * height, stride)])
    )


def animated_png(
    header: list[png_file.Chunk], frames: list[bytes], size: tuple[int, int], rate: int, loops: bool
) -> bytes:
    """An APNG that repeats for ever. Unless it `loops` smoothly, it rests for a second at each end."""
    chunks = [*header, (b"acTL", struct.pack(">2I", len(frames), 0))]
    for place, frame in enumerate(frames):
        rests = not loops and place in (0, len(frames) - 1)
        # The fcTL and fdAT chunks are numbered in one sequence. The first frame's pixels have no number.
        control = struct.pack(">5I2H2B", max(0, 2 * place - 1), *size, 0, 0, 1, 1 if rests else rate, 0, 0)
        chunks.append((b"fcTL", control))
        chunks.append((b"fdAT", struct.pack(">I", 2 * place) + frame) if place else (b"IDAT", frame))
    return png_file.from_chunks(chunks)


def _preview(rows: Sequence[str], palette: Sequence[Colour]) -> bytes:
    """Rows of digits, each a place in the palette, enlarged and centred."""
    width, height = len(rows[0]), len(rows)
    room = min(
        (PREVIEW_WIDTH - 2 * _PREVIEW_MARGIN) // width, (PREVIEW_HEIGHT - 2 * _PREVIEW_MARGIN) // height
    )
    size = max(1, min(room, _LARGEST_PREVIEW_CELL))
    gap = (size + 6) // 12
    depth = 1 if len(palette) == 2 else 4
    enlarged = {ord(digit): digit * (size - gap) + "0" * gap for digit in "0123456789"}
    blank, lines = _scanline("0" * PREVIEW_WIDTH, depth), []
    for row in rows:
        line = _scanline(row.translate(enlarged).center(PREVIEW_WIDTH, "0")[:PREVIEW_WIDTH], depth)
        lines += [line] * (size - gap) + [blank] * gap
    lines = [blank] * ((PREVIEW_HEIGHT - len(lines)) // 2) + lines + [blank] * PREVIEW_HEIGHT
    pixels = zlib.compress(b"".join(lines[:PREVIEW_HEIGHT]))
    return png_file.from_chunks(
        [*indexed_header(PREVIEW_WIDTH, PREVIEW_HEIGHT, depth, palette), (b"IDAT", pixels)]
    )


def _scanline(digits: str, depth: int) -> bytes:
    """A PNG's unfiltered row, with `depth` bits for each digit."""
    digits += "0" * (-len(digits) % (BYTE // depth))
    return b"\0" + int(digits, 1 << depth).to_bytes(len(digits) * depth // BYTE, "big")


def _shades(empty: Colour, full: Colour) -> list[Colour]:
    """A colour for each density. Even the lowest density is dark enough to see."""
    shares = [0, *(0.3 + 0.7 * density / _DENSEST for density in range(1, _DENSEST + 1))]
    return [tuple(round(a + (b - a) * share) for a, b in zip(empty, full, strict=True)) for share in shares]


def indexed_header(width: int, height: int, depth: int, palette: Sequence[Colour]) -> list[png_file.Chunk]:
    return [
        (b"IHDR", struct.pack(">2I5B", width, height, depth, png_file.INDEXED, 0, 0, 0)),
        (b"PLTE", b"".join(map(bytes, palette))),
    ]
