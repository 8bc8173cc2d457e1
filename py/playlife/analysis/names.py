"""Finds the Lexicon entry that a key from `shapes.py` belongs to."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from playlife.lexicon.catalogue import Entry, entries

_ILLUSTRATIONS = {"colour-of-a-glider"}  # Their diagram is another entry's object.


@cache
def _by_key() -> dict[str, Entry]:
    keys = json.loads(files("playlife.analysis").joinpath("keys.json").read_bytes())
    # Where entries share a key, one that has a name to itself wins, and then the first.
    ranked = sorted(entries(), key=lambda entry: entry.name.endswith(")") or entry.slug in _ILLUSTRATIONS)
    return {key: entry for entry in reversed(ranked) for key in keys.get(entry.slug, ())}


def entry_for(key: str | None) -> Entry | None:
    return _by_key().get(key or "")


def name_of_code(apgcode: str) -> str | None:
    entry = entry_for(apgcode)
    return entry.name if entry else None


def named(counts: Mapping[str, int]) -> dict[str, int]:
    """Counts by apgcode, with the Lexicon's name in place of each code that has one."""
    return {name_of_code(code) or code: count for code, count in counts.items()}
