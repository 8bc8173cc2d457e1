"""Put the static site together: index.html, static/, lexicon/, runtime/ and the Lexicon's pages."""

import contextlib
import json
import os
import re
from pathlib import Path

from playlife.app.site import (
    archives,
    bytecode,
    cache,
    codemirror,
    lab_list,
    licences,
    link_preview,
    offline,
    pages,
    picker,
    search_index,
    security_policy,
)
from playlife.app.site.archives import Files, under
from playlife.app.site.cache import SiteError
from playlife.app.site.comments import without_comments
from playlife.app.site.imports import Imports
from playlife.app.site.runtime import Runtime, fetch

PACKAGE = Path(__file__).resolve().parents[2]
INSTALLED = PACKAGE / "app" / "site" / "project"  # where a wheel has the files that lie outside py/
PROJECT = INSTALLED if INSTALLED.is_dir() else PACKAGE.parents[1]
PAGE_ENTRY = "playlife.app.page.main"
BUILT_FILES = ".playlife-files"  # lists what a build wrote; the next build may replace only these
NOT_FOR_THE_WORKER = re.compile(
    r"playlife/(app/page/|app/site/|commands/|"
    r"(__main__|compiler/desktop|analysis/soups/pool|lexicon/(make|survey))\.py)"
)
FOR_THE_PAGE = (
    "playlife/app/messages/",
    "playlife/motion/",
    "playlife/app/page/",
    "playlife/text/",
    "playlife/limits.py",
)
# Packs and zips are compressed already. PyScript's modules import one another by URL, so they must stay plain.
NOT_PACKED = (".pack", ".zip", ".js")
QR_ENCODER = re.compile(r"segno/(encoder|consts)\.py|LICENSE")
BOOT_TAG = '<script type="module" src="static/boot.js"></script>'
STYLE_TAG = re.compile(r'<link rel="stylesheet" href="static/([^"]+)">')
SCRIPT_TAG = re.compile(r'<script src="static/([^"]+)"></script>')
PART_TAG = re.compile(r"<!-- static/([\w/-]+\.html) -->")
# Indentation, blank lines and scripts' whole-line comments, except where white space is shown.
SPARE_TEXT = re.compile(r"(?P<kept><(pre|textarea)\b.*?</\2>)|\n(?:\s|// [^\n]*)+", re.S)
ICON_SHEET = "/icons.svg"
SUMMARIES = "translations/zh-CN-summaries.json"  # kept out of the translations that load at start-up

Listing = dict[str, dict[str, object]]  # each file's address and size, by its name


