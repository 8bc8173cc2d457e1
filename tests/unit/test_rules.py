import pytest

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
        ("B03/S23", "B0"),
        ("345/2/4", "Generations"),
        ("Brian's Brain", "Generations"),
        ("B2/S/C3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2/SV", "von Neumann"),
        ("B2-a/S12", "isotropic"),
        ("MAPARYXfhZo", "MAP family"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("W30", "Wolfram"),
        ("LifeHistory", "History family"),
        ("WireWorld", "WireWorld family"),
        ("B3/S23:K10*,20", "Klein"),
        ("B3/S23:C10", "cross-surface"),
        ("B3/S23:S10", "sphere"),
        ("B3/S23:T30+1,20", "shifted torus"),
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
