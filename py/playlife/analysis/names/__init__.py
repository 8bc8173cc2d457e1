"""Finds the Lexicon entry that a key from `shapes.py` belongs to.

This is a package so that the page downloads `keys.json` with it, and not at start-up.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

from playlife.analysis.history_rules import plain_rule
from playlife.analysis.separate import stepped
from playlife.catalogue.lexicon import Entry, entries
from playlife.rules import LIFE, ParsedRule
from playlife.rules.totalistic import CONWAY

_ILLUSTRATIONS = {"colour-of-a-glider"}  # These entries show an object that belongs to another entry.


@cache
def _by_key() -> dict[str, Entry]:
    keys = json.loads(files("playlife.analysis.names").joinpath("keys.json").read_bytes())
    # If entries share a key, prefer one whose name has no "(…)" after it, and then the first.
    ranked = sorted(entries(), key=lambda entry: entry.name.endswith(")") or entry.slug in _ILLUSTRATIONS)
    return {key: entry for entry in reversed(ranked) for key in keys.get(entry.slug, ())}


def entry_for(key: str | None) -> Entry | None:
    return _by_key().get(key or "")


def name_of_code(apgcode: str, rule: ParsedRule = LIFE) -> str | None:
    """Return the Lexicon's name for an apgcode, if the object behaves in this rule as it does in Life."""
    entry, transition = entry_for(apgcode), plain_rule(rule).transition.two_state
    if not (entry and transition):
        return None
    return entry.name if transition == LIFE.transition or _works_in(apgcode, transition.table) else None


@lru_cache(maxsize=1024)
def _works_in(apgcode: str, table: int) -> bool:
    entry = _by_key()[apgcode]
    cells = {(x, y) for x, y, _ in entry.pattern.cells.cells().tolist()}
    for _ in range(entry.period or 1):
        cells, in_rule = stepped(cells, CONWAY.table), stepped(cells, table)
        if cells != in_rule:
            return False
    return True


def named(counts: Mapping[str, int], rule: ParsedRule = LIFE) -> dict[str, int]:
    """Counts by apgcode, with the Lexicon's name in place of each code that has one."""
    return {name_of_code(code, rule) or code: count for code, count in counts.items()}
