"""Fetch the packages pinned in package.json, once, with npm and pip."""

import contextlib
import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from playlife.app.site import archives, cache, tools
from playlife.app.site.archives import Files
from playlife.app.site.cache import SiteError


class Package(NamedTuple):
    version: str
    sha256: str
    files: Files


class Runtime(NamedTuple):
    pyodide: Package
    numpy: Package
    segno: Package
    chardet: Package
    z3: Package
    pyscript: Package
    micropython: Package
    licence_texts: Package
    jinja: Package
    markupsafe: Package
    python: str  # Pyodide's, such as "3.14"


def fetch(package_json: Path) -> Runtime:
    pins = json.loads(package_json.read_bytes())
    return Runtime(
        pyodide=_from_npm("pyodide", pins),
        numpy=_from_pypi("numpy", pins),
        segno=_from_pypi("segno", pins),
        chardet=_from_pypi("chardet", pins),
        z3=_from_pypi("z3-solver", pins),
        pyscript=_from_npm("@pyscript/core", pins),
        micropython=_from_npm("@micropython/micropython-webassembly-pyscript", pins),
        licence_texts=_from_npm("spdx-license-list", pins),
        jinja=_from_pypi("jinja2", pins),
        markupsafe=_from_pypi("markupsafe", pins),
        python=pins["numpy"]["python"],
    )


@contextlib.contextmanager
def importable(*packages: Package) -> Iterator[None]:
    """Let the build import these wheels. Compiled extensions are left out, so any platform's wheel will do."""
    sources = {path: file for each in packages for path, file in each.files.items() if path.endswith(".py")}
    with cache.scratch() as work:
        archive = work / "packages.zip"
        archive.write_bytes(archives.write_zip(sources, compress=False))
        sys.path.insert(0, str(archive))
        before = set(sys.modules)
        try:
            yield
        finally:
            sys.path.remove(str(archive))
            # These modules could not import their siblings once the archive is gone.
            for name in set(sys.modules) - before:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(str(archive)):
                    del sys.modules[name]


def _from_npm(name: str, pins: dict[str, Any]) -> Package:
    version, sha256 = pins["dependencies"][name], pins["sha256"][name]
    # Left to itself, npm spends over a minute retrying before it says that the network is down.
    retries = ["--fetch-retries=2", "--fetch-retry-mintimeout=500", "--fetch-retry-maxtimeout=2000"]
    arguments = ["pack", f"{name}@{version}", "--ignore-scripts", "--no-update-notifier", *retries]
    tarball = download(f"{name} {version}", sha256, lambda: [*tools.node().npm, *arguments])
    return Package(version, sha256, archives.read_npm_package(tarball))


def _from_pypi(name: str, pins: dict[str, Any]) -> Package:
    pin, sha256 = pins[name], pins["sha256"][name]
    wheel_for = pins["numpy"] | pin  # Pyodide's platform, unless the pin names another
    target = ["--python-version", wheel_for["python"], "--platform", wheel_for["platform"]]
    arguments = ["download", "--no-deps", "--only-binary=:all:", *target, f"{name}=={pin['version']}"]
    wheel = download(f"{name} {pin['version']}", sha256, lambda: tools.pip(*arguments))
    return Package(pin["version"], sha256, archives.read_zip(wheel))


def download(title: str, sha256: str, command: Callable[[], list[str]]) -> bytes:
    """Return the file with this hash. If it is not cached, run `command()`, which must download it."""

    def fetch_and_check() -> bytes:
        arguments = command()
        cache.announce(f"Fetching {title} ...")
        with cache.scratch() as work:
            tools.run(arguments, f"Could not fetch {title}. Check the network and run this again.", work)
            for content in archives.read_folder(work).values():
                if hashlib.sha256(content).hexdigest() == sha256:
                    return content
        raise SiteError(f"The download of {title} does not have the hash pinned in package.json.")

    return cache.cached(f"download-{sha256}", fetch_and_check)
