"""How the Lexicon's articles are related: by what they say, and by what the engine measured."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from playlife.catalogue import lexicon, machines
from playlife.catalogue.lexicon import ENDING, Entry
from playlife.catalogue.lexicon.articles.headwords import cross_references, definitions, headwords, resolved
from playlife.catalogue.lexicon.articles.linking import Linker
from playlife.text import speeds
from playlife.text.slugs import MACHINE


class Related(NamedTuple):
    """Lists of slugs. Those that come from measurement have the smallest patterns first."""

    makes: list[str]
    made_by: list[str]
    same_period: list[str]
    same_speed: list[str]
    see_also: list[str]
    mentioned_by: list[str]


def related(slug: str) -> Related:
    entry = lexicon.get(slug) if headwords()[slug].kind == "entry" else None
    groups = _groups()

    def others(*key: object) -> list[str]:
        return [each for each in groups.get(key, ()) if each != slug]

    return Related(
        makes=[each for each in _products(entry) if each != slug] if entry else [],
        made_by=others("makes", slug),
        same_period=others("period", entry.role, entry.period) if entry and _shows_period(entry) else [],
        same_speed=others("speed", velocity(entry)) if entry else [],
        see_also=[each for each in cross_references(slug) if each != slug],
        mentioned_by=others("mentions", slug),
    )


def english_text(slug: str) -> str:
    """A definition, a summary, or both."""
    kind = headwords()[slug].kind
    if kind == "machine":
        return machines.get(slug.removeprefix(MACHINE)).summary
    definition = [definitions()[slug].text] if slug in definitions() else []
    return " ".join(definition + ([lexicon.get(slug).summary] if kind == "entry" else []))


def plays_its_role(entry: Entry) -> bool:
    """Whether the diagram's figures are the entry's own. The Snark's diagram is a loop of four, so its are not."""
    return entry.role in (entry.kind, "tagalong")


def velocity(entry: Entry) -> tuple[str, str] | None:
    """The speed and heading of a diagram that travels, such as ("c/4", "diagonal")."""
    if entry.displacement and any(entry.displacement) and entry.period and entry.kind not in ENDING:
        return speeds.speed(entry.period, entry.displacement), speeds.heading(entry.displacement)
    return None


def product_slug(name: str) -> str:
    """The slug for a name in an entry's `output`, or "" if that is only a code."""
    return "" if "_" in name else lexicon.get(name).slug


def _products(entry: Entry) -> list[str]:
    return [slug for name in entry.output if (slug := product_slug(name))]


def _shows_period(entry: Entry) -> bool:
    return plays_its_role(entry) and (entry.period or 1) > 1 and not velocity(entry)


@cache
def _groups() -> dict[tuple[object, ...], list[str]]:
    groups = defaultdict[tuple[object, ...], list[str]](list)
    for entry in sorted(lexicon.entries(), key=lambda each: (each.kind in ENDING, each.population)):
        for product in _products(entry):
            groups["makes", product].append(entry.slug)
        if _shows_period(entry):
            groups["period", entry.role, entry.period].append(entry.slug)
        if velocity(entry):
            groups["speed", velocity(entry)].append(entry.slug)
    linker = Linker()
    for slug, headword in headwords().items():
        if headword.kind != "alias":
            linked = [piece.slug for piece in linker.pieces(english_text(slug), slug) if piece.slug]
            for target in dict.fromkeys(map(resolved, linked + cross_references(slug))):
                groups["mentions", target].append(slug)
    return dict(groups)
