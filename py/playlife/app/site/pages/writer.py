"""Fills the templates with the Lexicon's articles, in one language."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from playlife.app.messages.lexicon import RULE_EXAMPLE
from playlife.app.site import link_preview, security_policy
from playlife.app.site.archives import Files
from playlife.app.site.pages import indexes
from playlife.app.site.pages.indexes import Index
from playlife.app.site.pages.pictures import PREVIEW_HEIGHT, PREVIEW_WIDTH, Pictures
from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import runs
from playlife.catalogue.lexicon.articles.headwords import headwords
from playlife.catalogue.lexicon.articles.pictures import picture_of
from playlife.catalogue.lexicon.articles.reader import Article, Reader
from playlife.catalogue.lexicon.articles.wording import plain
from playlife.text.slugs import MACHINE

if TYPE_CHECKING:
    from jinja2 import Environment

CHINESE = "zh-CN"
_TILES_A_PAGE = 96
_MOST_LINKS = 96  # A longer list of related entries gets pages of its own, so that a page stays under 30 kB.
_LONGEST_RLE_SHOWN = 16_000  # bytes; a longer one is only offered as a file
_SOUP_SIDE = 20


def templates(**shared: str) -> "Environment":
    """The templates, which escape every value. Call it where Jinja is importable."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(shared, path_of=path_of, file_name=file_name, picture_of=picture_of)
    environment.globals.update(preview_width=PREVIEW_WIDTH, preview_height=PREVIEW_HEIGHT)
    return environment


def path_of(slug: str) -> str:
    return f"machines/{slug.removeprefix(MACHINE)}/" if slug.startswith(MACHINE) else f"lexicon/{slug}/"


def file_name(slug: str, kind: str) -> str:
    return f"pages/{path_of(slug).rstrip('/')}.{kind}.png"


def machine_file(slug: str, cells: bytes) -> str:
    return f"pages/machines/{slug}.{'mc' if cells.startswith(b'[M2]') else 'rle'}"


