"""The import rules of docs/architecture.md, for the package and for the folders inside `board/` and `page/`."""

import ast
import re

import pytest

from paths import PACKAGE, PROJECT

BROWSER = {"js", "jsffi", "pyodide", "pyodide_js", "pyscript"}
IN_THE_PAGE = ("page", "messages", "motion", "speeds", "numerals")
MANUAL = (PROJECT / "docs" / "architecture.md").read_text(encoding="utf-8")
HEADINGS = {"": "## Parts", "board": "### In the board", "page": "### In the page"}


def documented_rows(heading):
    """Each part's row, read from the manual so that the two cannot drift apart."""
    section = MANUAL.split(heading + "\n")[1].split("\n#")[0]
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
    parts = [re.findall(r"`([\w/]+?)(?:/|\.py)`", cell) for cell in cells]
    return {tuple(part.split("/")): row for row, names in enumerate(parts) for part in names}


def part_of(names, rows):
    """The longest listed part that a module lies in."""
    return next((names[:length] for length in (2, 1) if names[:length] in rows), None)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ((*node.module.split("."), alias.name) for alias in node.names)


def modules_in(folder):
    root = PACKAGE / folder
    paths = [path for path in sorted(root.rglob("*.py")) if path.parent != root or path.name[:2] != "__"]
    return {path: path.relative_to(root).with_suffix("").parts for path in paths}


@pytest.mark.parametrize("folder", HEADINGS)
def test_a_part_imports_only_from_rows_above_its_own(folder):
    rows, modules = documented_rows(HEADINGS[folder]), modules_in(folder)
    prefix = ("playlife", folder) if folder else ("playlife",)
    assert {part_of(names, rows) for names in modules.values()} == set(rows), "The manual lists other parts"
    for path, names in modules.items():
        own = part_of(names, rows)
        for imported in imports_of(path):
            if (
                imported[: len(prefix)] == prefix
                and imported != ("playlife", "__version__")
                and imported != prefix
            ):
                other = part_of(imported[len(prefix) :], rows)
                assert other == own or rows[other] < rows[own], f"{path} imports {'.'.join(imported)}"


def test_only_the_page_and_the_worker_know_the_browser_and_the_page_knows_no_engine():
    for path, (part, *_) in modules_in("").items():
        for top, *rest in imports_of(path):
            assert top not in BROWSER or part in ("page", "worker"), f"{path} knows of the browser"
            if top == "playlife" and part in IN_THE_PAGE:
                assert rest[0] in IN_THE_PAGE, f"{path} imports {rest[0]}"


def test_a_feature_has_one_name():
    def folders(path):
        return {each.name for each in path.iterdir() if each.is_dir() and each.name != "__pycache__"}

    features = {path.stem for path in (PACKAGE / "app/messages").iterdir()} - {
        "__init__",
        "__pycache__",
        "protocol",
    }
    assert folders(PACKAGE / "app/board") == features - {"shell"}
    assert folders(PACKAGE / "app/page") == features - {"document"}
    assert folders(PROJECT / "static") - {"translations"} <= features
