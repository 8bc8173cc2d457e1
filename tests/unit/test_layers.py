"""The import rules of docs/architecture.md: for the library, the app, the board and the page."""

import ast
import graphlib
import re
from functools import cache

import pytest

from paths import PACKAGE, PROJECT

BROWSER = {"js", "jsffi", "pyodide", "pyodide_js", "pyscript"}
# What MicroPython has, what the page stands in for, and zlib, which only the page's tests import.
MICROPYTHON = {"js", "jsffi", "binascii", "deflate", "io", "json", "math", "re", "sys"}
MICROPYTHON |= {"typing", "collections", "zlib"}
SENT_TO_THE_PAGE = ("app.page.", "app.messages.", "motion.", "text.", "limits.")
MANUAL = (PROJECT / "docs" / "architecture.md").read_text(encoding="utf-8")
HEADINGS = {
    (): "### The library",
    ("app",): "### The app",
    ("app", "board"): "### In the board",
    ("app", "page"): "### In the page",
}
SOURCES = {
    path.relative_to(PACKAGE).with_suffix("").parts: path.read_text(encoding="utf-8")
    for path in sorted(PACKAGE.rglob("*.py"))
}


def documented_rows(heading):
    """Each part's row, read from the manual so that the two cannot drift apart."""
    section = MANUAL.split(heading + "\n")[1].split("\n#")[0]
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
    return {part: row for row, cell in enumerate(cells) for part in re.findall(r"`(\w+)(?:/|\.py)`", cell)}


@cache
def references(source):
    """Each dotted name that a module reaches: by an import, through the package's attributes, or by a string."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [alias for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    package_names = {
        alias.asname or "playlife"
        for alias in imports
        if alias.name == "playlife" or (alias.name.startswith("playlife.") and not alias.asname)
    }
    found = [alias.name for alias in imports]
    for node in nodes:
        match node:
            case ast.ImportFrom(module, aliases, level):
                assert not level, "A relative import hides where it leads."
                found += [f"{module}.{alias.name}" for alias in aliases]
            case ast.Attribute() if (names := ast.unparse(node).split("."))[0] in package_names:
                found.append(".".join(["playlife", *names[1:]]))
            case ast.Call(function, [first, *_]) if re.search(
                "import_module|__import__|sys.modules.get", ast.unparse(function)
            ):
                literal = first.values[0] if isinstance(first, ast.JoinedStr) else first
                if isinstance(literal, ast.Constant):
                    found.append(literal.value.rstrip("."))
    return [tuple(name.split(".")) for name in found]


def imports_from_later_rows(sources, folder):
    rows, depth = documented_rows(HEADINGS[folder]), len(folder)
    for module, source in sources.items():
        if module[:depth] != folder or (own := module[depth]).startswith("__"):
            continue
        for name in references(source):
            if name[: depth + 1] == ("playlife", *folder) and name[depth + 1 :]:
                other = name[depth + 1]
                if not folder and other not in rows:  # A name that the package hands on, such as `read`.
                    other = own if other == "__version__" else "public"
                if other != own and rows[other] >= rows[own]:
                    yield f"{'.'.join(module)} reaches {'.'.join(name)}"


def imports_that_the_page_lacks(sources):
    """Of every module that the page can come to import."""
    waiting = [module for module in sources if module[:2] == ("app", "page")]
    seen = set(waiting)
    for module in waiting:
        for top, *rest in references(sources[module]):
            if top == "playlife" and ".".join([*rest, ""]).startswith(SENT_TO_THE_PAGE):
                packages = [tuple(rest[:length]) for length in range(1, len(rest) + 1)]
                reached = {
                    each for name in packages for each in (name, (*name, "__init__")) if each in sources
                }
                waiting += reached - seen
                seen |= reached
            elif top not in MICROPYTHON:
                yield f"{'.'.join(module)} imports {'.'.join([top, *rest])}"


@pytest.mark.parametrize("folder", HEADINGS, ids=HEADINGS.values())
def test_the_manual_lists_every_part(folder):
    parts = {module[len(folder)] for module in SOURCES if module[: len(folder)] == folder}
    assert parts - {"__init__", "__main__"} == set(documented_rows(HEADINGS[folder]))


@pytest.mark.parametrize("folder", HEADINGS, ids=HEADINGS.values())
def test_a_part_imports_only_from_rows_above_its_own(folder):
    assert list(imports_from_later_rows(SOURCES, folder)) == []


@pytest.mark.parametrize(
    "slip",
    [
        "from playlife.app.messages import shell",
        "import playlife\nplaylife.app.board.Board",
        "import playlife\nplaylife.board.Board",
        "import playlife as life\nlife.read('glider')",
        "import playlife.errors\nplaylife.app.page",
        "from playlife import read",
        "from importlib import import_module\nimport_module('playlife.app.page.main')",
        "import importlib\nimportlib.import_module('playlife.page.main')",
        "import sys\nsys.modules.get('playlife.app.worker')",
        "def lab(name): __import__(f'playlife.app.board.labs.{name}')",
    ],
)
def test_a_slip_in_the_engine_is_caught(slip):
    assert list(imports_from_later_rows({("engine", "slip"): slip}, ()))


def test_the_page_imports_only_what_micropython_has():
    assert list(imports_that_the_page_lacks(SOURCES)) == []


@pytest.mark.parametrize("module", [("app", "page", "main"), ("motion", "camera")])
@pytest.mark.parametrize(
    "slip", ["import numpy", "from dataclasses import replace", "import playlife.engine"]
)
def test_a_slip_in_the_page_is_caught(module, slip):
    assert list(imports_that_the_page_lacks(SOURCES | {module: f"{SOURCES[module]}\n{slip}"}))


def test_the_library_and_the_board_do_not_use_the_browser():
    users = {
        module[:2] for module, source in SOURCES.items() for name in references(source) if name[0] in BROWSER
    }
    assert users == {("app", "page"), ("app", "worker"), ("app", "site")}


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count too. A package and its own modules may import each other."""

    def module_of(name):
        return next((name[:length] for length in range(len(name), 0, -1) if name[:length] in SOURCES), None)

    imported = {
        module: {module_of(name[1:]) for name in references(source) if name[0] == "playlife"} - {None, module}
        for module, source in SOURCES.items()
    }
    graphlib.TopologicalSorter(imported).prepare()


def test_a_feature_has_one_name():
    def folders(path):
        return {each.name for each in path.iterdir() if each.is_dir() and each.name != "__pycache__"}

    features = {module[2] for module in SOURCES if module[:2] == ("app", "messages")} - {
        "__init__",
        "protocol",
    }
    assert folders(PACKAGE / "app/board") == features - {"shell"}
    assert folders(PACKAGE / "app/page") == features - {"document"}
    assert folders(PROJECT / "static") - {"translations"} <= features
