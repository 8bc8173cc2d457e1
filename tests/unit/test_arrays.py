"""A universe to and from NumPy, and its picture."""

import numpy as np
import pytest

import playlife
from playlife.labs import replicators


@pytest.mark.parametrize("seed", range(5))
def test_setting_an_array_is_like_assigning_a_slice(seed):
    random = np.random.default_rng(seed)
    whole, patch = random.random((70, 90)) < 0.5, random.integers(0, 2, (20, 33))
    x, y = random.integers(0, 50, 2)
    universe = playlife.load(whole)
    universe.set_array(patch, x, y)
    whole[y : y + 20, x : x + 33] = patch
    assert np.array_equal(universe.to_array((0, 0, 90, 70)), whole)


def test_an_array_covers_the_bounds():
    universe = playlife.load(np.array([[0, 0, 0, 0], [0, 1.0, 1, 1]]))
    assert repr(universe) == "<Universe B3/S23, generation 0, population 3, 3 × 1 at (1, 1)>"
    universe.advance(1)
    assert universe.to_array().tolist() == [[1], [1], [1]]
    assert playlife.load(np.zeros((0, 0))).to_array().shape == (0, 0)


@pytest.mark.parametrize("array", [[1], [[2]], [[-1]], [[256]], [[0.5]], [[np.nan]], [["o"]]])
def test_a_bad_array_is_refused(array):
    with pytest.raises(playlife.PatternError):
        playlife.load(np.array(array))


def test_cells_beyond_a_grid_are_refused():
    universe = playlife.load("x = 0, y = 0, rule = B3/S23:T8,8\no!")
    with pytest.raises(playlife.PatternError, match="does not fit"):
        universe.set_array(np.ones((9, 9)))
    assert universe.population == 1


def test_the_picture_in_a_notebook_is_the_saved_svg(tmp_path):
    glider = playlife.load("bo$2bo$3o!")
    glider.save(tmp_path / "glider.svg")
    assert glider._repr_svg_() == (tmp_path / "glider.svg").read_text()
    assert playlife.Universe()._repr_svg_() is None


def test_a_huge_pattern_has_a_small_picture_and_no_array():
    universe = playlife.load(playlife.lexicon.get("Gosper glider gun").rle)
    universe.advance(10**12)
    picture = universe._repr_svg_()
    assert picture.count("M") > 50
    assert len(picture) < 10_000
    with pytest.raises(playlife.PatternError, match="over the limit"):
        universe.to_array()


def test_replicators_can_be_written_out():
    for universe in (replicators.loop(), replicators.constructor()):
        assert np.array_equal(playlife.load(universe.dumps()).to_array(), universe.to_array())
