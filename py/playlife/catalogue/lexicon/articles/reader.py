"""Each headword's article, worded and linked, in English or Chinese."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from playlife.catalogue import lexicon, machines
from playlife.catalogue.lexicon.articles.headwords import definitions, headwords, resolved
from playlife.catalogue.lexicon.articles.linking import Linker, Piece
from playlife.catalogue.lexicon.articles.related import english_text, plays_its_role, related
from playlife.catalogue.lexicon.articles.wording import Sentence, Wording, plain
from playlife.text.slugs import MACHINE

_TERM_FOR_ROLE = {"growth": "infinite-growth", "synthesis": "glider-synthesis"}


@dataclass(frozen=True)
class Article:
    """All that a card or a page says of one headword. Nothing here is escaped, or has markup."""

    slug: str
    kind: str
    """As in `Headword`."""
    name: str
    label: str
    """Its role, or that it is a term."""
    text: Sentence
    aliases: str = ""
    """A sentence that gives its other names."""
    credit: str = ""
    example: str = ""
    """A term's illustration, as in `Definition`."""
    figures: list[tuple[Piece, Piece]] = field(default_factory=list)
    description: Sentence = field(default_factory=list)
    """What the diagram does when it is run."""
    as_drawn: bool = False
    """Whether `description` needs the heading "As drawn", because the diagram shows the entry in use."""
    related: list[tuple[str, list[Piece]]] = field(default_factory=list)
    """Headings, each with all its links. A list can have hundreds."""


class Reader:
    """Gives articles in English, or in Chinese if given the page's `translations` and the entries' `summaries`."""

    def __init__(self, translations: Mapping[str, str] = {}, summaries: Mapping[str, str] = {}) -> None:
        self.wording = Wording(translations)
        self._summaries = summaries
        self._linker = Linker({slug: self.name(slug) for slug in headwords()} if translations else {})
        self._aliases: dict[str, list[str]] = {}
        for headword in headwords().values():
            if len(headword.targets) == 1:
                self._aliases.setdefault(headword.targets[0], []).append(headword.name)

    def name(self, slug: str) -> str:
        headword = headwords()[slug]
        if self.wording.chinese and slug in definitions():
            return definitions()[slug].zh_name or headword.name
        return headword.name if headword.kind == "alias" else self.wording.named(headword.name)

    def link(self, slug: str) -> Piece:
        return Piece(self.name(slug), slug)

    def definition(self, slug: str) -> Sentence:
        """A word's definition alone, without what its diagram shows."""
        found = definitions()[slug]
        return self._linker.pieces(found.zh if self.wording.chinese else found.text, slug)

    def article(self, slug: str) -> Article:
        headword, words = headwords()[slug], self.wording
        if headword.kind == "alias":
            meanings = words.listed([[self.link(each)] for each in headword.targets])
            label, text = words.text("Other name"), words.text("See {names}.", names=meanings)
            return Article(slug, "alias", headword.name, plain(label), text)
        text = self._linker.pieces(self._chinese_text(slug) if words.chinese else english_text(slug), slug)
        article = Article(
            slug,
            headword.kind,
            self.name(slug),
            plain(words.text("Term")),
            text,
            aliases=self._other_names(slug),
            related=self._related(slug, text),
        )
        if headword.kind == "term":
            credit = words.text("Defined in our own words, from the Life Lexicon’s facts.")
            return replace(article, credit=plain(credit), example=definitions()[slug].example)
        if headword.kind == "machine":
            machine = machines.get(slug.removeprefix(MACHINE))
            credit = words.built(machine.maker, machine.year)
            return replace(article, label=words.role("famous machine"), credit=plain(credit))
        entry = lexicon.get(slug)
        term = _TERM_FOR_ROLE.get(entry.role, entry.role.lower().replace(" ", "-"))
        return replace(
            article,
            label=words.role(entry.role),
            credit=plain(words.found(entry.finder, entry.year)),
            figures=words.figures(entry, resolved(term) if term in headwords() and term != slug else ""),
            description=words.description(entry),
            as_drawn=not plays_its_role(entry),
        )

    def _chinese_text(self, slug: str) -> str:
        if slug.startswith(MACHINE):
            return plain(self.wording.text(english_text(slug)))
        return (definitions()[slug].zh if slug in definitions() else "") + self._summaries.get(slug, "")

    def _other_names(self, slug: str) -> str:
        headword = headwords()[slug]
        names = [] if self.name(slug) == headword.name else [headword.name]
        names += lexicon.get(slug).aliases if headword.kind == "entry" else self._aliases.get(slug, [])
        listed = self.wording.listed([[Piece(name)] for name in names])
        return plain(self.wording.text("Also called {names}.", names=listed)) if names else ""

    def _related(self, slug: str, text: Sentence) -> list[tuple[str, list[Piece]]]:
        found, words, linked = related(slug), self.wording, {piece.slug for piece in text}
        groups = [
            (words.text("It makes or leaves"), found.makes),
            (words.text("Made or left by"), found.made_by),
            (words.text("Same period"), found.same_period),
            (words.text("Same speed"), found.same_speed),
            (words.text("See also"), [each for each in found.see_also if each not in linked]),
            (words.text("Mentioned by"), found.mentioned_by),
        ]
        return [(plain(heading), list(map(self.link, slugs))) for heading, slugs in groups if slugs]
