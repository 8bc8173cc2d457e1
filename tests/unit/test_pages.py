"""The Lexicon's plain pages, their pictures, and the addresses that lead to them."""

import html
import io
import json
import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import chinese
import playlife
import sentences
from playlife.app.site import archives, builder, offline, pages, runtime
from playlife.app.site.pages import pictures, writer
from playlife.catalogue import lexicon
from playlife.catalogue.lexicon.articles.headwords import headwords
from playlife.formats.links.patterns import parse_link

ADDRESS = "https://example.org/a&b/life/"
FOLDER = builder.PACKAGE / "app/site/pages"


def build():
    package = archives.under("playlife", archives.read_folder(builder.PACKAGE))
    static = archives.read_folder(builder.PROJECT / "static")
    return pages.files(runtime.fetch(builder.PROJECT / "package.json"), package, static, ADDRESS)


@pytest.fixture(scope="module")
def site():
    return build()


@pytest.fixture(scope="module")
def texts(site):
    return {path.removesuffix("index.html"): site[path].decode() for path in site if path.endswith(".html")}


def test_every_headword_has_a_small_page_in_both_languages(site, texts):
    wanted = {prefix + writer.path_of(slug) for slug in headwords() for prefix in ("", "zh-CN/")}
    assert {"lexicon/glider/", "lexicon/speed-of-light/", "zh-CN/machines/ticker/"} <= wanted <= texts.keys()
    assert [path for path in texts if len(site[path + "index.html"]) >= 30_000] == []


def test_every_link_stays_under_the_sites_path_and_leads_to_a_file(site, texts):
    # Pages that differ only in their last folder resolve their links alike.
    links = {
        (path.rstrip("/").rpartition("/")[0], link)
        for path, text in texts.items()
        for link in re.findall(r'(?:href|src|srcset)="(\.[^"#?]*)', text)
    }
    reached = {urljoin(f"{ADDRESS}{folder}/page/", link).removeprefix(ADDRESS) for folder, link in links}
    assert reached - texts.keys() - site.keys() == {"", "licences.txt", "static/favicon.svg"}
    assert texts.keys() <= reached


def test_a_page_has_its_own_words_picture_and_address(site, texts):
    page, address = texts["lexicon/gosper-glider-gun/"], html.escape(ADDRESS)
    assert "<title>Gosper glider gun · Play Life</title>" in page
    assert f'<link rel="canonical" href="{address}lexicon/gosper-glider-gun/">' in page
    assert 'href="../../#lexicon=gosper-glider-gun&amp;play"' in page
    assert lexicon.get("gosper-glider-gun").rle in page
    preview = re.search(f'og:image" content="{address}(.*?)"', page)[1]
    assert "gosper" in preview and Image.open(io.BytesIO(site[preview])).size == (1200, 630)
    assert "<h1>滑翔机</h1>" in texts["zh-CN/lexicon/glider/"]
    assert "<h1>Kok&#39;s galaxy</h1>" in texts["lexicon/koks-galaxy/"]


def test_the_sitemap_lists_the_app_and_every_page(site, texts):
    listed = [url[0].text for url in ElementTree.fromstring(site["sitemap.xml"])]
    assert sorted(listed) == sorted(ADDRESS + path for path in ["", *texts])


def test_every_rule_that_a_page_offers_opens(texts):
    links = {link for text in texts.values() for link in re.findall(r'(#rle=[^"]+)"', text)}
    assert links and all(parse_link(html.unescape(link)).pattern.cells.population for link in links)


def test_the_service_worker_knows_nothing_of_the_pages(site):
    app = {"index.html": b"", "static/service-worker.js": b"", "lexicon/index.json": b""}
    without, with_pages = (
        offline.make_installable(each)[offline.SERVICE_WORKER] for each in (app, app | site)
    )
    assert with_pages == without and b"lexicon/index.json" in without


def test_a_later_build_takes_the_pages_from_the_cache(site, monkeypatch):
    monkeypatch.delattr(pages, "_pages")
    monkeypatch.delattr(pictures, "by_slug")
    assert build() == site


def test_the_pages_own_words_are_translated():
    source = "".join(path.read_text("utf-8") for path in [*FOLDER.glob("*.py"), *FOLDER.glob("*/*.html")])
    said = {words for _, words in re.findall(r"""(?:say|words\.text)\(\s*(["'])(.+?)\1""", source)}
    own = json.loads((FOLDER / "zh-CN.json").read_bytes())
    assert (
        own.keys() <= said <= own.keys() | {key for each in sentences.translations().values() for key in each}
    )
    assert chinese.report(re.sub(r"\{\w+\}", "#", words) for words in own.values()) == ""


@pytest.mark.parametrize("entry", lexicon.entries()[::25], ids=lambda entry: entry.slug)
def test_an_animation_starts_and_ends_as_the_engine_does(entry):
    drawn = pictures.of_entry(entry)
    image = Image.open(io.BytesIO(drawn.moving or drawn.still))
    top, left = np.argwhere(np.asarray(image)).min(axis=0)
    universe = playlife.load(entry.rle)
    for frame in (0, image.n_frames - 1):
        image.seek(frame)
        universe.advance(frame)
        cells = {(y + top, x + left) for x, y, _ in universe.cells().tolist()}
        inside = {(y, x) for y, x in cells if 0 <= y < drawn.height and 0 <= x < drawn.width}
        assert set(map(tuple, np.argwhere(np.asarray(image.convert("L")) == 0))) == inside


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("https://example.org/lexicon/glider/", "glider"),
        ("http://127.0.0.1:8000/zh-CN/lexicon/101/index.html", "101"),
        ("https://example.org/lexicon/lexicon/acorn/?from=chat\n", "acorn"),
        ("Look! (https://example.org/life/machines/star-gate/).", "machine:star-gate"),
        ("看https://example.org/zh-CN/machines/ticker/。", "machine:ticker"),
        ("https://example.org/machines/life/#lexicon=block", "block"),
        ("#C https://example.org/lexicon/glider/\n3o!", None),
        ("!https://example.org/lexicon/glider/ is another\nOOO", None),
        ("https://example.org/machines/ticker/photo.png", None),
    ],
)
def test_a_pages_address_is_a_link_to_its_pattern(text, slug):
    link = parse_link(text)
    assert (link and link.slug) == slug
