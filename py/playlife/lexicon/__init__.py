"""The Life Lexicon's diagrams and terms.

get(name)
    One entry, with .pattern and its facts.
entries()
    All of them.
term(name), terms()
    What its words mean.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from playlife.catalogue import lexicon as _catalogue
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

if TYPE_CHECKING:
    from playlife.public.pattern import Pattern

__all__ = ["Entry", "Related", "Term", "entries", "get", "term", "terms"]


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

    @property
    def related(self) -> "Related":
        """The entries and terms it leads to.

        >>> gun = playlife.lexicon.get("new gun")
        >>> gun.related.makes[0].name
        'glider'
        """
        return _related(self.slug)


@dataclass(frozen=True)
class Term:
    """A word, and what it means.

    `text` is in English, `zh` in Chinese.
    `example` is "", an entry's slug,
    "machine:SLUG" or "rule:RULE".

    >>> playlife.lexicon.term("speed").example
    'glider'
    """

    slug: str
    name: str
    zh_name: str
    text: str
    zh: str
    example: str

    @property
    def related(self) -> "Related":
        """The entries and terms it leads to.

        >>> rotor = playlife.lexicon.term("rotor")
        >>> stator = playlife.lexicon.term("stator")
        >>> stator in rotor.related.see_also
        True
        """
        return _related(self.slug)


@dataclass(frozen=True)
class Related:
    """What an entry or term leads to.

    The first four are measured. The last
    two come from the articles' links.

    >>> pulsar = playlife.lexicon.get("pulsar")
    >>> pulsar.related.same_period[0].period
    3
    """

    makes: tuple[Entry, ...]
    made_by: tuple[Entry, ...]
    same_period: tuple[Entry, ...]
    same_speed: tuple[Entry, ...]
    see_also: tuple[Entry | Term, ...]
    mentioned_by: tuple[Entry | Term, ...]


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


def terms() -> tuple[Term, ...]:
    """Every word that has a definition.

    >>> playlife.lexicon.terms()[-1].name
    'zone of influence'
    """
    from playlife.catalogue.lexicon.articles.headwords import definitions

    return tuple(map(_term, sorted(definitions())))


def term(name: str) -> Term:
    """The term with this name or slug.

    Case and punctuation do not matter.

    >>> playlife.lexicon.term("c").name
    'speed of light'
    """
    from playlife.catalogue.lexicon.articles.headwords import definitions, find

    if (slug := find(name)) not in definitions():
        raise PatternError("The Lexicon has no term named “{name}”.", name=excerpt(name))
    return _term(slug)


def _term(slug: str) -> Term:
    from playlife.catalogue.lexicon.articles.headwords import definitions

    return Term(slug, **vars(definitions()[slug]))


def _related(slug: str) -> Related:
    from playlife.catalogue.lexicon.articles.headwords import headwords
    from playlife.catalogue.lexicon.articles.related import related

    def articles(slugs: list[str]) -> tuple[Entry | Term, ...]:
        kinds = {each: headwords()[each].kind for each in slugs}
        return tuple(
            get(each) if kind == "entry" else _term(each)
            for each, kind in kinds.items()
            if kind in ("entry", "term")
        )

    found = related(slug)
    return Related(
        makes=tuple(map(get, found.makes)),
        made_by=tuple(map(get, found.made_by)),
        same_period=tuple(map(get, found.same_period)),
        same_speed=tuple(map(get, found.same_speed)),
        see_also=articles(found.see_also),
        mentioned_by=articles(found.mentioned_by),
    )


@cache
def _public(entry: _catalogue.Entry) -> Entry:
    return Entry(**vars(entry))
