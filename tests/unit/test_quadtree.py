import random

import numpy as np
import pytest

from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect, operations


def scattered(rng, spread, origin=0):
    clusters = [(rng.randrange(spread), rng.randrange(spread)) for _ in range(rng.randrange(4))]
    states = rng.choice([2, 2, 5, 256])
    return {
        (origin + x + rng.randrange(40), y - origin + rng.randrange(40)): rng.randrange(1, states)
        for x, y in clusters
        for _ in range(rng.choice([1, 30, 400]))
    }


def tree_of(cells):
    return Quadtree.from_cells([(x, y, state) for (x, y), state in cells.items()])


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells().tolist()}


@pytest.mark.parametrize("spread", [1, 100, 10**6, 10**30])
@pytest.mark.parametrize("origin", [0, -77, 10**40])
def test_a_tree_agrees_with_a_dictionary(spread, origin):
    rng = random.Random(spread + origin)
    for _ in range(6):
        cells, others = scattered(rng, spread, origin), scattered(rng, spread, origin)
        tree = tree_of(cells)
        in_order = sorted((y, x, state) for (x, y), state in cells.items())
        assert tree.cells().tolist() == [[x, y, state] for y, x, state in in_order]
        assert tree.population == len(cells)
        both = {p: cells.get(p, 0) ^ others.get(p, 0) for p in {*cells, *others}}
        assert listed(tree.merged(tree_of(others), np.bitwise_xor)) == {p: s for p, s in both.items() if s}
        if not cells:
            assert tree.bounds is None
            continue
        xs, ys = zip(*cells, strict=True)
        assert tree.bounds == (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        x, y = rng.choice(list(cells))
        rect = Rect(x - rng.randrange(30), y - rng.randrange(30), rng.randrange(1, 70), rng.randrange(1, 70))
        inside = {point: state for point, state in cells.items() if rect.holds(*point)}
        assert listed(tree.cropped(rect)) == inside
        assert listed(Quadtree.from_array(tree.to_array(rect), rect.x, rect.y)) == inside
        assert listed(tree.without(rect)) == {p: s for p, s in cells.items() if p not in inside}
        assert listed(tree.turned(1)) == {(-1 - y, x): s for (x, y), s in cells.items()}
        assert listed(tree.turned(2)) == {(-1 - x, -1 - y): s for (x, y), s in cells.items()}
        assert tree.turned(3).turned(1) == tree
        block = {(rect.x + i, rect.y + j): 1 for i in range(rect.width) for j in range(rect.height)}
        assert listed(tree.combined(Quadtree.filled(rect, 6), "or")) == cells | dict.fromkeys(block, 6)
        toggled = {p: s for p, s in (cells | block).items() if cells.get(p) != block.get(p)}
        assert listed(tree.combined(Quadtree.filled(rect), "xor")) == toggled
        assert tree.aligned(5, 9, 32) == tree
        assert tree.moved(1, 0) != tree


def test_equality_looks_past_population_and_box():
    assert Quadtree.from_cells([(0, 0), (1, 1)]) != Quadtree.from_cells([(1, 0), (0, 1)])
    assert Quadtree.from_array(np.zeros((3, 0))) == Quadtree.from_cells([(4, 4, 0)]) == Quadtree.empty()


def test_a_vast_tree_is_measured_and_cut_but_not_listed():
    tree = Quadtree(operations.solid(Rect(3, 5, 10**30, 10**20), 100))
    assert tree.population == 10**50
    assert tree.bounds == (3, 5, 10**30, 10**20)
    assert tree.cropped(Rect(0, 0, 10**25, 7)).population == (10**25 - 3) * 2
    with pytest.raises(PatternError, match="100,000,000 cells listed"):
        tree.cells()
