"""An entry's measured facts and its credit, as sentences in English or Chinese."""

import re
from collections.abc import Mapping
from string import Formatter

from playlife.catalogue.lexicon import ENDING, Entry
from playlife.catalogue.lexicon.articles.linking import Piece, merged
from playlife.catalogue.lexicon.articles.related import plays_its_role, product_slug, velocity
from playlife.text.spacing import run_together

Sentence = list[Piece]

_MOST_OBJECTS_LISTED = 4


def plain(sentence: Sentence) -> str:
    return "".join(piece.text for piece in sentence)


class Wording:
    """`translations` are the page's Chinese, by English template. Without them, the wording is English."""

    def __init__(self, translations: Mapping[str, str] = {}) -> None:
        self._translations = translations
        self.chinese = bool(translations)

    def text(self, template: str, **values: Sentence | str | int) -> Sentence:
        """Translate a template and fill it in. The template is a literal, so that the tests can find it."""
        parts = []
        for literal, field, _, _ in Formatter().parse(self._translations.get(template, template)):
            value = values[field] if field else ""
            written = f"{value:,}" if isinstance(value, int) else value
            parts += [[Piece(literal)], [Piece(written)] if isinstance(written, str) else written]
        return self.joined(parts, "")

    def joined(self, parts: list[Sentence], between: str = " ") -> Sentence:
        """Join sentences. In Chinese, there is a space only where a character meets a Latin word or number."""
        whole: Sentence = []
        for part in filter(None, map(merged, parts)):
            if whole and self.chinese:
                last, first = whole.pop(), part[0]
                before, after = last.text.rstrip(" "), first.text.lstrip(" ")
                both = run_together([last.text, first.text])
                whole += [last._replace(text=before), Piece(both[len(before) : len(both) - len(after)])]
                part[0] = first._replace(text=after)
            elif whole:
                whole.append(Piece(between))
            whole = merged(whole + part)
        return whole

    def listed(self, parts: list[Sentence]) -> Sentence:
        comma = Piece("、" if self.chinese else ", ")
        return merged([piece for part in parts for piece in (comma, *part)][1:])

    def named(self, name: str) -> str:
        return self._translations.get(name.lower() + "|name", name)

    def role(self, role: str) -> str:
        label = role[:1].upper() + role[1:]
        return self._translations.get(label, label)

    def figures(self, entry: Entry, role_slug: str) -> list[tuple[Piece, Piece]]:
        """The rows of an entry's table, each a label and a value."""
        rows = [(self.text("Role"), "", Piece(self.role(entry.role), role_slug))]
        if (entry.period or 1) > 1 and plays_its_role(entry) and entry.kind not in ENDING:
            rows.append((self.text("Period"), "period", Piece(f"{entry.period:,}")))
        if moving := velocity(entry):
            rows.append((self.text("Speed"), "speed", Piece(plain(self._speed(*moving)))))
        size = self.text("{width} × {height}", width=entry.width, height=entry.height)
        rows.append((self.text("Cells"), "", Piece(f"{entry.population:,}")))
        rows.append((self.text("Size"), "", Piece(plain(size))))
        return [(Piece(plain(label), slug), value) for label, slug, value in rows]

    def description(self, entry: Entry) -> Sentence:
        return self.joined([self._fate(entry), self._motion(entry), self._output(entry)])

    def found(self, finder: str | None, year: int | None) -> Sentence:
        if finder and year:
            return self.text("Found by {finder} in {year}.", finder=self._people(finder), year=str(year))
        if finder:
            return self.text("Found by {finder}.", finder=self._people(finder))
        return self.text("Found in {year}.", year=str(year)) if year else []

    def built(self, maker: str, year: int) -> Sentence:
        return self.text("Built by {maker} in {year}.", maker=self._people(maker), year=str(year))

    def _people(self, names: str) -> Sentence:
        if names == "the MIT group":
            return self.text("the MIT group")
        if names == "John Conway's group":
            return self.text("John Conway's group")
        return [Piece(re.sub(",? and |, ", "、", names) if self.chinese else names)]

    def _speed(self, speed: str, heading: str) -> Sentence:
        if heading == "orthogonal":
            return self.text("{speed} orthogonal", speed=speed)
        if heading == "diagonal":
            return self.text("{speed} diagonal", speed=speed)
        return self.text("{speed} oblique", speed=speed)

    def _fate(self, entry: Entry) -> Sentence:
        text, generation = self.text, entry.generation or 0
        match entry.kind:
            case "still life":
                return text("Its {count} cells never change.", count=entry.population)
            case "oscillator":
                period = entry.period or 0
                return text("It stays in place and repeats every {period} generations.", period=period)
            case "spaceship":
                return text("It travels across the board and leaves nothing behind.")
            case "gun":
                return text("It stays in place and fires spaceships for ever.")
            case "puffer":
                return text("It travels and leaves a trail of debris.")
            case "rake":
                return text("It travels and sends out spaceships as it goes.")
            case "grows":
                return text("Its population keeps growing.")
            case "dies":
                return text("It vanishes at generation {generation}.", generation=generation)
            case "settles":
                return text("It settles down at generation {generation}.", generation=generation)
        return text("It has not settled within {generation} generations.", generation=generation)

    def _motion(self, entry: Entry) -> Sentence:
        if not (velocity(entry) and entry.displacement and entry.period):
            return []
        text, period, (near, far) = self.text, entry.period, sorted(map(abs, entry.displacement))
        if 0 < near < far:
            return text(
                "In {period} generations it moves {far} cells one way and {near} sideways.",
                period=period,
                far=far,
                near=near,
            )
        if near == 1:
            return text("In {period} generations it moves one cell diagonally.", period=period)
        if near:
            return text("In {period} generations it moves {far} cells diagonally.", period=period, far=far)
        if far == 1:
            return text("In {period} generations it moves one cell straight ahead.", period=period)
        return text("In {period} generations it moves {far} cells straight ahead.", period=period, far=far)

    def _output(self, entry: Entry) -> Sentence:
        output = [self._counted(*each) for each in sorted(entry.output.items(), key=lambda item: -item[1])]
        if not output:
            return []
        if entry.kind != "settles":
            return self.text(
                "Every {period} generations it makes {objects}.",
                period=entry.period or 0,
                objects=self.listed(output),
            )
        objects = self.listed(output[:_MOST_OBJECTS_LISTED])
        if len(output) > _MOST_OBJECTS_LISTED:
            return self.text("It leaves {objects} and more.", objects=objects)
        return self.text("It leaves {objects}.", objects=objects)

    def _counted(self, name: str, count: int) -> Sentence:
        if slug := product_slug(name):
            link = [Piece(self.named(name), slug)]
            if count == 1:
                return self.text("one {name}", name=link)
            return self.text("{count} × {name}", count=count, name=link)
        return [Piece(plain(self._unnamed(name, count)), apgcode=name)]

    def _unnamed(self, apgcode: str, count: int) -> Sentence:
        text, kind, number = self.text, apgcode[:2], int(apgcode[2:].partition("_")[0])
        if kind == "xs":
            if count == 1:
                return text("a still life of {cells} cells", cells=number)
            return text("{count} still lifes of {cells} cells", count=count, cells=number)
        if kind == "xp":
            if count == 1:
                return text("a period-{period} oscillator", period=number)
            return text("{count} period-{period} oscillators", count=count, period=number)
        if count == 1:
            return text("a period-{period} spaceship", period=number)
        return text("{count} period-{period} spaceships", count=count, period=number)
