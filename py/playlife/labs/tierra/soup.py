"""A soup, and what can be seen in it."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.labs.tierra import layout as at
from playlife.labs.tierra import saving
from playlife.labs.tierra.cpu_kernels import run, set_rates
from playlife.labs.tierra.genomes import ANCESTOR, check_injectable, genotype_name, size_and_label
from playlife.labs.tierra.layout import CELLS, MILLION
from playlife.labs.tierra.life_kernels import inject
from playlife.labs.tierra.settings import Settings, is_whole
from playlife.labs.tierra.tables import Tables

LARGEST_SEED = 2**32 - 1


class Genotype(NamedTuple):
    """A genome, with figures on the creatures that have it.

    >>> (ancestor,) = Soup().genotypes()
    >>> ancestor.name, ancestor.living
    ('0080aaa', 1)
    """

    name: str
    genome: bytes
    living: int
    births: int
    depth: int
    """How many genotypes lie on the way back to its founder, which is 0."""
    parasite: bool
    """Under 60 cells, and seen to breed true with over half of its copying done in another creature's block."""


class Creature(NamedTuple):
    """One living program, and where it lies in the soup.

    >>> (ancestor,) = Soup().creatures()
    >>> ancestor.address, ancestor.size
    (30000, 80)
    """

    address: int
    size: int
    genotype: str
    errors: int
    daughters: int
    gestation: int
    """The instructions that it spent on its latest daughter."""