def assemble(address: str = "") -> Files:
    """Build every file of the site in memory. `address` is where it will be hosted, for previews and the sitemap."""
    if not (PROJECT / "index.html").is_file():
        raise SiteError(f"There is no index.html in {PROJECT}. Install Play Life again.")
    static = archives.read_folder(PROJECT / "static")
    runtime, package = fetch(PROJECT / "package.json"), under("playlife", archives.read_folder(PACKAGE))
    sources = {path: content for path, content in package.items() if not NOT_FOR_THE_WORKER.match(path)}
    bundles = bytecode.bundles(runtime, sources)
    page_sources, page_later = _page_sources(package)
    site = under("static", _served(static)) | _lexicon(package, static)
    site |= pages.files(runtime, package, static, link_preview.site_root(address))

    def publish(*folders: Files) -> Listing:
        """Add each group of files to the site, in a folder named by the hash of its content."""
        listing: Listing = {}
        for folder in folders:
            # Browsers can cache such a URL for ever, and never mix the files of two versions.
            version = cache.digest(*folder.values())
            for name, content in folder.items():
                # The page unpacks these itself, since a host may compress nothing.
                packed = not name.endswith(NOT_PACKED)
                url = f"runtime/{version}/{name}{'.pack' if packed else ''}"
                site[url] = cache.compressed(content) if packed else content
                listing[name] = {"url": url, "size": len(site[url])}
        return listing

    modules = publish(
        *({f"{name}.zip": file} for name, file in bundles.later.items()),
        {"segno.zip": _qr_encoder(runtime)},
        {"chardet.zip": bytecode.encoding_detector(runtime)},
        {offline.SOLVER: bytecode.sat_solver(runtime)},
    )
    start = bundles.start | {"modules.json": json.dumps(modules).encode()}
    editor = {codemirror.ENTRY: publish(codemirror.files(runtime.pyscript))[codemirror.ENTRY]}
    manifest = {
        "page": publish(*_page_runtime(runtime), {"page.json": page_sources}),
        "worker": publish(_pyodide(runtime), *({name: file} for name, file in start.items())),
        "later": editor
        | publish(
            {"zh-CN.json": _translations(static)},
            {"zh-CN-course.json": static["translations/zh-CN-course.json"]},
        ),
        # There are hundreds, so each is listed briefly by its version and size. boot.js rebuilds the addresses.
        "modules": {
            name.removesuffix(".json"): [str(file["url"]).split("/")[1], file["size"]]
            for name, file in publish(*({f"{name}.json": file} for name, file in page_later.items())).items()
        },
        "extension": bundles.extension,
    }
    html = _index(static, json.dumps(manifest, separators=(",", ":")))
    site["index.html"] = security_policy.add_to(link_preview.with_absolute_url(html, address)).encode()
    site["licences.txt"] = licences.notices(
        runtime,
        (PROJECT / "LICENSE").read_text(encoding="utf-8"),
        package["playlife/catalogue/lexicon/NOTICE.md"].decode(),
    )
    return offline.make_installable(site)


def _lexicon(package: Files, static: Files) -> Files:
    """The picker's lists, cards and thumbnails, and the search index."""

    def write() -> bytes:
        translations = json.loads(_translations(static))
        with cache.scratch() as work:
            picker.write(work, translations, json.loads(static[SUMMARIES]))
            search_index.add_topics(work, translations, json.loads(static["translations/zh-CN-course.json"]))
            return archives.write_zip(archives.read_folder(work), compress=False)

    return archives.read_zip(cache.cached(f"playlife-lexicon-{cache.digest_files(package | static)}", write))


def _translations(static: Files) -> bytes:
    tables = (
        json.loads(file) for path, file in sorted(static.items()) if path.startswith("translations/zh-CN/")
    )
    return json.dumps(
        {key: value for table in tables for key, value in table.items()}, ensure_ascii=False
    ).encode()


def _served(static: Files) -> Files:
    """The static files, with the icon sheets joined into one."""
    sheets = (content.decode() for path, content in static.items() if path.endswith(ICON_SHEET))
    symbols = "\n".join(
        symbol for sheet in sheets for symbol in re.findall(r"<symbol .*?</symbol>", sheet, re.S)
    )
    files = {
        path: content
        for path, content in static.items()
        if not (path.endswith((ICON_SHEET, ".html")) or path.startswith("translations/"))
    }
    files["worker.js"] = _trimmed(files["worker.js"].decode()).encode()
    return files | {"icons.svg": f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}\n</svg>\n'.encode()}


def _index(static: Files, manifest: str) -> str:
    """index.html with its parts, the manifest, boot.js and the styles inside it, which saves round trips."""
    html = (PROJECT / "index.html").read_text(encoding="utf-8")
    while PART_TAG.search(html):
        html = PART_TAG.sub(lambda tag: static[tag[1]].decode(), html)
    html = lab_list.insert(html)
    # After a reload Firefox would enable each button that was enabled before, though nothing listens to it yet.
    html = html.replace("<button ", '<button autocomplete="off" ')
    # Ahead of the styles and the body, so that the downloads start before the page is laid out.
    boot = f'<script id="manifest" type="application/json">{manifest}</script>\n'
    boot += f"<script>(() => {{\n{static['boot.js'].decode()}}})()</script>\n"
    early = SCRIPT_TAG.findall(html)
    boot = boot.replace(
        "\n<script>",
        "".join(f"\n<script>{static[name].decode()}</script>" for name in early) + "\n<script>",
        1,
    )
    html = SCRIPT_TAG.sub("", html).replace(BOOT_TAG, "").replace("</title>", f"</title>\n{boot}", 1)
    return STYLE_TAG.sub(lambda tag: f"<style>{_minified(static[tag[1]].decode())}</style>", _trimmed(html))


