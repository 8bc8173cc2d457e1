"""The import rules of docs/architecture.md."""

import ast
import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PACKAGE = PROJECT / "py" / "playlife"
BROWSER = {"js", "jsffi", "pyodide", "pyodide_js", "pyscript"}
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path.name[:2] != "__" or path.parent != PACKAGE]


def documented_rows():
    """Each part's row, read from the manual so that the two cannot drift apart."""
    section = (
        (PROJECT / "docs" / "architecture.md").read_text(encoding="utf-8").split("## Parts")[1].split("##")[0]
    )
    cells = [line.split("|")[1] for line in section.splitlines() if line.startswith("| `")]
    return {part: row for row, cell in enumerate(cells) for part in re.findall(r"`(\w+)", cell)}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


ROWS = documented_rows()


@pytest.mark.parametrize(
    "part", sorted({path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in MODULES})
)
def test_a_part_imports_only_what_it_may(part):
    assert part in ROWS, "docs/architecture.md does not list it"
    for path in (path for path in MODULES if path.relative_to(PACKAGE).parts[0].removesuffix(".py") == part):
        for top, *rest in imports_of(path):
            assert top not in BROWSER or part in ("page", "worker"), f"{path} knows of the browser"
            if top == "playlife" and rest and rest[0] not in (part, "__version__"):
                assert ROWS[rest[0]] < ROWS[part], f"{path} imports {rest[0]}"
                assert part != "page" or rest[0] == "messages", f"{path} imports {rest[0]}"


def test_no_two_messages_share_a_name():
    sources = [path.read_text(encoding="utf-8") for path in (PACKAGE / "messages").glob("*.py")]
    names = [
        name for source in sources for name in re.findall(r'^[A-Z_]+ = \(?\s*"([^"]+)"', source, re.MULTILINE)
    ]
    assert "play" in names
    assert {name for name in names if names.count(name) > 1} == set()
