"""Make catalogue.json and references.json from Golly's Life Lexicon: `python -m playlife.lexicon.make [DIR]`."""

import argparse
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playlife.catalogue.lexicon import runs
from playlife.lexicon.credits import credit

GOLLY_LEXICON = Path("/usr/share/golly/Help/Lexicon")
CATALOGUE = Path(__file__).parents[1] / "catalogue" / "lexicon" / "catalogue.json"
REFERENCES = CATALOGUE.parent / "articles" / "references.json"
SOURCE = (
    "Life Lexicon, release 29, by Stephen Silver, Dave Greene and David Bell. CC BY-SA 3.0; see NOTICE.md."
)

_FORMAT_SAMPLES = {"macrocell", "rle"}
_NAMES_GIVEN_IN_PASSING = {"eater5": ["tub-with-tail eater"]}
_DIAGRAM = re.compile(r'<a href="lexpatt:">(.*?)</a>', re.DOTALL)
_LINK = r'<a href="[^"#]*#([^"]+)">[^<]*</a>'
_CROSS_REFERENCE = re.compile(rf"\s*(?:\([^)]*\)\s*)?=\s*{_LINK}(?:\s+or\s+{_LINK})?")
_POINTER = re.compile(r"\s*(?:\([^)]*\)\s*)?(?:=|See)\s")


class Article(NamedTuple):
    anchor: str
    name: str
    body: str


def catalogue_text(directory: Path) -> str:
    """The catalogue, with an entry a line so that a change is easy to read."""
    articles = list(_articles(directory))
    aliases = _aliases(articles)
    lines = ",\n".join(
        json.dumps(record, ensure_ascii=False)
        for article in articles
        if article.name not in _FORMAT_SAMPLES
        for record in _records(article, aliases.get(article.anchor, []))
    )
    return f'{{"source": {json.dumps(SOURCE)}, "entries": [\n{lines}\n]}}\n'


def references_text(directory: Path) -> str:
    """For each headword, the slugs that it links to (`see`), or that it is only another name for (`is`)."""
    articles = list(_articles(directory))
    slugs = {article.anchor: _slug(article.name) for article in articles}

    def linked(markup: str) -> list[str]:
        return list(dict.fromkeys(slugs[anchor] for anchor in re.findall(_LINK, markup) if anchor in slugs))

    lines = []
    for article in articles:
        record: dict[str, object] = {"see": linked(article.body)}
        if _POINTER.match(article.body):
            first_sentence = re.split(r"</a>\s*(?:\.\s+[A-Z]|\()", article.body)[0] + "</a>"
            record |= {"name": article.name, "is": linked(first_sentence)}
        lines.append(f'"{slugs[article.anchor]}":{json.dumps(record, separators=(",", ":"))}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))


def _articles(directory: Path) -> Iterator[Article]:
    for page in sorted(directory.glob("lex_?.htm")):
        for text in page.read_text(encoding="ascii").split("<p><a name=")[1:]:
            anchor, _, rest = text.partition(">:</a><b>")
            name, _, body = rest.partition("</b>")
            yield Article(anchor, _plain(name), body)


def _aliases(articles: list[Article]) -> dict[str, list[str]]:
    """The other names of each anchor, from the articles that only say "= other name"."""
    aliases = {anchor: list(names) for anchor, names in _NAMES_GIVEN_IN_PASSING.items()}
    for article in articles:
        if reference := _CROSS_REFERENCE.match(article.body):
            for target in filter(None, reference.groups()):
                aliases.setdefault(target, []).append(article.name)
    return aliases


def _records(article: Article, aliases: list[str]) -> Iterator[dict[str, object]]:
    """An article's first diagram is the thing it names. Later ones, variants and uses, are numbered."""
    lead = _plain(_DIAGRAM.split(article.body)[0])
    for number, diagram in enumerate(_DIAGRAM.findall(article.body), 1):
        first = number == 1
        name = article.name if first else f"{article.name} ({number})"
        slug = _slug(name)
        finder, year = credit(slug, lead if first else "")
        rows = diagram_rows(diagram)
        record = {
            "slug": slug,
            "name": name,
            "aliases": aliases if first else None,
            "finder": finder,
            "year": year,
            "width": len(rows[0]),
            "height": len(rows),
            "cells": runs.encode(rows),
        }
        yield {key: value for key, value in record.items() if value}


def diagram_rows(diagram: str) -> list[str]:
    """Rows of `.` and `O`, cut to the live cells. Indents are not cells; marking letters are live ones."""
    rows = re.sub("[a-z]", "O", diagram).split()
    if set("".join(rows)) - set(".O") or len({len(row) for row in rows}) != 1:
        raise ValueError(f"This is not a rectangular diagram:\n{diagram}")
    live = [y for y, row in enumerate(rows) if "O" in row]
    left = min(rows[y].index("O") for y in live)
    right = max(rows[y].rindex("O") for y in live)
    return [row[left : right + 1] for row in rows[live[0] : live[-1] + 1]]


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def main() -> None:
    parser = argparse.ArgumentParser(description="Make catalogue.json from Golly's Help/Lexicon folder.")
    parser.add_argument("directory", nargs="?", type=Path, default=GOLLY_LEXICON)
    directory = parser.parse_args().directory
    if not (directory / "lex_a.htm").is_file():
        parser.error(f"{directory} does not hold the Life Lexicon; install Golly or name its Help/Lexicon")
    CATALOGUE.write_text(catalogue_text(directory), encoding="utf-8")
    REFERENCES.write_text(references_text(directory), encoding="utf-8")


if __name__ == "__main__":
    main()
