"""Write the site's lexicon/ folder: the pattern picker's listings, search index, cards and thumbnails."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from playlife.app.entry_speed import speed_for
from playlife.app.messages.lexicon import MACHINE_ROLE, PARTS, THUMBNAIL, entry_key, part_of
from playlife.app.page.lexicon.search import search_terms
from playlife.app.site import cards, collisions, machine_cards
from playlife.catalogue import machines
from playlife.catalogue.lexicon import ENDING, Entry, entries, get, live_cells
from playlife.catalogue.lexicon.articles.related import velocity
from playlife.catalogue.lexicon.collisions import by_slug as collisions_by_slug
from playlife.catalogue.lexicon.collisions import diagram
from playlife.text import svg_paths

_CLASSICS = {
    "guns": "gosper-glider-gun simkin-glider-gun",
    "spaceships": "glider lwss copperhead loafer weekender sir-robin",
    "oscillators": "blinker toad beacon pulsar pentadecathlon koks-galaxy",
    "methuselahs": "acorn r-pentomino diehard",
    "still-lifes": "block beehive loaf",
}
_BEST_OF_ROLES = (
    "spacefiller snark fx77 eater1 syringe baker zebra-stripes glider-synthesis v-spark boat-bit space-rake "
    "puffer-train"
)
_KIND_LABELS = {"grows": "Keeps growing", "settles": "Settles down", "dies": "Dies out"}
_APGCODE = re.compile(r"x[spq]\d+_\w+")
_INNER_SIDE = 76  # A thumbnail's width without its margin, in pixels.
_LARGEST_CELL = 12
_SMALLEST_CELL_WITH_GAP = 4


def write(site_dir: Path, translations: Mapping[str, str] = {}, summaries: Mapping[str, str] = {}) -> None:
    """`translations` lets search find Chinese names, kinds and roles. `summaries` are in Chinese, by slug."""
    folder = site_dir / "lexicon"
    listings = {entry.slug: _listing(entry) for entry in entries()}
    groups = [(group, slugs.split()) for group, slugs in _CLASSICS.items()]
    playable = {entry.slug: listings[entry.slug] | _playing_data(entry) for entry in entries()}
    classics = [playable[slug] for _, slugs in groups for slug in slugs]
    parts = {
        f"parts/{part}": {
            "entries": [each for each in playable.values() if part in map(part_of, each["keys"])]
        }
        for part in range(PARTS)
    }
    first_page = {
        "count": len(listings),
        "groups": groups,
        "entries": classics,
        "machines": machine_cards.listings(),
    }
    for name, content in {
        **parts,
        **cards.files(translations, summaries),
        "classics": first_page,
        "collisions": {"groups": collisions.groups()},
        "index": _index(listings.values(), translations),
    }.items():
        file = folder / f"{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(content, separators=(",", ":"), ensure_ascii=False), encoding="utf-8")
    (folder / "shelf.png").write_bytes(machine_cards.pictures())
    (folder / "thumbnails.svg").write_text(_thumbnail_sheet(entries()), encoding="ascii")
    (folder / "collisions.svg").write_text(
        _thumbnail_sheet(map(diagram, collisions_by_slug())), encoding="ascii"
    )
    # A small sheet of thumbnails for the first screen, which shows only the classics.
    (folder / "classics.svg").write_text(
        _thumbnail_sheet(get(each["slug"]) for each in classics), encoding="ascii"
    )
    notice = files("playlife.catalogue.lexicon") / "NOTICE.md"
    (folder / "NOTICE.txt").write_bytes(notice.read_bytes())


def _playing_data(entry: Entry) -> dict[str, Any]:
    """What the page needs to play an entry before the engine loads. `keys` are for looking it up by name."""
    names = [name for name in (entry.name, *entry.aliases) if get(name) is entry]
    cells = "".join(entry.rle.splitlines()[1:])
    return {
        "keys": sorted(set(map(entry_key, [entry.slug, *names]))),
        "cells": cells,
        "pace": speed_for(entry).index,
    }


def _index(listings: Iterable[dict[str, Any]], translations: Mapping[str, str]) -> dict[str, Any]:
    """The data for the page's `Search` class."""
    keys = json.loads(files("playlife").joinpath("analysis", "names", "keys.json").read_bytes())
    searchable = []
    for listing in listings:
        apgcode = next(filter(_APGCODE.fullmatch, keys[listing["slug"]]), None)
        searchable.append(_searchable(listing, (), translations) | ({"apgcode": apgcode} if apgcode else {}))
    for listing, machine in zip(machine_cards.listings(), machines.entries(), strict=True):
        searchable.append(_searchable(listing, machine.aliases, translations))
    favourites = " ".join([*_CLASSICS.values(), _BEST_OF_ROLES]).split()
    return {
        "entries": searchable,
        "favourites": favourites + [listing["slug"] for listing in machine_cards.listings()],
        "dictionary": _dictionary(translations),
    }


