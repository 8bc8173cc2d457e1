"""The Lexicon and the famous machines as plain web pages, in English and Chinese.

lexicon/SLUG/, machines/SLUG/    a page for each headword and machine
lexicon/, machines/, browse/     the indexes
zh-CN/                           all those pages in Chinese
pages/                           their style sheet, pictures and downloads
"""

import gzip
import json
import marshal
import re
import zlib
from collections.abc import Callable
from typing import Any

from playlife.app.site import cache
from playlife.app.site.archives import Files
from playlife.app.site.pages import pictures
from playlife.app.site.pages.writer import Writer, file_name, machine_file, templates
from playlife.app.site.runtime import Runtime, importable
from playlife.catalogue import machines

_HERE = "playlife/app/site/pages/"
# What the results depend on. A change to any other file leaves them in the cache.
_PICTURE_SOURCES = re.compile(
    r"playlife/(app/(site/pages/pictures|entry_speed|speed_notch|messages/playback)\.py|motion/|render/png_file"
    r"|catalogue/(lexicon|machines)/[^/]+$)"
)
_PAGE_SOURCES = re.compile(r"playlife/(app/site/|catalogue/|text/)|translations/|appearance/|shell/controls")


def files(runtime: Runtime, package: Files, static: Files, address: str) -> Files:
    """Every page and its files. `address` is the site's own, ending in a slash, or "" if it is not known."""
    picture_key = _key(_PICTURE_SOURCES, package)
    stored = _cached(
        f"playlife-pictures-{picture_key}",
        lambda: {slug: tuple(each) for slug, each in pictures.by_slug().items()},
    )
    drawn = {slug: pictures.Pictures(*each) for slug, each in stored.items()}

    def write() -> Files:
        with importable(runtime.jinja, runtime.markupsafe):
            return _pages(package, static, address, drawn)

    inputs = (picture_key, _key(_PAGE_SOURCES, package | static), runtime.jinja.sha256, address)
    site: Files = _cached(f"playlife-pages-{cache.digest(*map(str.encode, inputs))}", write)
    for slug, each in drawn.items():
        kinds = {"still": each.still, "moving": each.moving, "thumb": each.thumbnail, "preview": each.preview}
        site |= {file_name(slug, kind): content for kind, content in kinds.items() if content}
    return site


def _pages(package: Files, static: Files, address: str, drawn: dict[str, pictures.Pictures]) -> Files:
    tables = [file for path, file in sorted(static.items()) if path.startswith("translations/zh-CN/")]
    chinese = {
        key: value
        for table in [*tables, package[_HERE + "zh-CN.json"]]
        for key, value in json.loads(table).items()
    }
    summaries = json.loads(static["translations/zh-CN-summaries.json"])
    cells = {
        each.slug: gzip.decompress(package[f"playlife/catalogue/machines/{each.slug}/{machines.CELLS}"])
        for each in machines.entries()
    }
    # The app's own script, so that a page has the theme that the visitor chose there.
    script = static["appearance/appearance.html"].decode().partition("<script>")[2].partition("</script>")[0]
    environment = templates(address=address, theme_script=script)
    site = (
        Writer(environment, drawn, cells).pages()
        | Writer(environment, drawn, cells, chinese, summaries).pages()
    )
    if address:
        paths = [path.removesuffix("index.html") for path in site]
        site["sitemap.xml"] = environment.get_template("sitemap.xml").render(paths=["", *paths]).encode()
    site |= {machine_file(slug, content): content for slug, content in cells.items()}
    return site | {"pages/style.css": _style(static, package[_HERE + "pages.css"])}


def _style(static: Files, own: bytes) -> bytes:
    """The app's theme and controls, and the pages' own rules. With scripts off, the system chooses the theme."""
    theme = static["appearance/theme.css"]
    dark = theme.partition(b'[data-theme="dark"] {')[2].partition(b"}")[0]
    automatic = b"@media (prefers-color-scheme: dark) { :root:not([data-theme]) {%s} }" % dark
    return b"\n".join([theme, automatic, static["shell/controls.css"], own])


def _key(sources: re.Pattern[str], among: Files) -> str:
    return cache.digest_files({path: file for path, file in among.items() if sources.match(path)})


def _cached(name: str, make: Callable[[], Any]) -> Any:
    return marshal.loads(zlib.decompress(cache.cached(name, lambda: zlib.compress(marshal.dumps(make()), 1))))
