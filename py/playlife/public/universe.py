"""`playlife.Universe`."""

import operator
from collections.abc import Iterable

from numpy.typing import ArrayLike

from playlife.engine import Simulation
from playlife.public.common import PatternLike, with_script_from
from playlife.public.pattern import Pattern, public_pattern
from playlife.public.placing import with_array
from playlife.public.rule import Rule, public_rule
from playlife.public.sources import File, Source, snapshot_of
from playlife.snapshot import Snapshot


class Universe(PatternLike):
    """A pattern that runs, such as `board`
    in the page's console.

    Universe(source) is playlife.load(source).

    u.advance(n)
        Run n generations.
    u.set_array(array, x, y)
        Replace the cells under an array.
    u.snapshot()
        Its pattern: see help(u.snapshot()).

    u.generation, u.population, u.bounds
    u.rule, u.cells(), u.to_array()
    u.find(p)
    u.dumps("rle"), u.save("name.gif")

    >>> u = playlife.Universe("R-pentomino")
    >>> u.advance(1103)
    >>> u.population
    116
    """

    def __init__(
        self,
        source: Source = (),
        rule_files: Iterable[File] = (),
        *,
        pick: int | None = None,
        rule: str | None = None,
    ) -> None:
        start = snapshot_of(source, rule_files, pick, rule)
        self._simulation, self._rule = Simulation(start), start.rule
        self._script_start = start.generation  # A script in the comments counts generations from here.

    # These three are read from the engine directly, since a snapshot of a large universe is slow.
    @property
    def generation(self) -> int:
        """The number of the present generation.

        >>> playlife.load("glider").generation
        0
        """
        return self._simulation.generation

    @property
    def population(self) -> int:
        """How many cells are alive now.

        >>> playlife.load("glider").population
        5
        """
        return self._simulation.population

    @property
    def rule(self) -> Rule:
        """The rule, which equals its string.

        >>> playlife.load("3o!").rule == "B3/S23"
        True
        """
        return public_rule(self._rule)

    def advance(self, generations: int) -> None:
        """Run so many generations.

        >>> u = playlife.load("bo$2bo$3o!")
        >>> u.advance(10**12)
        >>> u.bounds.x
        250000000000
        """
        self._simulation.advance(generations)

    def snapshot(self) -> Pattern:
        """The present generation as a pattern.

        Later changes leave it alone.

        >>> u = playlife.load("bo$2bo$3o!")
        >>> before = u.snapshot()
        >>> u.advance(4)
        >>> u.snapshot() == before.shift(1, 1)
        True
        """
        return public_pattern(self._present())

    def set_array(self, array: ArrayLike, x: int = 0, y: int = 0) -> None:
        """Replace the cells under an array.

        The array holds states, indexed [y, x].
        Its first element goes to (x, y).

        >>> u = playlife.load("3o!")
        >>> u.set_array([[0, 1, 1]], x=1)
        >>> u.to_array().tolist()
        [[1, 0, 1, 1]]
        """
        simulation = self._simulation
        simulation.restore(with_array(simulation.snapshot(), array, operator.index(x), operator.index(y)))

    def __reduce__(self) -> tuple[type["Universe"], tuple[Pattern]]:
        # A copy gets an engine of its own.
        return Universe, (self.snapshot(),)

    def __repr__(self) -> str:
        return f"<Universe {self._summary()}>"

    def _present(self) -> Snapshot:
        return with_script_from(self._script_start, self._simulation.snapshot())
