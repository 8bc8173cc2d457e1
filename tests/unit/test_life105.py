import pytest

from playlife import PatternError
from playlife.formats import read


def test_blocks_keep_their_places_and_may_overlap():
    pattern = read(f"#Life 1.05\n#D Two\n#N\n#P -1 -2\n*.*\n\n.\n*\n#P -1 -2\n.*.\n#P {10**30} 0\n*")
    assert pattern.cells.cells()[:, :2].tolist() == [[-1, -2], [0, -2], [1, -2], [-1, 0], [10**30, 0]]
    assert (pattern.name, pattern.comments) == ("", ("Two",))


def test_cells_outside_a_grid_are_counted():
    assert read("#Life 1.05\n#R B3/S23:P4,4\n#P 0 0\n*****").dropped == 3


@pytest.mark.parametrize(
    ("body", "cause"), [("#P 1\n*", "Line 2"), ("*\n*o", "Line 3"), (f"*\n#P 0 {2**256}\n*", "depth limit")]
)
def test_refusals_name_the_cause(body, cause):
    with pytest.raises(PatternError, match=cause):
        read("#Life 1.05\n" + body)
