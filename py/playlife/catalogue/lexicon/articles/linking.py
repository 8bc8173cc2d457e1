"""Finds the Lexicon's names in a sentence."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from playlife.catalogue.lexicon.articles.headwords import cross_references, headwords, resolved

_TOKEN = re.compile("[A-Za-z0-9]+|.", re.DOTALL)
# Headwords that are everyday words too. One is a link only in an article where the Lexicon links it as well.
_EVERYDAY = frozenset(
    """
    anvil arm average bait bit boss bottle brain bridge burn cap cavity century channel clean clock cluster colour
    compression cover cross crowd crown crystal density diamond dirty dock dried egg elementary engine envelope
    evolution exhaust exposure factory fate father filter finger fire fish fleet fly frozen glasses grammar hammer
    hand hat heat hook house initials inject integral island jam junk keys lake life long long-long loop natural
    on-off orbit pi pixel pull pulse push python quarter receiver relay rock ruler seal seed ship shoulder side
    slow spiral star step support surprise switch table tag tame target technology teeth thumb tie track trigger
    trivial true two-eaters stable universal wave wedge wing
    """.split()  # noqa: SIM905
)


class Piece(NamedTuple):
    """A run of text. It is a link if it has a `slug`, and has a picture if it has an `apgcode`."""

    text: str
    slug: str = ""
    apgcode: str = ""


class Linker:
    """Links the English names, their plurals, and any translated names, which are given by slug."""

    def __init__(self, translated: Mapping[str, str] = {}) -> None:
        self._slugs: dict[str, str] = {}
        self._capitalised = set()
        # Where two share a name, a term or entry wins over an alias, and an alias over a machine.
        rank = {"entry": 0, "term": 0, "alias": 1, "machine": 2}
        words = sorted(headwords().values(), key=lambda each: rank[each.kind])
        names = [(each.name, each.slug) for each in words]
        names += [(translated[each.slug], each.slug) for each in words if each.slug in translated]
        names += [
            (plural, each.slug) for each in words if len(each.name) > 2 for plural in _plurals(each.name)
        ]
        for name, slug in names:
            # A number or a single character would match too often, except for the Chinese for "gun".
            is_distinctive = name == "枪" or (len(name) > 1 and not name.isdigit())
            if is_distinctive and _folded(name) not in self._slugs:
                self._slugs[_folded(name)] = slug
                if name != name.lower():
                    self._capitalised.add(_folded(name))
        self._prefixes = {name[:end] for name in self._slugs for end in range(1, len(name) + 1)}

    def pieces(self, sentence: str, about: str) -> list[Piece]:
        """Split a sentence from the article `about`. Each name is linked once, and never to that article."""
        tokens, cited = _TOKEN.findall(sentence), cross_references(about)
        pieces, linked, start = [], {about}, 0
        while start < len(tokens):
            end, slug = self._longest_name(tokens, start)
            target = slug and resolved(slug)
            if target in linked or (slug in _EVERYDAY and target not in cited):
                target = ""
            linked.add(target)
            pieces.append(Piece("".join(tokens[start:end]), target))
            start = end
        return merged(pieces)

    def _longest_name(self, tokens: list[str], start: int) -> tuple[int, str]:
        """The end and slug of the name that starts here, or else the next token's place and no slug."""
        found, written = (start + 1, ""), ""
        for end in range(start, len(tokens)):
            written += tokens[end]
            name = _folded(written)
            if name not in self._prefixes:
                break
            if name in self._slugs and not (name in self._capitalised and written == written.lower()):
                found = end + 1, self._slugs[name]
        return found


def merged(pieces: Iterable[Piece]) -> list[Piece]:
    """Join neighbouring plain pieces, and drop empty ones."""
    result: list[Piece] = []
    for piece in pieces:
        if result and not any(piece[1:] + result[-1][1:]):
            result[-1] = Piece(result[-1].text + piece.text)
        elif piece.text:
            result.append(piece)
    return result


def _folded(name: str) -> str:
    return name.lower().replace("-", " ").replace("’", "'")


def _plurals(name: str) -> list[str]:
    endings = {"y": "ies", "f": "ves", "is": "es", "o": "oes", "ch": "ches", "sh": "shes", "x": "xes"}
    return [name + "s"] + [name.removesuffix(old) + new for old, new in endings.items() if name.endswith(old)]