def _searchable(
    listing: dict[str, Any], keywords: Sequence[str], translations: Mapping[str, str]
) -> dict[str, Any]:
    """Add search terms to a listing. `keywords` are searched like aliases, but are not shown."""
    name = translations.get(listing["name"].lower() + "|name")
    translated = [_label(listing["role"]), _label(listing.get("kind", ""))]
    translated += [keyword.lower() + "|alias" for keyword in keywords]
    other_words = " ".join(translations.get(each, "") for each in translated)
    return listing | search_terms(listing, [*keywords, name] if name else [*keywords], other_words)


def _dictionary(translations: Mapping[str, str]) -> list[tuple[str, str]]:
    """The English for each translated name and role, the longest translation first."""
    keys = [alias.lower() + "|alias" for machine in machines.entries() for alias in machine.aliases]
    keys += [each.name.lower() + "|name" for each in machines.entries()]
    keys += [entry.name.lower() + "|name" for entry in entries()]
    keys += [_label(role) for role in (MACHINE_ROLE, *(entry.role for entry in entries()))]
    english = {
        translations[key].lower(): key.partition("|")[0].lower() for key in keys if key in translations
    }
    return sorted(english.items(), key=lambda pair: -len(pair[0]))


def _label(kind_or_role: str) -> str:
    """The page's English label for a kind or role, which is also its key in the translations."""
    return _KIND_LABELS.get(kind_or_role, kind_or_role[:1].upper() + kind_or_role[1:])


def _listing(entry: Entry) -> dict[str, Any]:
    """An entry's facts, with empty ones left out."""
    listing: dict[str, Any] = {
        "slug": entry.slug,
        "name": entry.name,
        "aliases": list(entry.aliases),
        "finder": entry.finder,
        "year": entry.year,
        "kind": "methuselah" if entry.role == "methuselah" else entry.kind,
        "role": entry.role,
        "period": None if entry.kind in ENDING else entry.period,
        "generation": entry.generation,
        "population": entry.population,
        "width": entry.width,
        "height": entry.height,
    }
    if entry.displacement and (moving := velocity(entry)):
        listing["shift"] = sorted(map(abs, entry.displacement), reverse=True)
        listing["speed"], listing["heading"] = moving
    return {fact: value for fact, value in listing.items() if value}


def _thumbnail_sheet(shown: Iterable[Entry]) -> str:
    """An SVG with a path for each entry. The page shows and colours one with `<use href="...#slug">`."""
    paths = "\n".join(map(_thumbnail, shown))
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{paths}\n</defs></svg>\n'


def _thumbnail(entry: Entry) -> str:
    """An SVG path with a line for each run of cells. If the cells are large enough, dashes separate them."""
    side = max(entry.width, entry.height)
    size = min(_LARGEST_CELL, _INNER_SIDE // side)
    if size < 2:  # A large pattern gets no margin, so that its cells can be larger.
        size = THUMBNAIL // side
    gap = 1 if size >= _SMALLEST_CELL_WITH_GAP else 0
    left = (THUMBNAIL - entry.width * size + gap) // 2
    top = (THUMBNAIL - entry.height * size + gap) // 2
    dashes = f' stroke-dasharray="{size - gap} {gap}"' if gap else ""
    rows = svg_paths.rows_of(live_cells(entry), entry.width, entry.height)
    path = svg_paths.stroked(rows, left, top + (size - gap) / 2, size)
    return f'<path id="{entry.slug}" stroke-width="{size - gap}"{dashes} d="{path}"/>'
