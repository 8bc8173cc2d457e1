"""Each start in the gallery does what its line says."""

from dataclasses import replace

import numpy as np
import pytest

from playlife.app.board.rules.chooser import example_pattern
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE
from playlife.rules.gallery import EXAMPLES

CLAIMS = {}


def claim(*names):
    return lambda check: CLAIMS.update(dict.fromkeys(names, check))


def run(pattern):
    """A function from a generation, never an earlier one, to its cells."""
    universe = Simulation(pattern)

    def at(generation):
        universe.advance(generation - universe.generation)
        return universe.snapshot().cells

    return at


def live(cells, state=None):
    return {(x, y) for x, y, each in cells.cells().tolist() if state in (None, each)}


def shifted(cells, *moves):
    return {(x + dx, y + dy) for x, y in live(cells) for dx, dy in moves}


def borders(cells):
    field = cells.to_array(cells.bounds)
    return np.mean(field[1:] != field[:-1])


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_exhibit_shows_what_it_says(name):
    pattern = example_pattern(EXAMPLES[name])
    CLAIMS[name](run(pattern), pattern)


@claim("Life")
def busy(at, start):
    assert at(0).population == 5
    assert len({at(generation).population for generation in range(1000, 1020)}) > 5


@claim("HighLife")
def copies_along_a_diagonal(at, start):
    assert live(at(12)) == shifted(start.cells, (-2, -2), (2, 2))


@claim("Day & Night")
def symmetrical(at, start):
    whole = Quadtree.filled(start.cells.bounds)
    negative = run(replace(start, cells=whole.combined(start.cells, "xor")))
    assert negative(200) == whole.combined(at(200), "xor")
    assert borders(at(200)) < borders(start.cells) / 2
    assert 0.3 < at(200).population / whole.population < 0.7


@claim("Seeds")
def explodes(at, start):
    assert at(0).population == 3
    assert at(100).population > 1000 and not live(at(100)) & live(at(101))


@claim("Life without Death")
def spreads(at, start):
    assert live(at(50)) < live(at(100)) and at(100).population > 1000


@claim("Maze")
def leaves_corridors(at, start):
    middle = Rect(-15, -15, 30, 30)
    earlier, later = at(200), at(300)
    assert later.population > 1.5 * earlier.population
    assert later.cropped(middle) == earlier.cropped(middle) and borders(later.cropped(middle)) > 0.4


@claim("Coral")
def creeps(at, start):
    earlier, later = at(200), at(600)
    assert earlier.population < later.population and later.bounds.width < 120
    assert later.population > later.bounds.width * later.bounds.height / 3


@claim("Anneal")
def smooths(at, start):
    assert borders(start.cells) > 4 * borders(at(20)) > 4 * borders(at(200)) > 0


@claim("Replicator")
def copies_eightfold(at, start):
    for far in (8, 16, 32):
        ring = [(dx, dy) for dx in (-far, 0, far) for dy in (-far, 0, far) if dx or dy]
        assert live(at(far)) == shifted(start.cells, *ring)


@claim("2x2")
def stays_in_blocks(at, start):
    for generation in range(1, 15):
        field = at(generation).to_array(at(generation).bounds)
        assert np.array_equal(field, np.kron(field[::2, ::2], np.ones((2, 2))))
        assert (at(generation) == start.cells) == (generation == 14)


@claim("Serviettes")
def lace(at, start):
    assert at(40) == at(40).turned(1) == at(40).flipped("x") and at(40).population > 1000
    assert not live(at(40)) & live(at(41))


@claim("AntiLife")
def holes_glide(at, start):
    assert start.rule.transition.table & 1
    assert at(4) == start.cells.moved(1, 1)


@claim("Hexagonal Life", "Just Friends")
def calms_down(at, start):
    calm = at(300)
    assert 0 < calm.population < start.cells.population / 2
    assert at(301) != calm
    assert any(at(generation) == calm for generation in range(302, 1200))


@claim("Snowflake")
def freezes(at, start):
    assert at(1).population == 7
    earlier, flake = live(at(10)), live(at(20))
    assert earlier < flake == {(x - y, x) for x, y in flake}


@claim("Ulam-Warburton")
def branches(at, start):
    assert [at(generation).population for generation in range(8)] == [1, 5, 9, 21, 25, 37, 49, 85]
    assert max(abs(x) + abs(y) for x, y in live(at(15))) == 15


@claim("tlife")
def flies(at, start):
    assert at(5) in (start.cells.moved(0, 1), start.cells.moved(0, -1))


@claim("Bugs")
def crawl(at, start):
    earlier, later = at(200), at(260)
    assert 100 < later.population < start.cells.population / 5
    assert len(live(earlier) & live(later)) < later.population / 2


@claim("Brian's Brain", "Star Wars")
def sparks_fly(at, start):
    box = at(100).bounds
    assert max(box.x, box.y, -box.right, -box.bottom) < -60
    assert at(100).highest_state == {"Brian's Brain": 2, "Star Wars": 3}[start.name]


@claim("Fireworks")
def glows(at, start):
    assert {state for _, _, state in at(50).cells().tolist()} == set(range(1, 21))
    assert at(50).bounds.width > 100


@claim("WireWorld")
def ticks(at, start):
    end = max(live(start.cells))
    arrivals = [generation for generation in range(100) if end in live(at(generation), 1)]
    assert len(arrivals) > 3 and set(np.diff(arrivals)) == {12}


@claim("LifeHistory")
def remembers(at, start):
    life = run(replace(start, rule=LIFE))
    assert live(at(50)) == set().union(*(live(life(generation)) for generation in range(51)))
    assert live(at(50), 1) == live(life(50))


@claim("Rule 30")
def stripes_and_chaos(at, start):
    rows = at(60).to_array(Rect(-60, 0, 121, 61))
    assert len({tuple(rows[y, 60 - y : 68 - y]) for y in range(20, 60)}) <= 2
    assert len({tuple(rows[y, 60:68]) for y in range(20, 60)}) > 30


@claim("Rule 90")
def sierpinski(at, start):
    assert live(at(31)) == {(2 * k - y, y) for y in range(32) for k in range(y + 1) if k & y == k}


@claim("Rule 110")
def grows_left(at, start):
    assert at(50).bounds == Rect(-50, 0, 51, 51)


@claim("Langton's Loops")
def has_a_daughter(at, start):
    daughter = start.cells.moved(11, 0)
    assert at(151).cropped(daughter.bounds) == daughter
    assert at(302).population > 3.9 * daughter.population


@claim("JvN29")
def grows_a_wire(at, start):
    lap = start.cells.population
    earlier, later = live(at(5 * lap)), live(at(10 * lap))
    assert live(start.cells) < earlier < later and len(later - earlier) > 30