class Writer:
    """`cells` has each machine's pattern file. With `translations` and `summaries`, the pages are in Chinese."""

    def __init__(
        self,
        environment: "Environment",
        drawn: Mapping[str, Pictures],
        cells: Mapping[str, bytes],
        translations: Mapping[str, str] = {},
        summaries: Mapping[str, str] = {},
    ) -> None:
        self._environment, self._drawn, self._cells = environment, drawn, cells
        self._translations = translations
        self._reader = Reader(translations, summaries)
        self._articles = {slug: self._reader.article(slug) for slug in headwords()}
        self._prefix = f"{CHINESE}/" if translations else ""

    def pages(self) -> Files:
        site, words = self._front_page(), self._reader.wording
        for article in self._articles.values():
            site |= self._article_page(article)
        for group in (indexes.by_letter(words), indexes.by_role(words), indexes.by_period(words)):
            for index in group:
                site |= self._index_pages(index, group)
        title = self._say("Famous machines")
        return site | self._index_pages(Index("machines/", title, title, self._machines()), [])

    def _say(self, template: str, **values: str | int) -> str:
        if values:
            return plain(self._reader.wording.text(template, **values))
        return self._translations.get(template, template)

    def _machines(self) -> list[str]:
        return [slug for slug in headwords() if slug.startswith(MACHINE)]

    def _pictured(self, slug: str) -> str:
        """The entry or machine whose picture stands for this headword, or "" if there is none."""
        meant = next(iter(headwords()[slug].targets), slug)
        return next((each for each in (meant, self._articles[meant].example) if each in self._drawn), "")

    def _tiles(self, slugs: list[str]) -> list[tuple[Article, str]]:
        return [(self._articles[slug], self._pictured(slug)) for slug in slugs]

    def _front_page(self) -> Files:
        words = self._reader.wording
        groups = {
            self._say("By letter"): indexes.by_letter(words),
            self._say("By role"): indexes.by_role(words),
            self._say("By period"): indexes.by_period(words),
        }
        return self._page(
            "front.html",
            "lexicon/",
            title=self._say("The Lexicon of Life"),
            description=self._say(
                "The patterns and terms of Conway’s Game of Life, to read about and to play."
            ),
            previewed="",
            groups=groups,
            tiles=self._tiles(self._machines()),
        )

    def _index_pages(self, index: Index, siblings: list[Index]) -> Files:
        starts = range(0, len(index.slugs), _TILES_A_PAGE)
        paths = [index.path, *(f"{index.path}{number}/" for number in range(2, len(starts) + 1))]
        site: Files = {}
        for number, (start, path) in enumerate(zip(starts, paths, strict=True), 1):
            tiles = self._tiles(index.slugs[start : start + _TILES_A_PAGE])
            names = self._reader.wording.listed([[self._reader.link(each.slug)] for each, _ in tiles[:8]])
            site |= self._page(
                "index.html",
                path,
                title=self._say("{title}, page {number}", title=index.title, number=number)
                if start
                else index.title,
                description=plain(names),
                previewed=next((pictured for _, pictured in tiles if pictured), ""),
                index=index,
                siblings=siblings,
                paths=paths,
                tiles=tiles,
            )
        return site

    def _article_page(self, article: Article) -> Files:
        pictured = self._pictured(article.slug)
        rule = article.example.removeprefix(RULE_EXAMPLE) if article.example.startswith(RULE_EXAMPLE) else ""
        fragment = rle = download = ""
        if pictured.startswith(MACHINE):
            slug = pictured.removeprefix(MACHINE)
            fragment, download = f"machine={slug}", machine_file(slug, self._cells[slug])
            if len(self._cells[slug]) <= _LONGEST_RLE_SHOWN:
                rle = self._cells[slug].decode()
        elif pictured:
            fragment, rle = f"lexicon={pictured}", lexicon.get(pictured).rle
        elif rule:
            fragment = f"rle={_soup()}&rule={quote(rule)}"
        # A term with no picture of its own is previewed by the first pattern that it mentions.
        mentioned = [*article.text, *(link for _, links in article.related for link in links)]
        words = self._reader.wording
        site: Files = {}
        related = []
        for number, (heading, links) in enumerate(article.related, 1):
            path = f"browse/related/{article.slug}-{number}/" if len(links) > _MOST_LINKS else ""
            related.append((heading, links, path))
            if path:
                title = self._say("{name}: {heading}", name=article.name, heading=heading)
                site |= self._index_pages(Index(path, title, title, [each.slug for each in links]), [])
        return site | self._page(
            "article.html",
            path_of(article.slug),
            title=article.name,
            description=plain(words.joined([article.text, article.description])),
            previewed=pictured or next((each.slug for each in mentioned if each.slug in self._drawn), ""),
            article=article,
            shown=self._reader.link(pictured) if pictured else None,
            picture=self._drawn.get(pictured),
            related=related,
            rule=rule,
            fragment=fragment,
            rle=rle,
            download=download,
        )

    def _page(self, template: str, path: str, previewed: str, **values: Any) -> Files:
        """`path` leads from the language's folder, `home`, to the page. All links are relative."""
        home = "../" * path.count("/")
        root = home + "../" * bool(self._prefix)
        html = self._environment.get_template(template).render(
            values,
            path=path,
            prefix=self._prefix,
            home=home,
            root=root,
            app=f"{root}?lang={CHINESE}" if self._prefix else root,
            preview=file_name(previewed, "preview") if previewed else link_preview.PICTURE,
            say=self._say,
        )
        return {f"{self._prefix}{path}index.html": security_policy.add_to(html).encode()}


def _soup() -> str:
    """The runs of a random square, which is the same in every build."""
    chance = random.Random(0)
    return runs.encode(["".join(chance.choices(".O", k=_SOUP_SIDE)) for _ in range(_SOUP_SIDE)])
