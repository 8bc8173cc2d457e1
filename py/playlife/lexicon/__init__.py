"""The diagrams of the Life Lexicon.

get(name)
    One entry, with .pattern and its facts.
entries()
    All of them.
"""

from functools import cache
from typing import TYPE_CHECKING

from playlife.catalogue import lexicon as _catalogue

if TYPE_CHECKING:
    from playlife.public.pattern import Pattern

__all__ = ["Entry", "entries", "get"]


class Entry(_catalogue.Entry):
    """One diagram, with its facts.

    `finder` and `year` are None where
    the Lexicon leaves doubt. `kind`,
    `period`, `displacement`, `generation`
    and `output` come from `identify`.

    >>> from playlife.lexicon import get
    >>> gun = get("Gosper glider gun")
    >>> gun.kind, gun.period
    ('gun', 30)
    """

    @property
    def pattern(self) -> "Pattern":  # type: ignore[override]
        """The diagram, starting at (0, 0).

        >>> entry = playlife.lexicon.get("glider")
        >>> entry.pattern.after(4).population
        5
        """
        from playlife.public.pattern import Pattern  # Nothing else here needs NumPy.

        return Pattern(super().pattern)


def entries() -> tuple[Entry, ...]:
    """Every diagram, in the Lexicon's order.

    >>> len(playlife.lexicon.entries())
    733
    """
    return tuple(map(_public, _catalogue.entries()))


def get(name: str) -> Entry:
    """The entry with this name or slug.

    Case and punctuation do not matter.

    >>> playlife.lexicon.get("Kok's galaxy").slug
    'koks-galaxy'
    """
    return _public(_catalogue.get(name))


@cache
def _public(entry: _catalogue.Entry) -> Entry:
    return Entry(**vars(entry))
