"""The famous machines, read from catalogue.json on first use. Only a machine's `pattern` needs NumPy.

Each machine's files are in a folder named by its slug, which the worker fetches when that machine is opened.
"""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from playlife.catalogue.lexicon import key
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

if TYPE_CHECKING:
    from playlife.snapshot import Snapshot

CELLS, TOUR = "cells.gz", "tour.txt"
"""The files in each machine's folder."""


@dataclass(frozen=True)
class Machine:
    """One famous machine. Its translation keys are "NAME|name" and "ALIAS|alias", in lower case."""

    slug: str
    name: str
    maker: str
    year: int
    aliases: tuple[str, ...]
    """What else people call it, or look for it by. Machines may share one."""
    summary: str
    picture: list[str] = field(repr=False, compare=False)
    """Rows of digits, from 0 where nothing lives to 9 where cells are thickest."""

    @property
    def tour(self) -> str:
        """The script that presents the machine.

        >>> m = playlife.machines.get("ticker")
        >>> "[[" in m.tour
        True
        """
        return self._file(TOUR).decode()

    @property
    def pattern(self) -> "Snapshot":
        """The cells, with the corner of their bounds at the origin, and the tour as comments."""
        from playlife import formats
        from playlife.snapshot import Snapshot

        cells = formats.read(self._file(CELLS)).cells
        return Snapshot(cells, name=self.name, author=self.maker, comments=tuple(self.tour.splitlines()))

    def _file(self, name: str) -> bytes:
        # `files` imports the folder as a namespace package, and in the worker that import fetches it.
        return (files(f"{__name__}.{self.slug}") / name).read_bytes()


@cache
def entries() -> tuple[Machine, ...]:
    """Every machine, the best known first."""
    folder = files("playlife.catalogue.machines")
    records = json.loads((folder / "catalogue.json").read_bytes())
    pictures = json.loads((folder / "pictures.json").read_bytes())
    return tuple(
        Machine(**record | {"aliases": tuple(record["aliases"]), "picture": pictures[record["slug"]]})
        for record in records
    )


def get(name: str) -> Machine:
    """The machine with this slug or name, or else the first with this alias. Case and punctuation do not matter."""
    wanted = key(name)
    named = [machine for machine in entries() if key(machine.name) == wanted]
    named += [machine for machine in entries() if wanted in map(key, machine.aliases)]
    if not named:
        raise PatternError("There is no famous machine named “{name}”.", name=excerpt(name))
    return named[0]
