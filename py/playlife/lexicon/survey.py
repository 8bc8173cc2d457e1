"""Run every entry, to make facts.json, collisions.json and keys.json: `python -m playlife.lexicon.survey`."""

import json
from collections.abc import Mapping
from pathlib import Path

from playlife.analysis.collisions import two_glider_collisions
from playlife.analysis.fate import fate_of
from playlife.analysis.fate_result import Fate
from playlife.analysis.identity import keys_of
from playlife.analysis.names import named
from playlife.catalogue.lexicon import Entry, entries
from playlife.quadtree.slices import finish
from playlife.text.slugs import COLLISION

FACTS = Path(__file__).parents[1] / "catalogue" / "lexicon" / "facts.json"
COLLISIONS = FACTS.with_name("collisions.json")
KEYS = Path(__file__).parents[1] / "analysis" / "names" / "keys.json"


def facts_of(entry: Entry, fate: Fate) -> dict[str, object]:
    facts = {
        "population": entry.pattern.cells.population,
        "kind": fate.kind,
        "period": fate.period,
        "displacement": fate.displacement,
        "generation": fate.generation,
        "output": named(fate.output),
    }
    return {name: value for name, value in facts.items() if value not in (None, {})}


def _write(file: Path, by_slug: Mapping[str, object]) -> None:
    """An entry a line, so that a change is easy to read."""
    lines = (f'"{slug}":{json.dumps(each, separators=(",", ":"))}' for slug, each in by_slug.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    fates = [(entry, finish(fate_of(entry.pattern))) for entry in entries()]
    # The keys come first, because the facts use them to name what an entry makes.
    _write(KEYS, {entry.slug: keys_of(entry.pattern.cells, fate) for entry, fate in fates})
    _write(FACTS, {entry.slug: facts_of(entry, fate) for entry, fate in fates})
    numbered = enumerate(two_glider_collisions(), 1)
    _write(COLLISIONS, {f"{COLLISION}{number}": vars(each) for number, each in numbered})


if __name__ == "__main__":
    main()
