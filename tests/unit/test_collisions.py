from collections import Counter

import playlife
from playlife.analysis.collisions import two_glider_collisions
from playlife.app.site.collisions import groups
from playlife.catalogue.lexicon import collisions


def test_the_shelf_holds_what_the_engine_finds():
    assert list(collisions.by_slug().values()) == two_glider_collisions()


def test_the_counts_are_the_lexicons():
    ways = Counter()
    for group in groups():
        ways[group["name"] or ("other" if group["output"] else "nothing")] += len(group["members"])
    assert ways.total() == 71
    assert [ways[name] for name in ("nothing", "block", "eater1", "honey farm", "pond")] == [28, 6, 1, 5, 2]


def test_each_starts_as_two_gliders_and_leaves_what_it_says():
    for collision in collisions.by_slug().values():
        universe = playlife.load(collision.cells)
        assert playlife.census(universe) == {"glider": 2}
        universe.advance(collision.generation + 100)
        assert playlife.census(universe) == collision.output
