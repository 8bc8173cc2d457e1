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
        ("r2,c1,s9,2-4,3-5,6,b3,4,nm,", "R2,C0,S2-6,9,B3-4"),
        ("R2,C3,S,B,N#:p", "R2,C3,S,B,N#"),
        ("R2,C2,S1,B2,N+:T0,0", "R2,C0,S1,B2,N+:T4,4"),
        ("R2,C2,S1,B2,NL:P30,0", "R2,C0,S1,B2,NL:P30,8"),
        ("R2,C0,M1,S0..4,B3..99,NM:T0,0", "R2,C0,M1,S0..4,B3..99,NM"),
        ("r1,c2,s1,b2,n@aFl", "R1,C0,S1,B2,N@aFL"),
        ("r1,c3,m0,s1..2,b2..3,nw12120212a,01fh:t9", "R1,C3,M0,S1..2,B2..3,NW12120212a,01fH:T9,9"),
        ("b3s23HISTORY", "LifeHistory"),
        ("lifehsuper", "B3/S23HSuper"),
        ("HighLife Investigator:K40*,30", "B36/S23Investigator:K40*,30"),
        ("MAPY8oIEA==history", "MAPY8oIEAHistory"),
        ("MAPASuper", "MAPASuper"),
        *((text, "B3/S23") for text in ["23B3", "3S23"]),
        ("12_2a_3", "12/2a/3"),
        ("Life:T30,", "B3/S23:T30,30"),
        ("g4b2s345", "345/2/4"),
        ("g3b2-as12", "12/2-a/3"),
        ("g3b2s34h:T9,8", "34/2/3H:T9,8"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t9s6t11", "R2,C4,M1,S6..11,B7..9,NM"),
        ("r2b000060s0000f0z", "R2,C0,S0,5-8,B6-7"),
        ("g3r1bb0s0b", "R1,C3,S1-2,4,B5-6,8"),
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
        ("R251,C2,S1,B1,NL", "1 to 250"),
        ("R51,C2,S1,B1,NG", "1 to 50"),
        ("R2,C257,S1,B1", "257"),
        ("R2,C2,B3,S2-3", "cannot be read"),
        ("R2,C2,M1,S2-3,B3", "cannot be read"),
        ("R2,C2,S2-,B3", "cannot be read"),
        ("R2,C2,S3-2,B3", "3-2 backwards"),
        ("R2,C2,S2,B25", "only 24"),
        ("R1,C2,S2,B17,NG", "only 16"),
        ("R1,C3,S2,B25,NW121202121,012", "only 24"),
        ("R2,C2,S2,B3,NQ", "neighbourhood NQ"),
        ("R2,C2,S2,B3,N@FF", "2 digits after N@, and its range needs 6"),
        ("R1,C2,S2,B3,NW1111", "needs 9 / 18"),
        ("R1,C3,S2,B3,NW111101111,01", "each of the 3 states"),
        ("R1,C2,S2,B8,NW111101111,12", "empty space"),
        ("R2,C3,S2,B0", "B0"),
        ("R2,C0,M1,S2..3,B0..3,NM", "B0"),
        ("B03/S23History", "alternates"),
        ("/2/3Super", "no Super form"),
        ("W30History", "no History form"),
        ("BugsInvestigator", "no Investigator form"),
        ("WireWorldHistory", "Unknown rule"),
        ("23_3_4", "Unknown rule"),
        ("r2b0060s00f0", "Unknown rule"),
        ("b2os2mh", "hexagonal letters"),
        ("B2o/S2m34H", "hexagonal letters"),
        ("B4/S345L", "triangular"),
        ("b3s23f012k8l0", "Catagolue's rule"),
        ("x19xsnowflakes", "Catagolue's rule"),
        ("R2,C2,S2,B3:T30+1,30", "plane or a plain torus"),
        ("5,34,45,34,58:K30*,30", "plane or a plain torus"),
        ("B3/S23:T30+1,20+1", "both pairs"),
        ("B3/S23:K0*,20", "finite"),
        ("B3/S23:P30+1,20", "Unknown grid"),
        ("B3/S23:T", "Unknown grid"),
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
