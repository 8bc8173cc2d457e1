"""The machine's arrays, as NumPy sees them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.layout import CELLS, MOST_CREATURES, Machine
from playlife.labs.tierra.settings import Settings

MEAN_TURN = 25
FIRST_REACH = 400


class Tables:
    """An empty soup without mutation. This is all the memory that a run ever uses."""

    def __init__(self) -> None:
        self.cells = zeros(CELLS, np.uint8)
        self.owners = zeros(CELLS, np.uint16)
        self.state = zeros(at.STATE_WORDS, np.int32)
        self.creatures = zeros((MOST_CREATURES + 1, at.CREATURE_WORDS), np.int32)
        self.gaps = zeros((MOST_CREATURES + 3, 2), np.int32)
        self.turns = zeros(CELLS, np.int32)
        self.bank = zeros((at.BANK_ROWS, at.GENOTYPE_WORDS), np.int32)
        self.genomes = zeros(at.BANK_BYTES, np.uint8)
        self.buckets = zeros(at.BANK_ROWS, np.int32)
        self.labels = zeros(CELLS, np.int32)
        self.machine = Machine(*(getattr(self, name) for name in Machine._fields))
        self.gaps[0] = 0, CELLS
        self.creatures[1:-1, at.NEXT] = np.arange(2, MOST_CREATURES + 1)
        self.state[[at.GAPS, at.FREE_ROW, at.ROWS]] = 1
        self.state[[at.RAY_IN, at.SLIP_IN, at.FLAW_IN]] = at.NEVER
        self.state[at.REACH] = FIRST_REACH

    def set_competition(self, settings: Settings) -> None:
        """The settings that draw no random number."""
        self.state[at.EXACT_ONLY] = settings.exact_only
        power = settings.size_power
        self.turns[:] = MEAN_TURN if power is None else np.rint(np.arange(CELLS, dtype=float) ** power)

    def living(self) -> NDArray[Any]:
        return self.creatures[self.creatures[:, at.SIZE] > 0]

    def in_order(self, first: int, link: int) -> list[int]:
        """The creatures' rows, following a link."""
        links, rows = self.creatures[:, link].tolist(), []
        for _ in range(self.state[at.POPULATION]):
            rows.append(first)
            first = links[first]
        return rows
