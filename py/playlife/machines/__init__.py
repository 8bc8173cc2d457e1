"""Famous machines built in Life.

get(name)
    One machine, with its .pattern.
entries()
    All of them.
"""

from functools import cache
from typing import TYPE_CHECKING

from playlife.catalogue import machines as _catalogue

if TYPE_CHECKING:
    from playlife.public.pattern import Pattern

__all__ = ["Machine", "entries", "get"]


class Machine(_catalogue.Machine):
    """A famous machine, with its facts.

    >>> m = playlife.machines.get("turing")
    >>> m.maker, m.year
    ('Paul Rendell', 2000)
    """

    @property
    def pattern(self) -> "Pattern":  # type: ignore[override]
        """Its cells, starting at (0, 0).

        The pattern's comments hold the tour.

        >>> m = playlife.machines.get("spacefiller")
        >>> m.pattern.population
        200
        """
        from playlife.public.pattern import Pattern  # Nothing else here needs NumPy.

        return Pattern(super().pattern)


def entries() -> tuple[Machine, ...]:
    """Every machine, the best known first.

    >>> playlife.machines.entries()[0].name
    'Life in Life'
    """
    return tuple(map(_public, _catalogue.entries()))


def get(name: str) -> Machine:
    """The machine with this name or alias.

    Case and punctuation do not matter.

    >>> playlife.machines.get("turing").slug
    'turing-machine'
    """
    return _public(_catalogue.get(name))


@cache
def _public(machine: _catalogue.Machine) -> Machine:
    return Machine(**vars(machine))
