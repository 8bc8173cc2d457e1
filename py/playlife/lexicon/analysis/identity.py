"""A pattern's fate, with its name in the Lexicon."""

from dataclasses import dataclass

from playlife.lexicon.analysis import Work
from playlife.lexicon.analysis.fate import LIMIT, Fate, fate_of
from playlife.lexicon.analysis.names import entry_for
from playlife.lexicon.analysis.shapes import shape_key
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


def identity_of(pattern: Pattern, limit: int = LIMIT) -> Work[Identity]:
    fate = yield from fate_of(pattern, limit)
    keys = (
        (shape_of(pattern.cells), fate.apgcode, fate.rhythm)
        if pattern.rule.transition == LIFE.transition
        else ()
    )
    entry = next(filter(None, map(entry_for, keys)), None)
    return Identity(**vars(fate), name=entry.name if entry else None, slug=entry.slug if entry else None)
