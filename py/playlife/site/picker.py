"""Write what the page reads of the Lexicon: the classics, the index, the entries in parts, and thumbnails."""

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from playlife import speeds, svg_paths
from playlife.lexicon.catalogue import Entry, entries, get, live_cells
from playlife.lexicon.pace import speed_for
from playlife.messages.lexicon import PARTS, THUMBNAIL, entry_key, part_of
from playlife.page.lexicon.search import search_terms

_CLASSICS = {
    "guns": "gosper-glider-gun simkin-glider-gun spacefiller",
    "spaceships": "glider lwss copperhead loafer weekender sir-robin",
    "oscillators": "blinker toad beacon pulsar pentadecathlon koks-galaxy",
    "methuselahs": "r-pentomino acorn diehard",
    "still-lifes": "block beehive loaf",
}
_KIND_LABELS = {"grows": "Keeps growing", "settles": "Settles down", "dies": "Dies out"}
_METHUSELAH_GENERATIONS, _METHUSELAH_CELLS = 100, 20
_OBJECTS_NAMED = 4
_ROOMY = 76
_LARGEST_CELL = 12
_SMALLEST_CELL_WITH_GAP = 4


def write(site_dir: Path, translations: Mapping[str, str] = {}) -> None:
    """Search also finds the names and kinds in `translations`."""
    folder = site_dir / "lexicon"
    (folder / "parts").mkdir(parents=True, exist_ok=True)
    listings = {entry.slug: _listing(entry) for entry in entries()}
    groups = [(group, slugs.split()) for group, slugs in _CLASSICS.items()]
    playable = {entry.slug: listings[entry.slug] | _to_play(entry) for entry in entries()}
    classics = [playable[slug] for _, slugs in groups for slug in slugs]
    parts = {
        f"parts/{part}": {
            "entries": [each for each in playable.values() if part in map(part_of, each["keys"])]
        }
        for part in range(PARTS)
    }
    for name, content in {
        **parts,
        "classics": {"count": len(listings), "groups": groups, "entries": classics},
        "index": {"entries": [_searchable(listing, translations) for listing in listings.values()]},
    }.items():
        encoded = json.dumps(content, separators=(",", ":"))
        (folder / f"{name}.json").write_text(encoded, encoding="ascii")
    (folder / "thumbnails.svg").write_text(_sheet(entries()), encoding="ascii")
    # A first visit needs no more than these.
    (folder / "classics.svg").write_text(_sheet(get(each["slug"]) for each in classics), encoding="ascii")
    (folder / "NOTICE.txt").write_bytes(files("playlife.lexicon").joinpath("NOTICE.md").read_bytes())


def _to_play(entry: Entry) -> dict[str, Any]:
    """What the starter needs. `keys` are those of the names that open the entry."""
    names = [name for name in (entry.name, *entry.aliases) if get(name) is entry]
    cells = "".join(entry.rle.splitlines()[1:])
    return {
        "keys": sorted(set(map(entry_key, [entry.slug, *names]))),
        "cells": cells,
        "pace": speed_for(entry),
    }


def _searchable(listing: dict[str, Any], translations: Mapping[str, str]) -> dict[str, Any]:
    name = translations.get(listing["name"].lower() + "|name")
    kind = translations.get(_KIND_LABELS.get(listing["kind"], listing["kind"].capitalize()), "")
    return listing | search_terms(listing, [name] if name else [], kind)


def _listing(entry: Entry) -> dict[str, Any]:
    """An entry's facts, without those that it lacks. `fate` is the catalogue's kind, and `kind` the picker's."""
    ends = entry.kind in ("settles", "dies")
    long_lived = ends and (entry.generation or 0) >= _METHUSELAH_GENERATIONS
    output = sorted(dict(entry.output or {}).items(), key=lambda item: -item[1])
    listing: dict[str, Any] = {
        "slug": entry.slug,
        "name": entry.name,
        "aliases": list(entry.aliases),
        "finder": entry.finder,
        "year": entry.year,
        "fate": entry.kind,
        "kind": "methuselah" if long_lived and entry.population <= _METHUSELAH_CELLS else entry.kind,
        "period": None if ends else entry.period,  # That of the debris is not the entry's.
        "generation": entry.generation,
        "population": entry.population,
        "width": entry.width,
        "height": entry.height,
        "output": output[:_OBJECTS_NAMED] if ends else output,
        "more": ends and len(output) > _OBJECTS_NAMED,
    }
    shift = entry.displacement or (0, 0)
    if any(shift) and entry.period and not ends:
        listing["shift"] = sorted(map(abs, shift), reverse=True)
        listing["heading"], listing["speed"] = speeds.heading(shift), speeds.speed(entry.period, shift)
    return {fact: value for fact, value in listing.items() if value}


def _sheet(shown: Iterable[Entry]) -> str:
    """A path for each entry, for `<use href="thumbnails.svg#slug">`, which gives it its colour."""
    paths = "\n".join(map(_thumbnail, shown))
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{paths}\n</defs></svg>\n'


def _thumbnail(entry: Entry) -> str:
    """A stroke for each run of cells. Cells cover whole pixels, and dashes part them where there is room."""
    side = max(entry.width, entry.height)
    size = min(_LARGEST_CELL, _ROOMY // side)
    if size < 2:  # Large diagrams need the pixels more than the margin.
        size = THUMBNAIL // side
    gap = 1 if size >= _SMALLEST_CELL_WITH_GAP else 0
    left = (THUMBNAIL - entry.width * size + gap) // 2
    top = (THUMBNAIL - entry.height * size + gap) // 2
    dashes = f' stroke-dasharray="{size - gap} {gap}"' if gap else ""

    rows = [bytearray(entry.width) for _ in range(entry.height)]
    for x, y in live_cells(entry):
        rows[y][x] = 1
    path = svg_paths.stroked(rows, left, top + (size - gap) / 2, size)
    return f'<path id="{entry.slug}" stroke-width="{size - gap}"{dashes} d="{path}"/>'
