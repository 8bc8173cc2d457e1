"""The Lexicon's entries, read from catalogue.json and facts.json on first use."""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from playlife.catalogue.lexicon import runs
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

if TYPE_CHECKING:
    from playlife.catalogue.lexicon.labels import Label
    from playlife.snapshot import Snapshot

ENDING = ("settles", "dies")
"""The kinds of diagram that come to an end. The period of one that settles is only that of its debris."""


@dataclass(frozen=True)
class Entry:
    """One diagram. `finder` and `year` are None unless the Lexicon gives them beyond doubt.

    From `kind` to `output`, the facts are what `playlife.identify` says of the diagram.
    """

    slug: str
    name: str
    aliases: tuple[str, ...]
    finder: str | None
    year: int | None
    width: int
    height: int
    population: int
    kind: str
    period: int | None
    displacement: tuple[int, int] | None
    generation: int | None
    output: dict[str, int] = field(hash=False)
    _runs: str = field(repr=False)

    @property
    def role(self) -> str:
        """What the entry is for.

        Its diagram may do something else:
        see `kind`.

        >>> playlife.lexicon.get("Snark").role
        'reflector'
        """
        return self._label.role

    @property
    def summary(self) -> str:
        """A sentence about the entry.

        >>> entry = playlife.lexicon.get("block")
        >>> entry.summary.endswith(".")
        True
        """
        return self._label.summary

    @property
    def _label(self) -> "Label":
        from playlife.catalogue.lexicon.labels import by_slug

        return by_slug()[self.slug]

    @property
    def rle(self) -> str:
        """The diagram as an RLE file's text.

        >>> print(playlife.lexicon.get("block").rle)
        x = 2, y = 2, rule = B3/S23
        2o$2o!
        <BLANKLINE>
        """
        return f"x = {self.width}, y = {self.height}, rule = B3/S23\n{runs.wrapped(self._runs)}\n"

    @property
    def pattern(self) -> "Snapshot":
        # Imported here because they bring NumPy in, and building the site must work without it.
        from playlife.quadtree import Quadtree
        from playlife.snapshot import Snapshot

        return Snapshot(Quadtree.from_cells(live_cells(self)), name=self.name, author=self.finder or "")


def live_cells(entry: Entry) -> list[tuple[int, int]]:
    return list(runs.live_cells(entry._runs))


@cache
def entries() -> tuple[Entry, ...]:
    """Every diagram, in the Lexicon's order."""
    from importlib.resources import files  # Slow to import, and most runs never get here.

    folder = files("playlife.catalogue.lexicon")
    catalogue, by_slug = (
        json.loads((folder / name).read_bytes()) for name in ("catalogue.json", "facts.json")
    )
    return tuple(
        Entry(
            slug=record["slug"],
            name=record["name"],
            aliases=tuple(record.get("aliases", ())),
            finder=record.get("finder"),
            year=record.get("year"),
            width=record["width"],
            height=record["height"],
            population=facts.get("population", 0),
            kind=facts.get("kind", "unknown"),
            period=facts.get("period"),
            displacement=tuple(facts.get("displacement", ())) or None,
            generation=facts.get("generation"),
            output=facts.get("output", {}),
            _runs=record["cells"],
        )
        for record in catalogue["entries"]
        for facts in [by_slug.get(record["slug"], {})]  # An entry has none until it has been surveyed.
    )


def get(name: str) -> Entry:
    """The entry with this slug, name or other name. Case, spaces and punctuation do not matter."""
    entry = _by_key().get(key(name))
    if entry is None:
        raise PatternError("The Lexicon has no pattern named “{name}”.", name=excerpt(name))
    return entry


def has(name: str) -> bool:
    return key(name) in _by_key()


def key(name: str) -> str:
    """The form in which names are compared: lower case, with only letters and digits."""
    return "".join(filter(str.isalnum, name.lower()))


@cache
def _by_key() -> dict[str, Entry]:
    """An entry's own name wins over another's alias. A slug has the same key as its name."""
    by_alias = {key(alias): entry for entry in reversed(entries()) for alias in entry.aliases}
    return by_alias | {key(entry.name): entry for entry in entries()}
