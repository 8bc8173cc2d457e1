"""The collisions of two gliders, as `lexicon/survey.py` found them."""

import json
from dataclasses import dataclass
from functools import cache

from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import Entry, runs
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt
from playlife.text.slugs import COLLISION


@dataclass(frozen=True)
class Collision:
    cells: str
    head_on: bool
    generation: int
    """When it has settled, or died."""
    output: dict[str, int]
    product: str | None
    """The slug of the entry that it builds."""


@cache
def by_slug() -> dict[str, Collision]:
    from importlib.resources import files

    records = json.loads(files("playlife.catalogue.lexicon").joinpath("collisions.json").read_bytes())
    return {slug: Collision(**record) for slug, record in records.items()}


def diagram(slug: str) -> Entry:
    """A collision in the form of an entry, for whatever shows entries. Any other slug gives its entry."""
    if not slug.startswith(COLLISION):
        return lexicon.get(slug)
    if slug not in by_slug():
        raise PatternError("The Lexicon has no pattern named “{name}”.", name=excerpt(slug))
    collision = by_slug()[slug]
    xs, ys = zip(*runs.live_cells(collision.cells), strict=True)
    return Entry(
        slug=slug,
        name="",
        aliases=(),
        finder=None,
        year=None,
        width=max(xs) + 1,
        height=max(ys) + 1,
        population=len(xs),
        kind="settles" if collision.output else "dies",
        period=None,
        displacement=None,
        generation=collision.generation,
        output=collision.output,
        _runs=collision.cells,
    )
