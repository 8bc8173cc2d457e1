"""A pattern's fate, with its name in the Lexicon."""

from dataclasses import dataclass, replace

from playlife.analysis import Work
from playlife.analysis.fate import LIMIT, fate_of
from playlife.analysis.findings import Fate
from playlife.analysis.names import entry_for, named
from playlife.analysis.shapes import shape_key
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import LIFE

_WIDEST_ENTRY = 1000


@dataclass(frozen=True)
class Identity(Fate):
    name: str | None = None
    slug: str | None = None


def shape_of(cells: Quadtree) -> str | None:
    return (
        shape_key(cells.to_array(cells.bounds))
        if cells.bounds and max(cells.bounds[2:]) <= _WIDEST_ENTRY
        else None
    )


def keys_of(cells: Quadtree, fate: Fate) -> list[str]:
    """What a pattern may be known by, the most exact first."""
    return [key for key in (shape_of(cells), fate.apgcode, fate.rhythm) if key]


def identity_of(pattern: Pattern, limit: int = LIMIT) -> Work[Identity]:
    fate = yield from fate_of(pattern, limit)
    identity = Identity(**vars(fate))
    if pattern.rule.transition != LIFE.transition:
        return identity
    identity = replace(identity, output=named(fate.output))
    entry = next(filter(None, map(entry_for, keys_of(pattern.cells, fate))), None)
    return replace(identity, name=entry.name, slug=entry.slug) if entry else identity
