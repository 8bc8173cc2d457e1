"""The Lexicon's articles as the app's cards, in small files that load when a card opens."""

from collections.abc import Mapping
from typing import Any

from playlife.app.messages.lexicon import RULE_EXAMPLE, card_part
from playlife.app.site import collisions
from playlife.catalogue.lexicon.articles.headwords import definitions, headwords
from playlife.catalogue.lexicon.articles.linking import Piece
from playlife.catalogue.lexicon.articles.pictures import picture_of
from playlife.catalogue.lexicon.articles.reader import Reader

GLOSSARY = """
    agar apgcode ash bounding-box catalyst cell census conduit eater fuse garden-of-eden generation glider-synthesis
    gun hassler methuselah neighbour oscillator period phase polyomino population predecessor puffer rake reflector
    rle rotor rule shuttle soup spacefiller spaceship spark speed stator still-life tagalong torus wick
    """.split()  # noqa: SIM905
_MOST_LINKS = 30  # In one list. Hundreds of articles mention the glider.


def files(translations: Mapping[str, str], summaries: Mapping[str, str]) -> dict[str, Any]:
    """Each file's content, by its path in the site's lexicon/ folder."""
    written: dict[str, Any] = {}
    for language, reader in (("en", Reader()), ("zh-CN", Reader(translations, summaries))):
        for slug, headword in headwords().items():
            if len(headword.targets) != 1:  # A link to any other alias leads straight to its meaning.
                written.setdefault(f"cards/{language}/{card_part(slug)}", {})[slug] = _card(reader, slug)
        written[f"cards/{language}/glossary"] = [
            [slug, _heading(reader, slug), list(map(_piece, reader.definition(slug)))]
            for slug in GLOSSARY
            if slug in definitions()
        ]
    return written


def _card(reader: Reader, slug: str) -> dict[str, Any]:
    article = reader.article(slug)
    example = slug if article.kind in ("entry", "machine") else article.example
    is_rule = example.startswith(RULE_EXAMPLE)
    card = {
        "name": article.name,
        "kind": article.label,
        "note": list(map(_piece, article.text)),
        "example": example
        and [example, example.removeprefix(RULE_EXAMPLE) if is_rule else reader.name(example)],
        "collision": collisions.quickest_for(slug),
        "figures": [list(map(_piece, row)) for row in article.figures],
        "as_drawn": article.as_drawn,
        "description": list(map(_piece, article.description)),
        "aliases": article.aliases,
        "credit": article.credit,
        "related": [
            [heading, list(map(_piece, links[:_MOST_LINKS])), len(links[_MOST_LINKS:])]
            for heading, links in article.related
        ],
    }
    return {name: value for name, value in card.items() if value}


def _piece(piece: Piece) -> object:
    if piece.apgcode:
        return [piece.text, *picture_of(piece.apgcode)]
    return [piece.text, piece.slug] if piece.slug else piece.text


def _heading(reader: Reader, slug: str) -> str:
    name = reader.name(slug)
    return name if reader.wording.chinese else name[:1].upper() + name[1:]
