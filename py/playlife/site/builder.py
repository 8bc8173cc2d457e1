"""Put the static site together: index.html, static/, lexicon/ and runtime/."""

import contextlib
import json
import os
import re
from pathlib import Path

from playlife.site import archives, bytecode, cache, picker
from playlife.site.archives import Files, under
from playlife.site.cache import SiteError
from playlife.site.runtime import Runtime, fetch

PACKAGE = Path(__file__).resolve().parents[1]
PROJECT = PACKAGE.parents[1]
MANIFEST = "runtime/manifest.json"
RECORD = ".playlife-files"  # lists what a build wrote, which is all that the next one may replace
NOT_FOR_THE_WORKER = re.compile(r"playlife/(page/|site/|(__main__|cli|compiler/desktop|lexicon/make)\.py)")


def assemble() -> Files:
    if not (PROJECT / "index.html").is_file():
        raise SiteError(f"There is no index.html in {PROJECT}. Run this from a checkout of Play Life.")
    with cache.scratch() as work:
        picker.write(work)
        lexicon = archives.read_folder(work)
    return {
        "index.html": (PROJECT / "index.html").read_bytes(),
        **under("static", archives.read_folder(PROJECT / "static")),
        **lexicon,
        **_runtime_files(fetch(PROJECT / "package.json")),
    }


def _runtime_files(runtime: Runtime) -> Files:
    """Both interpreters and their Python, with a manifest that gives each file's address and size."""
    package = under("playlife", archives.read_folder(PACKAGE))
    groups = {"page": _page_files(runtime, package), "worker": _worker_files(runtime, package)}
    files: Files = {}
    manifest: dict[str, dict[str, object]] = {group: {} for group in groups}
    for group, folders in groups.items():
        for folder in folders:
            # An address that changes with the content can be cached for good, and old never meets new.
            version = cache.digest(*folder.values())
            for name, content in folder.items():
                path = f"runtime/{version}/{name}"
                files[path] = content
                manifest[group][name] = {"url": path, "size": len(content)}
    return files | {MANIFEST: json.dumps(manifest).encode()}


def _page_files(runtime: Runtime, package: Files) -> list[Files]:
    sources = {"playlife/__init__.py": ""} | {
        path: content.decode()
        for path, content in package.items()
        if path == "playlife/messages.py" or path.startswith("playlife/page/")
    }
    pyscript = {
        path.removeprefix("dist/"): content
        for path, content in runtime.pyscript.files.items()
        if re.fullmatch(r"dist/(core|core-.*|error-.*)\.js", path)
    }
    micropython = {name: runtime.micropython.files[name] for name in ("micropython.mjs", "micropython.wasm")}
    return [pyscript, micropython, {"page.json": json.dumps(sources).encode()}]


def _worker_files(runtime: Runtime, package: Files) -> list[Files]:
    sources = {path: content for path, content in package.items() if not NOT_FOR_THE_WORKER.match(path)}
    pyodide = {
        name: runtime.pyodide.files[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    }
    # Pyodide insists on its list of packages, though we load none of them.
    lock = json.loads(runtime.pyodide.files["pyodide-lock.json"]) | {"packages": {}}
    pyodide["pyodide-lock.json"] = json.dumps(lock).encode()
    return [pyodide, *({name: content} for name, content in bytecode.bundles(runtime, sources).items())]


def build(directory: str | os.PathLike[str]) -> None:
    """Write the site, for any static host, into a new or empty folder or over an earlier build."""
    folder = Path(directory)
    _earlier_output(folder)  # refuse before the slow part
    write(assemble(), folder)


def write(site: Files, folder: Path) -> None:
    earlier = _earlier_output(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that an interrupted build is still known as ours.
    (folder / RECORD).write_text("\n".join(sorted(earlier | site.keys())), encoding="utf-8")
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in earlier - site.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # unless it is now empty
                (folder / name).parent.rmdir()
    (folder / RECORD).write_text("\n".join(sorted(site)), encoding="utf-8")


def _earlier_output(folder: Path) -> set[str]:
    if (folder / RECORD).is_file():
        return set((folder / RECORD).read_text(encoding="utf-8").splitlines())
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file. Choose a new or empty folder.")
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise SiteError(f"{folder} holds files that Play Life did not build. Choose a new or empty folder.")
    return set()
