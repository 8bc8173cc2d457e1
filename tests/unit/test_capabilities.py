"""Rules and algorithms declare what they can do, so no code outside their own folder checks their type."""

import ast
import importlib

import pytest

from paths import PACKAGE
from playlife.engine.algorithm import Algorithm
from playlife.rules.transition import Transition


def subclasses(base):
    return [each for child in base.__subclasses__() for each in (child, *subclasses(child))]


def checked_names(source):
    """The line and name of each class in an isinstance, an issubclass, a case, or a comparison with type()."""
    nodes = list(ast.walk(ast.parse(source)))
    aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        match node:
            case ast.Call(ast.Name("isinstance" | "issubclass"), [_, checked]) | ast.MatchClass(checked):
                pass
            case ast.Compare(ast.Call(ast.Name("type")) | ast.Attribute(attr="__class__"), _, [checked]):
                pass
            case _:
                continue
        for part in ast.walk(checked):
            if name := getattr(part, "id", None) or getattr(part, "attr", None):
                yield node.lineno, aliases.get(name, name)


@pytest.mark.parametrize(
    "source",
    [
        "isinstance(rule, Mapped)",
        "isinstance(rule, Totalistic | mapped.Mapped)",
        "issubclass(kind, (int, Mapped))",
        "type(rule) is Mapped",
        "rule.__class__ in (Totalistic, Mapped)",
        "match rule:\n case Generations(Mapped()): pass",
        "from rules import Mapped as Other\nisinstance(rule, Other)",
    ],
)
def test_every_way_to_check_a_type_is_seen(source):
    assert "Mapped" in {name for _, name in checked_names(source)}


def test_no_code_checks_the_type_of_a_rule_or_an_algorithm():
    for path in (*PACKAGE.glob("rules/[a-z]*.py"), *PACKAGE.glob("engine/**/[a-z]*.py")):
        importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    homes = {
        kind.__name__: PACKAGE.parent.joinpath(*kind.__module__.split(".")[:3])
        for kind in subclasses(Algorithm)
    } | {kind.__name__: PACKAGE / "rules" for kind in subclasses(Transition)}
    assert {"Totalistic", "Diagram", "LargerThanLife", "Tiles", "HashLife"} <= set(homes)
    checks = [
        f"{path}:{line} checks for {name}"
        for path in PACKAGE.rglob("*.py")
        for line, name in checked_names(path.read_bytes())
        if name in homes and not path.with_suffix("").is_relative_to(homes[name])
    ]
    assert not checks