def _trimmed(source: str) -> str:
    return SPARE_TEXT.sub(lambda found: found["kept"] or "\n", source)


def _minified(style: str) -> str:
    """Strip the comments and spare white space from CSS, since a host may not compress index.html."""
    spaced = " ".join(re.sub(r"/\*.*?\*/", "", style, flags=re.S).split())
    # The first group matches quoted text, which is kept as it is.
    return re.sub(r'("[^"]*")|;? ?(}) ?| ?([{;]) ?|([:,]) ', r"\1\2\3\4", spaced)


def _page_sources(package: Files) -> tuple[bytes, Files]:
    """The page's Python files as JSON: those needed at start-up, and a bundle for each module loaded later."""
    sources = {"playlife/__init__.py": b""} | {
        path: content for path, content in package.items() if path.startswith(FOR_THE_PAGE)
    }

    def encoded(files: Files) -> bytes:
        return json.dumps(
            {path: without_comments(content.decode()) for path, content in files.items()}
        ).encode()

    def split() -> bytes:
        first, later = Imports(sources).split(PAGE_ENTRY, sources)
        bundles = {PAGE_ENTRY: first} | later
        return archives.write_zip({name: encoded(files) for name, files in bundles.items()}, compress=False)

    bundles = archives.read_zip(cache.cached(f"playlife-page-{cache.digest_files(package)}", split))
    return bundles.pop(PAGE_ENTRY), bundles


def _page_runtime(runtime: Runtime) -> list[Files]:
    pyscript = {
        path.removeprefix("dist/"): content
        for path, content in runtime.pyscript.files.items()
        if re.fullmatch(r"dist/(core|core-.*|error-.*)\.js", path)
    }
    micropython = {name: runtime.micropython.files[name] for name in ("micropython.mjs", "micropython.wasm")}
    return [pyscript, micropython]


def _qr_encoder(runtime: Runtime) -> bytes:
    """Segno without its writers, which would bring XML, HTTP and mail modules with them."""
    kept = {path: file for path, file in runtime.segno.files.items() if QR_ENCODER.search(path)}
    return archives.write_zip(kept | {"segno/__init__.py": b""})


def _pyodide(runtime: Runtime) -> Files:
    files = {
        name: runtime.pyodide.files[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    }
    # Pyodide cannot start without its list of packages. We load none of them, so the list is emptied.
    lock = json.loads(runtime.pyodide.files["pyodide-lock.json"]) | {"packages": {}}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def build(directory: str | os.PathLike[str], address: str = "") -> None:
    """Write the site, for any static host, into a new or empty folder or over an earlier build."""
    folder = Path(directory)
    _earlier_output(folder)  # raises now if the folder is unsuitable, before the slow build
    # Otherwise GitHub Pages runs Jekyll, which drops files whose names start with an underscore.
    write(assemble(address) | {".nojekyll": b""}, folder)


def write(site: Files, folder: Path) -> None:
    earlier = _earlier_output(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # The list is written first, so that the next build may replace the files of an interrupted one.
    (folder / BUILT_FILES).write_text("\n".join(sorted(earlier | site.keys())), encoding="utf-8")
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in earlier - site.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # rmdir fails if the folder still has files
                (folder / name).parent.rmdir()
    (folder / BUILT_FILES).write_text("\n".join(sorted(site)), encoding="utf-8")


def _earlier_output(folder: Path) -> set[str]:
    """The files that an earlier build wrote here. Raises if the folder holds something other than a build."""
    if (folder / BUILT_FILES).is_file():
        return set((folder / BUILT_FILES).read_text(encoding="utf-8").splitlines())
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file. Choose a new or empty folder.")
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise SiteError(f"{folder} holds files that Play Life did not build. Choose a new or empty folder.")
    return set()
