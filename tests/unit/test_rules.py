import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import playlife.rules
from playlife import PatternError
from playlife.rules import LIFE, Grid, parse_rule


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        *(
            (text, "B3/S23")
            for text in ["b3s23", "S23/B3", "s32b33", "23/3", "B3_S23", " B3 / S23 ", "B3/23"]
        ),
        *((text, "B3/S23") for text in ["LIFE", "Conway's Life", "conway’s life", "B3/S23:T0,0", "Life:p0"]),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("/2", "B2/S"),
        ("B/S", "B/S"),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("day and night", "B3678/S34678"),
        ("Seeds", "B2/S"),
        ("Morley", "B368/S245"),
        ("b2/s43h", "B2/S34H"),
        ("B2nkiec_S21", "B2-a/S12"),
        ("B2aceikn/S1ce3cekai", "B2/S13aceik"),
        ("B3cekainyqjr/S32", "B3/S23"),
        ("Brian's Brain", "/2/3"),
        ("B2/S345/4", "345/2/4"),
        ("b2s345/c4", "345/2/4"),
        ("B24/S134/5h", "134/24/5H"),
        ("MAPY8oIEA==", "MAPY8oIEA"),
        ("MAPY8/IEA/3", "MAPY8/IEA/3"),
        ("w30", "W30"),
        ("5,34,45,34,58:T4,0", "R5,C0,M1,S34..58,B34..45,NM:T10,10"),
        ("r2,c2,m0,s1..2,b3..4,nc", "R2,C0,M0,S1..2,B3..4,NC"),
        ("wireworld", "WireWorld"),
        ("Life:K10*+3,20", "B3/S23:K10*+1,20"),
        ("Life:K10,21*+1", "B3/S23:K10,21*"),
        ("Life:K10", "B3/S23:K10,10*"),
        ("Life:T21,30-34", "B3/S23:T21,30-4"),
        ("Life:s9", "B3/S23:S9"),
        ("b3/s23:t30", "B3/S23:T30,30"),
        ("HighLife:P0,7", "B36/S23:P0,7"),
        (f"B3/S23:T{10**30},1", f"B3/S23:T{10**30},1"),
    ],
)
def test_spellings(text, canonical):
    assert str(parse_rule(text)) == canonical
    assert {parse_rule(text)} == {parse_rule(canonical)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("23", "Unknown rule"),
        ("MyOwnRule", "Unknown rule “MyOwnRule”"),
        ("B٣/S23", "Unknown rule"),
        ("B3" * 10**6, "Unknown rule"),
        ("B39/S23", "9 neighbours"),
        ("B7/SH", "only 6"),
        ("B1a/S23", "count 1 has no letter a"),
        ("B2a/SV", "all eight"),
        ("23/03/4", "B0"),
        ("23/3/257", "257"),
        ("MAPARYXfhZo", "wrong length"),
        ("W31", "even"),
        ("R501,C0,M1,S1..2,B1..2,NM", "501"),
        ("R2,C2,S2-3,B3", "not supported"),
        ("5,34,45,34,58:K30*,30", "plane or a plain torus"),
        ("B3/S23:T30+1,20+1", "both pairs"),
        ("B3/S23:K0*,20", "finite"),
        ("B3/S23:P30+1,20", "Unknown grid"),
        ("B3/S23:T30,", "Unknown grid"),
        ("B3/S23:T" + "9" * 100, "100 digits"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        parse_rule(text)


def test_grids_are_centred():
    grid = parse_rule("B3/S23:T5,4").grid
    assert (grid, grid.left, grid.top) == (Grid("T", 5, 4), -2, -2)
    assert (LIFE.grid.left, LIFE.grid.kind, LIFE.name, LIFE.states) == (0, "", "B3/S23", 2)


def test_the_modules_of_rules_import_in_no_circle():
    def imported(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in paths else node.module for name in names)

    folder = Path(playlife.rules.__file__).parent
    paths = {f"playlife.rules.{path.stem}".removesuffix(".__init__"): path for path in folder.glob("*.py")}
    order = list(TopologicalSorter({name: imported(path) for name, path in paths.items()}).static_order())
    assert order.index("playlife.rules.circuits") < order.index("playlife.rules.rule")
