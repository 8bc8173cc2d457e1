"""Every name that can be looked up: entries, terms, other names and the famous machines."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from playlife.catalogue import lexicon, machines
from playlife.text.slugs import MACHINE


@dataclass(frozen=True)
class Headword:
    """A name and its slug. A machine's slug starts with `MACHINE`, and an alias has the slugs that it stands for."""

    slug: str
    name: str
    kind: Literal["entry", "term", "alias", "machine"]
    targets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Definition:
    """What a word means. `example` is "", an entry's slug, "machine:SLUG" or "rule:RULE"."""

    name: str
    zh_name: str
    text: str
    zh: str
    example: str


@cache
def definitions() -> dict[str, Definition]:
    """Each term's definition, by slug. A few entries, such as "eater", name a whole class and have one too."""
    records = _read("own_definitions.json")
    for file in sorted(files("playlife.catalogue.lexicon.terms").iterdir(), key=str):
        if file.name.endswith(".json"):
            records |= json.loads(file.read_bytes())
    return {slug: Definition(**record) for slug, record in records.items()}


@cache
def headwords() -> dict[str, Headword]:
    """Every headword by its slug, in the order of the slugs, and then the machines."""
    found = {slug: Headword(slug, each.name, "term") for slug, each in definitions().items()}
    found |= {entry.slug: Headword(entry.slug, entry.name, "entry") for entry in lexicon.entries()}
    aliases = {slug: record for slug, record in _references().items() if "is" in record and slug not in found}
    for slug, record in aliases.items():
        meant = [each for target in record["is"] for each in aliases.get(target, {"is": [target]})["is"]]
        if targets := tuple(each for each in dict.fromkeys(meant) if each in found and each not in aliases):
            found[slug] = Headword(slug, record["name"], "alias", targets)
    built = [Headword(MACHINE + each.slug, each.name, "machine") for each in machines.entries()]
    return dict(sorted(found.items())) | {each.slug: each for each in built}


def resolved(slug: str) -> str:
    """Where a link to this slug leads: past an alias, unless that has several meanings."""
    targets = headwords()[slug].targets
    return targets[0] if len(targets) == 1 else slug


def find(name: str) -> str:
    """Where a name or slug leads, or "" if it is no headword. Case, spaces and punctuation do not matter."""
    wanted = lexicon.key(name)
    return next((resolved(slug) for slug in headwords() if lexicon.key(slug) == wanted), "")


def cross_references(slug: str) -> list[str]:
    """The slugs that the Lexicon's own article links to."""
    cited = _references().get(slug, {}).get("see", ())
    return list(dict.fromkeys(resolved(each) for each in cited if each in headwords()))


@cache
def _references() -> dict[str, Any]:
    return _read("references.json")


def _read(name: str) -> dict[str, Any]:
    return dict(json.loads(files("playlife.catalogue.lexicon.articles").joinpath(name).read_bytes()))
