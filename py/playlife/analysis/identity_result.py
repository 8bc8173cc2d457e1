"""`playlife.Identity`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from playlife.analysis.fate_result import Fate
from playlife.analysis.figures import Figures, Size
from playlife.quadtree import Quadtree

ATTRIBUTES = (
    "kind",
    "period",
    "displacement",
    "apgcode",
    "generation",
    "output",
    "name",
    "slug",
    "populations",
    "boxes",
    "overall_box",
    "heat",
    "rotor",
    "stator",
    "volatility",
    "mod",
    "symmetry",
    "rules",
    "cell_periods",
)
"""The attributes of an identity that its repr and its JSON give."""


@dataclass(frozen=True, repr=False, eq=False)
class Identity:
    """What playlife.identify finds.

    An attribute that does not apply to its
    kind is None, or empty.

    >>> found = playlife.identify("R-pentomino")
    >>> found.kind, found.generation
    ('settles', 1103)
    >>> found.populations
    (116, 116)
    """

    _fate: Fate
    _measured: Figures | Callable[[], Figures]
    """A function if the figures are quick to work out, but would take most of the time if nobody reads them."""
    _name: str | None
    _slug: str | None

    @cached_property
    def _figures(self) -> Figures:
        return self._measured() if callable(self._measured) else self._measured

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Identity):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in ATTRIBUTES)

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in ATTRIBUTES)
        return (
            f"Identity({', '.join(f'{name}={value!r}' for name, value in values if value not in (None, {}))})"
        )

    @property
    def kind(self) -> str:
        """What it is, or what becomes of it.

        "still life", "oscillator", "spaceship",
        "gun", "puffer", "rake", "grows", "dies",
        "settles", "unknown" or "empty".

        >>> found = playlife.identify("pulsar")
        >>> found.kind
        'oscillator'
        """
        return self._fate.kind

    @property
    def period(self) -> int | None:
        """The generations in which it repeats.

        >>> found = playlife.identify("pulsar")
        >>> found.period
        3
        """
        return self._fate.period

    @property
    def displacement(self) -> tuple[int, int] | None:
        """How far right and down it moves in a period.

        >>> found = playlife.identify("bo$2bo$3o!")
        >>> found.displacement
        (1, 1)
        """
        return self._fate.displacement

    @property
    def apgcode(self) -> str | None:
        """Catagolue's code for a pattern that repeats.

        >>> found = playlife.identify("glider")
        >>> found.apgcode
        'xq4_153'
        """
        return self._fate.apgcode

    @property
    def generation(self) -> int | None:
        """When it dies or settles, if that is known.

        For "grows" and "unknown", it is how many
        generations were watched.

        >>> found = playlife.identify("diehard")
        >>> found.generation
        130
        """
        return self._fate.generation

    @property
    def output(self) -> dict[str, int]:
        """The objects that it makes, with their counts.

        They are what a gun, puffer or rake adds
        in a period, what a pattern settles into,
        or the parts of one that repeats.

        >>> found = playlife.identify("p30 gun")
        >>> found.output
        {'glider': 1}
        """
        return self._fate.output

    @property
    def name(self) -> str | None:
        """Its name in the Lexicon.

        >>> found = playlife.identify("3o!")
        >>> found.name
        'blinker'
        """
        return self._name

    @property
    def slug(self) -> str | None:
        """The key of its entry in the Lexicon.

        >>> found = playlife.identify("LWSS")
        >>> found.slug
        'lwss'
        """
        return self._slug

    @property
    def populations(self) -> tuple[int, int] | None:
        """The fewest and the most cells in a period.

        If it settles, they are those of what
        it leaves.

        >>> found = playlife.identify("pulsar")
        >>> found.populations
        (48, 72)
        """
        return self._fate.populations if self.kind == "settles" else self._figures.populations

    @property
    def boxes(self) -> tuple[Size, Size] | None:
        """The smallest and the largest phase.

        Each is (width, height), ranked by area.

        >>> found = playlife.identify("pulsar")
        >>> found.boxes
        ((13, 13), (15, 15))
        """
        return self._figures.boxes

    @property
    def overall_box(self) -> Size | None:
        """The (width, height) that holds every phase.

        A spaceship's box moves with it.

        >>> found = playlife.identify("blinker")
        >>> found.overall_box
        (3, 3)
        """
        return self._figures.overall_box

    @property
    def heat(self) -> float | None:
        """The average cells changed in a generation.

        >>> found = playlife.identify("blinker")
        >>> found.heat
        4.0
        """
        return self._figures.heat

    @property
    def rotor(self) -> int | None:
        """How many cells ever change.

        >>> found = playlife.identify("pulsar")
        >>> found.rotor
        64
        """
        return self._figures.rotor

    @property
    def stator(self) -> int | None:
        """How many cells are always alive.

        >>> found = playlife.identify("pulsar")
        >>> found.stator
        24
        """
        return self._figures.stator

    @property
    def volatility(self) -> float | None:
        """The share of its cells that change.

        >>> found = playlife.identify("blinker")
        >>> found.volatility
        0.8
        """
        return self._figures.volatility

    @property
    def mod(self) -> int | None:
        """The generations until its shape is back.

        The shape may be turned or mirrored.

        >>> found = playlife.identify("glider")
        >>> found.mod
        2
        """
        return self._figures.mod

    @property
    def symmetry(self) -> str | None:
        """Its symmetry, as Catagolue names it.

        >>> found = playlife.identify("pulsar")
        >>> found.symmetry
        'D8_1'
        """
        return self._figures.symmetry

    @property
    def rules(self) -> tuple[str, str] | None:
        """The minimum and maximum rule it works in.

        >>> found = playlife.identify("pulsar")
        >>> found.rules
        ('B3/S23', 'B3578/S023678')
        """
        return self._figures.rules

    @property
    def cell_periods(self) -> dict[int, int]:
        """How many cells have each period.

        >>> found = playlife.identify("pulsar")
        >>> found.cell_periods
        {1: 24, 3: 64}
        """
        return self._figures.cell_periods

    @property
    def phase_populations(self) -> tuple[int, ...]:
        """The population of each phase, in order.

        >>> found = playlife.identify("blinker")
        >>> found.phase_populations
        (3, 3)
        """
        return self._figures.phase_populations

    @property
    def period_map(self) -> dict[int, Quadtree]:
        """The cells that have each period.

        >>> found = playlife.identify("blinker")
        >>> found.period_map[2].population
        4
        """
        return self._figures.period_map
