"""Runs one soup under many Life-like rules at once, and finds rules that neither die nor explode.

Each cell is an integer, and its bit i is that cell under rule i. No kernel is compiled.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.slices import Work
from playlife.rules import Totalistic

MOST_RULES = 32
COUNTS = range(9)

Words = NDArray[np.uint32]


class RuleBatch:
    """Tori indexed [..., y, x], each running under up to 32 rules of eight neighbours.

    Under a B0 rule, `cells` gives those that differ from the background, as the board does.
    """

    def __init__(self, rules: Sequence[Totalistic], start: NDArray[np.bool_]) -> None:
        if len(rules) > MOST_RULES:
            raise ValueError(f"A batch holds at most {MOST_RULES} rules.")
        self.generation = 0
        self._words: Words = start.astype(np.uint32) * np.uint32(2**MOST_RULES - 1)
        self._bits = np.arange(len(rules), dtype=np.uint32).reshape(-1, *[1] * start.ndim)
        self._birth = _masks([rule.birth for rule in rules])
        self._survival = _masks([rule.survival for rule in rules])
        self._background = np.uint32(0)

    def advance(self, generations: int) -> None:
        for _ in range(generations):
            self._words = self._stepped(self._words)
            self._background = self._background & self._survival[8] | ~self._background & self._birth[0]
        self.generation += generations

    def cells(self) -> NDArray[np.uint8]:
        """Zeros and ones, indexed [rule, ..., y, x]."""
        return ((self._words ^ self._background) >> self._bits & 1).astype(np.uint8)

    def _stepped(self, words: Words) -> Words:
        # `outcomes[n]` is the next state if there are n neighbours. Each bit of the count halves the list.
        *low_bits, eight = _neighbour_count(words)
        outcomes = [
            born ^ words & (born ^ kept) for born, kept in zip(self._birth, self._survival, strict=True)
        ]
        crowded = outcomes.pop()
        for bit in low_bits:
            outcomes = [_choose(bit, *outcomes[at : at + 2]) for at in range(0, len(outcomes), 2)]
        return _choose(eight, outcomes[0], crowded)


def neighbours(rule: Totalistic) -> list[Totalistic]:
    """The 18 rules that are one change away: B0 to B8 toggled, and then S0 to S8."""
    return [Totalistic(rule.birth ^ {count}, rule.survival) for count in COUNTS] + [
        Totalistic(rule.birth, rule.survival ^ {count}) for count in COUNTS
    ]


def soup(random: Random, side: int, filled: int) -> NDArray[np.bool_]:
    """An empty square with random cells in its middle, `filled` cells wide."""
    cells, margin = np.zeros((side, side), np.bool_), (side - filled) // 2
    middle = slice(margin, margin + filled)
    cells[middle, middle] = [[random.random() < 0.4 for _ in range(filled)] for _ in range(filled)]
    return cells


def lively_rule(random: Random, other_than: Totalistic) -> Work[Totalistic]:
    """Find a random rule under which three soups stay busy for a while, and then have neither died nor grown."""
    while True:
        # Without B3 or less nothing can spread, and with B0, B1 or B2 nearly everything explodes.
        rules = [
            Totalistic(_some(random, range(4, 9)) | {3}, _some(random, COUNTS)) for _ in range(MOST_RULES)
        ]
        soups = np.array([soup(random, 48, filled) for filled in (20, 20, 48)])
        batch = RuleBatch(rules, soups)
        yield from _advancing(batch, 36)
        earlier = batch.cells()
        yield from _advancing(batch, 12)  # Most small oscillators have a period that divides 12.
        busy = (batch.cells() != earlier).sum((2, 3))[:, :2].mean(1) > 30
        yield from _advancing(batch, 200)
        populations = batch.cells().sum((2, 3))
        steady = ((populations > 0) & (populations < soups.sum((1, 2)))).all(1)
        # Some rules explode only from a large start. Under those, the full torus stays crowded.
        thinned = populations[:, 2] < soups[2].sum() / 4
        for rule, passed in zip(rules, busy & steady & thinned, strict=True):
            if passed and rule != other_than:
                return rule


def _advancing(batch: RuleBatch, generations: int) -> Work[None]:
    for _ in range(generations):
        batch.advance(1)
        yield 0


def _some(random: Random, counts: range) -> frozenset[int]:
    return frozenset(count for count in counts if random.random() < 0.4)


def _masks(counts_by_rule: list[frozenset[int]]) -> list[np.uint32]:
    """For each count of neighbours, the bits of the rules that list it."""
    return [
        np.uint32(sum(1 << bit for bit, counts in enumerate(counts_by_rule) if count in counts))
        for count in COUNTS
    ]


def _neighbour_count(words: Words) -> list[Words]:
    """The four bits of each cell's number of live neighbours, lowest first."""
    west, east = np.roll(words, 1, -1), np.roll(words, -1, -1)
    row_ones, row_twos = _add(west, words, east)
    ones, carry = _add(np.roll(row_ones, 1, -2), west ^ east, np.roll(row_ones, -1, -2))
    twos, fours = _add(np.roll(row_twos, 1, -2), west & east, np.roll(row_twos, -1, -2))
    second_carry = twos & carry
    return [ones, twos ^ carry, fours ^ second_carry, fours & second_carry]


def _add(a: Words, b: Words, c: Words) -> tuple[Words, Words]:
    """A full adder: the sum and the carry."""
    either = a ^ b
    return either ^ c, a & b | either & c


def _choose(bit: Words, if_clear: Words, if_set: Words) -> Words:
    return if_clear ^ bit & (if_clear ^ if_set)
