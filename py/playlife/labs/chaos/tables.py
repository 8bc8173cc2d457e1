"""Rule tables, and Langton's walk through one."""

import random
from dataclasses import dataclass
from itertools import product
from math import comb
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playlife.compiler import zeros
from playlife.errors import PatternError, sentence
from playlife.text.excerpt import excerpt

MAX_ENTRIES = 2**18
MAX_STATES = 16
MAX_RADIUS = 8
MAX_SEED = 2**32 - 1
LIFE_LAMBDA = (comb(8, 3) + comb(8, 2) + comb(8, 3)) / 2**9  # Births on 3, survivals on 2 and on 3.
_DIGITS = "0123456789abcdef"


def check_whole(value: object, low: int, high: int, template: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise PatternError(template, low=f"{low:,}", high=f"{high:,}", value=excerpt(str(value)))


def check_seed(seed: int) -> None:
    check_whole(
        seed, 0, MAX_SEED, sentence("The seed must be a whole number from {low} to {high}, not {value}.")
    )


def noise(seed: int, purpose: str, count: int) -> NDArray[np.uint32]:
    """The same numbers on every platform, and unrelated ones for each purpose."""
    check_seed(seed)
    return np.frombuffer(random.Random(f"{purpose} {seed}").randbytes(4 * count), "<u4")


@dataclass(frozen=True)
class Space:
    """The set of all rules with a given number of states and neighbourhood.

    >>> Space(states=4, radius=2).entries
    1024
    """

    states: int = 4
    radius: int = 2
    dimensions: int = 1
    diagonals: bool = True
    """In two dimensions, the whole square round a cell; without them, only its row and column."""

    def __post_init__(self) -> None:
        check_whole(
            self.states,
            2,
            MAX_STATES,
            sentence("States must be a whole number from {low} to {high}, not {value}."),
        )
        check_whole(
            self.radius,
            1,
            MAX_RADIUS,
            sentence("The radius must be a whole number from {low} to {high}, not {value}."),
        )
        check_whole(self.dimensions, 1, 2, sentence("Dimensions must be {low} or {high}, not {value}."))
        if self.entries > MAX_ENTRIES:
            raise PatternError(
                "{states} states and {cells} cells in a neighbourhood need {states}^{cells} table entries,"
                " and the limit is {limit}. Use fewer states or a smaller radius.",
                states=self.states,
                cells=len(self.offsets),
                limit=f"{MAX_ENTRIES:,}",
            )

    @property
    def offsets(self) -> list[tuple[int, ...]]:
        """The neighbourhood in reading order, as (x,) or (y, x). The first is an entry's highest digit.

        >>> Space(2, 1).offsets
        [(-1,), (0,), (1,)]
        """
        square = product(range(-self.radius, self.radius + 1), repeat=self.dimensions)
        return [offset for offset in square if self.diagonals or self.dimensions == 1 or 0 in offset]

    @property
    def entries(self) -> int:
        """How many entries each rule's table has.

        >>> Space(2, 1).entries
        8
        """
        return int(int(self.states) ** len(self.offsets))

    def groups(self) -> NDArray[np.int32]:
        """For each entry, the lowest one that is a rotation of it; in one dimension, its mirror image.

        >>> Space(2, 1).groups().tolist()
        [0, 1, 2, 3, 1, 5, 3, 7]
        """
        offsets = self.offsets
        turn = [offsets.index((*offset[1:], -offset[0])) for offset in offsets]
        lowest = turned = np.arange(self.entries, dtype=np.int32).reshape([self.states] * len(offsets))
        for _ in range(2 * self.dimensions - 1):
            turned = turned.transpose(turn)
            lowest = np.minimum(lowest, turned)
        return lowest.ravel()


class Table:
    """A rule. Entry n is the next state of a cell whose neighbourhood spells n in base `states`.

    >>> Table(Space(2, 1), "01110110").entries.tolist()  # rule 110
    [0, 1, 1, 1, 0, 1, 1, 0]
    """

    def __init__(self, space: Space, entries: ArrayLike | str) -> None:
        given = from_digits(entries) if isinstance(entries, str) else np.asarray(entries)
        if given.shape != (space.entries,):
            raise PatternError(
                "This table needs a flat list of {needed} entries, and has {count}.",
                needed=f"{space.entries:,}",
                count=f"{given.size:,}",
            )
        self.space = space
        self.entries = checked_states(given, space)
        self.entries.flags.writeable = False  # The kernel trusts them as indices.

    def __reduce__(self) -> tuple[object, ...]:
        """Copied entries must be read-only too, and in the kernels' memory."""
        return type(self), (self.space, self.entries)

    @property
    def lambda_(self) -> float:
        """The share of entries that are not 0.

        >>> Table(Space(2, 1), "01110110").lambda_
        0.625
        """
        return int(np.count_nonzero(self.entries)) / self.space.entries

    def digits(self) -> str:
        """The entries as text, with one hexadecimal digit each.

        >>> Table(Space(2, 1), "01110110").digits()
        '01110110'
        """
        return self.entries.tobytes().hex()[1::2]


class Walk:
    """A table for each λ. Raising λ only fills entries that were 0, so near tables are nearly one rule.

    Each treats rotations alike, and leaves a neighbourhood that is all in one state in that state.

    >>> walk = Walk(Space(), seed=68)
    >>> low, high = walk.table(0.3).entries, walk.table(0.4).entries
    >>> bool((high == low)[low > 0].all())
    True
    """

    def __init__(self, space: Space, seed: int = 0) -> None:
        self.space, self.seed = space, seed
        self._groups = space.groups()
        sizes = np.bincount(self._groups)
        self._uniform = np.arange(space.states) * ((space.entries - 1) // (space.states - 1))
        sizes[self._uniform] = 0
        free = np.flatnonzero(sizes)
        self._order = free[np.argsort(noise(seed, "order", len(free)), kind="stable")]
        self._states = 1 + noise(seed, "states", len(free)) % (space.states - 1)
        self._filled = np.cumsum(np.concatenate(([space.states - 1], sizes[self._order])))

    def table(self, lambda_: float) -> Table:
        """The table whose λ is nearest.

        >>> round(Walk(Space(), seed=68).table(0.4).lambda_, 2)
        0.4
        """
        if not isinstance(lambda_, Real) or not 0 <= lambda_ <= 1:
            raise PatternError("λ must be a number from 0 to 1, not {value}.", value=excerpt(str(lambda_)))
        count = np.abs(self._filled - lambda_ * self.space.entries).argmin()
        states = np.zeros(self.space.entries, np.uint8)
        states[self._uniform] = np.arange(self.space.states)
        states[self._order[:count]] = self._states[:count]
        return Table(self.space, states[self._groups])


def checked_states(given: NDArray[np.generic], space: Space) -> NDArray[np.uint8]:
    """A copy that kernels can use in place."""
    if (
        given.dtype.kind not in "iub"
        or ((wide := given.astype(np.int64)) < 0).any()
        or wide.max() >= space.states
    ):
        raise PatternError("Every state must be a whole number from 0 to {high}.", high=space.states - 1)
    states = zeros(given.shape, np.uint8)
    states[...] = given
    return states


def from_digits(digits: str) -> NDArray[np.uint8]:
    digits = "".join(digits.lower().split())
    if stray := digits.lstrip(_DIGITS):
        raise PatternError("A table is written in digits, and {value} is not one.", value=excerpt(stray[0]))
    return np.array([_DIGITS.index(digit) for digit in digits], np.uint8)
