"""Kernels that turn samples into RGBA pixels."""

from typing import NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints, any_bit, choose, copy, load, splat, store, unrolled

MAJOR_EVERY = 10
OVERRUN = 3
"""How many pixels past its end a fill may write."""


class Target(NamedTuple):
    """A rectangle of a picture that is `stride` pixels wide. `pixels` begins at its top-left corner."""

    pixels: Ints
    stride: int
    width: int
    height: int


class Cells(NamedTuple):
    """Cells to draw, `size` pixels a side. The first ones are partly hidden beyond the target's left and top."""

    states: Bytes
    columns: int
    size: int
    hidden_left: int
    hidden_top: int


class Lines(NamedTuple):
    """Grid lines, which cover each cell's left and top. The first cell's position is modulo MAJOR_EVERY."""

    thickness: int
    minor: int
    major: int
    first_column: int
    first_row: int


class Stencil(NamedTuple):
    """A repeating tile, two cells high, that gives the sample to show in each pixel."""

    places: Ints
    size: int
    columns: int
    first_row: int
    stride: int
    """The offset from a tile's samples to those of the tile below."""


@kernel
def spread_samples(pixels: Bytes, width: int, height: int, samples: Bytes, stencil: Stencil) -> None:
    size, period = stencil.size, stencil.columns * stencil.size
    for y in range(height):
        row, down = pixels[y * width :], y + stencil.first_row
        places, tile = stencil.places[down % (2 * size) * period :], down // (2 * size) * stencil.stride
        if size == 1:
            copy(row, samples[tile + places[0] :], width)
        else:
            for across in range(period):
                place, x = tile + places[across], across
                while x < width:
                    row[x] = samples[place]
                    place += stencil.columns
                    x += period


@kernel
def colour_samples(target: Target, samples: Bytes, palette: Ints) -> None:
    """Draw one pixel for each sample."""
    empty = splat(palette[0])
    whole = target.width & ~15
    for y in range(target.height):
        source, row = samples[y * target.width :], target.pixels[y * target.stride :]
        for x in range(0, whole, 16):
            sixteen, pixels = source[x:], row[x:]
            if any_bit(load(sixteen, 0)):
                for index in unrolled(16):
                    pixels[index] = palette[sixteen[index]]
            else:
                for index in unrolled(0, 16, 4):
                    store(pixels, index, empty)
        for x in range(whole, target.width):
            row[x] = palette[source[x]]


@kernel
def colour_cells(target: Target, cells: Cells, palette: Ints, lines: Lines, row: Ints) -> None:
    """Draw a square for each cell. Each row of pixels is built once, in `row`, and then copied."""
    states, number = cells.states, lines.first_row
    top = 0 - cells.hidden_top
    while top < target.height:
        if lines.thickness:
            colour = choose(number % MAJOR_EVERY, lines.minor, lines.major)
            _fill(row, cells.columns * cells.size, colour)
            _rule_columns(row, cells, lines, colour)
            _repeat(target, row[cells.hidden_left :], top, top + lines.thickness)
        for column in range(cells.columns):
            _fill(row[column * cells.size :], cells.size, palette[states[column]])
        if lines.thickness:
            _rule_columns(row, cells, lines, lines.minor)
        _repeat(target, row[cells.hidden_left :], top + lines.thickness, top + cells.size)
        states = states[cells.columns :]
        number += 1
        top += cells.size


@kernel
def _fill(row: Ints, count: int, colour: int) -> None:
    four = splat(colour)
    store(row, 0, four)
    for x in range(4, count, 4):
        store(row, x, four)


@kernel
def _rule_columns(row: Ints, cells: Cells, lines: Lines, minor: int) -> None:
    for column in range(cells.columns):
        colour = choose((lines.first_column + column) % MAJOR_EVERY, minor, lines.major)
        for x in range(lines.thickness):
            row[column * cells.size + x] = colour


@kernel
def _repeat(target: Target, row: Ints, top: int, bottom: int) -> None:
    for y in range(max(top, 0), min(bottom, target.height)):
        copy(target.pixels[y * target.stride :], row, target.width)


@kernel
def mark_specks(target: Target, samples: Bytes, radius: int, colour: int) -> None:
    """Put a dot on each live sample that has none two samples away, in any of the eight directions."""
    width = target.width
    for y in range(2, target.height - 2):
        above, row, below = samples[(y - 2) * width :], samples[y * width :], samples[(y + 2) * width :]
        for start in range(2, width - 2, 16):
            if start + 16 > width or any_bit(load(row[start:], 0)):
                for x in range(start, min(start + 16, width - 2)):
                    if row[x] != 0 and (row[x - 2] | row[x + 2] | above[x] | below[x]) == 0:
                        corners = above[x - 2] | above[x + 2] | below[x - 2] | below[x + 2]
                        if corners == 0:
                            _dot(target, x, y, radius, colour)


@kernel
def _dot(target: Target, x: int, y: int, radius: int, colour: int) -> None:
    for row in range(max(y - radius, 0), min(y + radius + 1, target.height)):
        for column in range(max(x - radius, 0), min(x + radius + 1, target.width)):
            target.pixels[row * target.stride + column] = colour