class Soup:
    """A memory of 60,000 cells in which programs copy themselves. It starts with one ancestor.

    A seed always gives the same history, however the run is divided among calls of `advance`.

    >>> soup = Soup(seed=3)
    >>> soup.advance(100_000)
    >>> soup.population > 10
    True
    """

    def __init__(self, seed: int = 1, settings: Settings | None = None, *, empty: bool = False) -> None:
        if not is_whole(seed, 0, LARGEST_SEED):
            raise PatternError(
                "A seed is a whole number from 0 to {most}, not {value}.", most=LARGEST_SEED, value=seed
            )
        self._tables = Tables()
        self._tables.state.view(np.uint32)[at.RANDOM] = seed
        self.settings = settings or Settings()
        if not empty:
            self.inject(ANCESTOR, CELLS // 2)

    @classmethod
    def loads(cls, content: bytes) -> "Soup":
        """The soup that `dumps` saved. It goes on exactly as the original would.

        >>> Soup.loads(Soup().dumps()).population
        1
        """
        soup = cls.__new__(cls)
        soup._tables, soup._settings = saving.read(content)
        return soup

    def dumps(self) -> bytes:
        """The whole soup as bytes, for `loads`.

        >>> soup = Soup()
        >>> Soup.loads(soup.dumps()).cells == soup.cells
        True
        """
        return saving.write(self._tables, self._settings)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle gets tables of its own."""
        return type(self).loads, (self.dumps(),)

    @property
    def settings(self) -> Settings:
        """The present settings. Assign new ones at any time.

        >>> soup = Soup()
        >>> soup.settings = Settings(flaw=0)
        >>> soup.settings.flaw
        0
        """
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        set_rates(self._tables.state, settings.cosmic_ray, settings.copy_error, settings.flaw)
        self._tables.set_competition(settings)
        self._settings = settings

    @property
    def instructions(self) -> int:
        """How many instructions have run.

        >>> Soup().instructions
        0
        """
        return self._word(at.MILLIONS) * MILLION + self._word(at.TICK)

    @property
    def population(self) -> int:
        """How many creatures are alive.

        >>> Soup().population
        1
        """
        return self._word(at.POPULATION)

    @property
    def deaths(self) -> int:
        """How many creatures have died.

        >>> Soup().deaths
        0
        """
        return self._word(at.DEATH_MILLIONS) * MILLION + self._word(at.DEATHS)

    @property
    def cells(self) -> bytes:
        """The memory, with one opcode in each byte.

        >>> Soup().cells[30_000:30_080] == ANCESTOR
        True
        """
        return self._tables.cells.tobytes()

    def advance(self, instructions: int) -> None:
        """Run so many instructions.

        >>> soup = Soup()
        >>> soup.advance(500)
        >>> soup.instructions
        500
        """
        if not is_whole(instructions, 0, 10**15):
            raise PatternError("A soup runs a whole number of instructions, not {value}.", value=instructions)
        if not self.population:
            raise PatternError("The soup is empty. Inject a genome first.")
        # A kernel cannot be interrupted, so long runs come back to Python now and then.
        for done in range(0, instructions, 10 * MILLION):
            run(self._tables.machine, min(10 * MILLION, instructions - done))

    def inject(self, genome: bytes, address: int | None = None) -> Creature:
        """Add a creature at a free address, or else as `mal` would, with the reaper making room.

        >>> Soup().inject(PARASITE, 100).size
        45
        """
        check_injectable(genome)
        size = len(genome)
        if address is not None and not (
            is_whole(address, 0, CELLS - size)
            and not self._tables.owners[address : address + size].any()
            and self._word(at.OWNED) + size <= at.MOST_OWNED
        ):
            raise PatternError(
                "There is no room for {size} cells at address {address}.", size=size, address=address
            )
        opcodes = np.frombuffer(bytes(genome), np.uint8)
        start = inject(self._tables.machine, opcodes, size, -1 if address is None else address)
        if start < 0:
            raise PatternError("There is no room for {size} cells in the soup.", size=size)
        return self._creature(self._tables.creatures[self._tables.owners[start]].tolist())

    def creatures(self) -> list[Creature]:
        """The living creatures, in order of address.

        >>> [creature.genotype for creature in Soup().creatures()]
        ['0080aaa']
        """
        return sorted(self._creature(words) for words in self._tables.living().tolist())

    def creature_at(self, address: int) -> Creature | None:
        """The owner of a cell, whether in its own block or its daughter's.

        >>> Soup().creature_at(30_010).address
        30000
        """
        who = self._tables.owners[address % CELLS]
        return self._creature(self._tables.creatures[who].tolist()) if who else None

    def sizes(self) -> dict[int, int]:
        """How many creatures there are of each size.

        >>> Soup().sizes()
        {80: 1}
        """
        counts = np.bincount(self._tables.living()[:, at.SIZE])
        return {int(size): int(counts[size]) for size in np.flatnonzero(counts)}

    def genotypes(self, most: int | None = None) -> list[Genotype]:
        """The living genotypes, commonest first.

        >>> Soup().genotypes()[0].genome == ANCESTOR
        True
        """
        living = self._tables.bank[: self._word(at.ROWS), at.LIVING]
        rows = np.flatnonzero(living)
        return [self._genotype(row) for row in rows[np.argsort(-living[rows], kind="stable")][:most]]

    def ancestry(self, name: str) -> list[Genotype]:
        """A genotype, its parent, and so on. `depth` jumps where the bank has forgotten distant ancestors.

        >>> [genotype.depth for genotype in Soup().ancestry("0080aaa")]
        [0]
        """
        bank, line = self._tables.bank, []
        row = self._row_named(name)
        while row:
            line.append(self._genotype(row))
            row = bank[row, at.PARENT]
        return line

    def _row_named(self, name: str) -> int:
        if re.fullmatch("[0-9]{4,5}[a-z]{3,7}", name):
            named = self._tables.bank[1 : self._word(at.ROWS), [at.LENGTH, at.LABEL]] == size_and_label(name)
            for row in np.flatnonzero(named.all(axis=1)):
                return int(row) + 1
        raise PatternError("The bank holds no genotype called {name}.", name=name[:20])

    def blocks(self) -> NDArray[Any]:
        """An array with a row for each creature.

        A row holds its address and size, its daughter's address and size, and its genotype's letters as a number.

        >>> Soup().blocks()[0, :2].tolist()
        [30000, 80]
        """
        living = self._tables.living()
        labels = self._tables.bank[living[:, at.GENOTYPE], at.LABEL]
        return np.column_stack([living[:, [at.START, at.SIZE, at.CHILD, at.CHILD_SIZE]], labels])

    def _word(self, word: int) -> int:
        return int(self._tables.state[word])

    def _name(self, row: int) -> str:
        return genotype_name(*self._tables.bank[row, [at.LENGTH, at.LABEL]].tolist())

    def _genotype(self, row: int) -> Genotype:
        words = self._tables.bank[row].tolist()
        genome = self._tables.genomes[words[at.OFFSET] :][: words[at.LENGTH]].tobytes()
        counts = words[at.LIVING], words[at.BIRTHS], words[at.DEPTH]
        return Genotype(
            genotype_name(len(genome), words[at.LABEL]), genome, *counts, bool(words[at.PARASITIC])
        )

    def _creature(self, words: list[int]) -> Creature:
        counts = words[at.ERRORS], words[at.DAUGHTERS], words[at.GESTATION]
        return Creature(words[at.START], words[at.SIZE], self._name(words[at.GENOTYPE]), *counts)
