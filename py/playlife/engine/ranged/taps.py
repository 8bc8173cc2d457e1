"""How to count any neighbourhood with few look-ups.

Take running sums of the cells along some directions, and differences of the weights along the same ones. The
weighted sum stays the same, and the differences are zero but at the figure's corners: those are the taps. A square
has four, whatever its range. The sums may wrap round, as long as the count itself fits.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.rules.shapes import Shape

Direction = tuple[int, int]

_ACROSS, _DOWN, _FALLING, _RISING = (1, 0), (0, 1), (1, 1), (-1, 1)
_CHOICES: tuple[tuple[Direction, ...], ...] = (
    (),  # Weights with no order to them.
    (_ACROSS,),  # Discs.
    (_ACROSS, _DOWN),  # Squares, crosses and hashes.
    (_FALLING, _RISING),  # Diamonds and saltires.
    ((2, 0), (0, 2)),  # Checkerboards.
    (_ACROSS, _DOWN, _FALLING),  # Hexagons, asterisks and tripods.
    (_ACROSS, _FALLING, _RISING),  # Triangles.
    (_ACROSS, _DOWN, _FALLING, _RISING),  # Stars.
    (_ACROSS, _ACROSS, _DOWN, _DOWN),  # Gaussian weights.
)
OVERHANG = 4
"""How far beyond the neighbourhood a tap can lie."""

FIRST_PAIRS = 2
"""Kernels keep this many pairs of taps in registers, so a shorter list is padded with idle ones."""

_SUMMING_COST, _SCALING_COST = 3, 1.5  # In paired taps.
_BYTE = 256


class Taps(NamedTuple):
    """Rows of (dx, dy, factor)."""

    paired: NDArray[np.int32]
    """To be added and subtracted in turn, whatever their factors."""
    scaled: NDArray[np.int32]


class Counting(NamedTuple):
    directions: tuple[Direction, ...]
    taps: tuple[Taps, ...]
    """For every cell; or for the triangles that point down, and those that point up."""


@lru_cache(maxsize=4)
def counting_for(shape: Shape) -> Counting:
    figures = [shape.weights, shape.weights[::-1]] if shape.lattice == "triangles" else [shape.weights]
    # Scaled taps need counts of two bytes, which halves the speed where one byte would do.
    scaling = _SCALING_COST * (2 if np.abs(shape.weights).sum() < _BYTE else 1)

    def cost(directions: tuple[Direction, ...]) -> float:
        taps = sum(min(_costs(_differences(figure, directions), scaling)) for figure in figures)
        return taps + _SUMMING_COST * len(directions)

    best = min(_CHOICES, key=cost)
    return Counting(best, tuple(_taps(_differences(figure, best), scaling) for figure in figures))


def _differences(weights: NDArray[np.int16], directions: tuple[Direction, ...]) -> NDArray[np.int16]:
    factors = np.pad(weights, OVERHANG)
    for dx, dy in directions:
        factors = factors - np.roll(factors, (-dy, -dx), (0, 1))
    return factors


def _costs(factors: NDArray[np.int16], scaling: float) -> tuple[float, float]:
    """Of writing each tap out as so many ones, if those pair up, and of scaling each."""
    taps = factors[factors != 0]
    return math.inf if taps.sum() else int(np.abs(taps).sum()), scaling * len(taps)


def _taps(factors: NDArray[np.int16], scaling: float) -> Taps:
    rows, columns = np.nonzero(factors)
    height, width = factors.shape
    taps = np.stack([columns - width // 2, rows - height // 2, factors[rows, columns]], 1).astype(np.int32)
    idle = np.zeros((2 * FIRST_PAIRS, 3), np.int32)
    paired_cost, scaled_cost = _costs(factors, scaling)
    if scaled_cost < paired_cost:
        return Taps(idle, taps)
    added, subtracted = (taps.repeat((sign * taps[:, 2]).clip(0), axis=0) for sign in (1, -1))
    paired = np.stack([added, subtracted], 1).reshape(-1, 3)
    return Taps(np.concatenate([paired, idle[len(paired) :]]), taps[:0])
