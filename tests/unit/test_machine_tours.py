"""The tours read cleanly, and what they say is so. test_translations.py sees that all of it has Chinese."""

from itertools import pairwise

import numpy as np
import pytest

import playlife
import sentences
from playlife.app.messages.metafy import PERIOD
from playlife.catalogue import machines, metapixels
from playlife.formats.links.generated import PITCH
from playlife.public.sources import snapshot_of
from playlife.quadtree import Quadtree, Rect
from playlife.scripts import reader, syntax
from playlife.scripts.camera_path import CameraView, place_label
from playlife.scripts.warnings import warnings_about

CHINESE = {key for table in sentences.translations().values() for key in table}


def script_of(slug):
    return reader.read(syntax.split(machines.get(slug).tour.splitlines()).commands)


def run(slug, generation=0):
    universe = playlife.load(machines.get(slug).pattern)
    universe.advance(generation)
    return universe


def labelled(slug, generation):
    """Where each label that shows at that generation is."""
    labels = script_of(slug).labels
    looks = [
        (each.text, place_label(each, (0, 0), generation, CameraView(0, 0, each.zoom))) for each in labels
    ]
    return {text: (int(look.x), int(look.y)) for text, look in looks if look.opacity}


def ships(universe, lane, axis):
    """Where along a lane each ship begins."""
    taken = np.flatnonzero(universe.to_array(lane).any(axis=1 - axis))
    return (taken[np.diff(taken, prepend=-99) > 4] + lane[1 - axis]).tolist()


def is_prime(number):
    return all(number % divisor for divisor in range(2, number))


@pytest.mark.parametrize("machine", machines.entries(), ids=lambda machine: machine.slug)
def test_a_tour_is_short_and_reads_without_complaint(machine):
    lines, script = machine.tour.splitlines(), script_of(machine.slug)
    assert (warnings_about(script, lines), syntax.split(lines).prose) == ([], ())
    assert script.labels and not script.autostart
    assert all(waypoint.caption in CHINESE for waypoint in script.waypoints)
    legs = pairwise(script.waypoints)
    seconds = sum(end.seconds or (end.generation - start.generation) / end.rate for start, end in legs)
    assert 15 < seconds < 60


def test_each_prime_labels_its_ship():
    labels = labelled("four-prime-sieves", 2400)
    assert list(map(int, labels)) == list(filter(is_prime, range(2, 30)))
    found = ships(run("four-prime-sieves", 2400), (612, -900, 20, 1240), axis=0)
    assert [y for _, y in labels.values()] == pytest.approx(found, abs=4)


def test_each_pair_of_twins_labels_its_ship():
    labels = {text: place for text, place in labelled("twin-primes", 7800).items() if text[0].isdigit()}
    assert list(labels) == [f"{n}, {n + 2}" for n in range(5, 60) if is_prime(n) and is_prime(n + 2)]
    found = ships(run("twin-primes", 7800), (-4000, 230, 4000, 20), axis=1)
    assert [x for x, _ in labels.values()] == pytest.approx(found, abs=4)


def test_the_tubs_go_in_the_order_of_their_primes():
    universe = run("fermat-primes")
    for generation, left in {30: 4, 130: 3, 140: 3, 1700: 2, 30_000: 2, 30_600: 1}.items():
        universe.advance(generation - universe.generation)
        tubs = [universe.to_array((132 + 4 * at, 644 - 4 * at, 3, 3)).sum() == 4 for at in range(4)]
        assert tubs == [False] * (4 - left) + [True] * left


def test_the_racers_label_stays_with_it():
    racing, idle = run("racetrack"), run("racetrack")
    start = snapshot_of(racing).cells
    idle.set_array(np.zeros((7, 7)), 164, 90)
    for generation in (60, 240, 540, 720, 960, 1260, 1620):
        for universe in (racing, idle):
            universe.advance(generation - universe.generation)
        racer = snapshot_of(racing).cells.combined(snapshot_of(idle).cells, "xor").bounds
        name = "Gap" if racing.population < idle.population else "Racer"
        assert labelled("racetrack", generation)[name] == pytest.approx(racer[:2], abs=11)
    racing.advance(1800 - racing.generation)
    assert snapshot_of(racing).cells == start


def test_the_star_gates_ships_gain_16_cells():
    universe = run("star-gate", 300)
    upper, lower = (ships(universe, (160, y, 200, 8), axis=1) for y in (66, 126))
    assert np.subtract(upper, lower).tolist() == [16] * 3


def test_the_breeders_cells_grow_fourfold_in_twice_the_time():
    early, late = (run("gospers-breeder", generation).population for generation in (20_000, 40_000))
    assert late / early == pytest.approx(4, abs=0.1)


def test_the_spacefillers_stripes_are_still_and_half_alive():
    early, late = (run("spacefiller", generation).to_array((0, -10, 50, 50)) for generation in (200, 301))
    assert (early == late).all() and early.mean() == 0.5


def test_the_ticker_has_an_eater_for_each_of_eleven_rows():
    assert playlife.census(playlife.load(run("ticker").to_array((0, 200, 100, 400))))["eater1"] == 11


def test_the_hotel_keeps_gaining_guests():
    first, second, third = (run("infinite-glider-hotel", 3072 * laps).population for laps in (1, 2, 3))
    assert second - first == third - second == 24 * 5


@pytest.mark.parametrize(
    ("slug", "period", "area", "cycle", "move"),
    [
        ("spaceship-factory", 416, Rect(1100, 400, 166, 120), 5, (2, 0)),
        ("cordership-gun", 784, Rect(1000, 1000, 250, 250), 96, (8, 8)),
    ],
)
def test_a_gun_has_the_period_and_its_ships_the_speed_given(slug, period, area, cycle, move):
    def cells(generations):
        return snapshot_of(run(slug, 12 * period + generations)).cells

    assert cells(0).cropped(area) == cells(period).cropped(area) != cells(period // 2).cropped(area)
    flying = cells(0).cropped(area).moved(*move)
    assert flying == cells(cycle).cropped(flying.bounds)


def test_the_jagged_line_is_of_blocks():
    trail = run("jagged-lines", 51_480).to_array((-400, -4000, 900, 2000))
    assert set(playlife.census(playlife.load(trail))) == {"block"}


def test_the_metacatacrysts_specks_have_the_cells_given():
    cells = machines.get("metacatacryst").pattern.cells
    for text, (x, y) in labelled("metacatacryst", 0).items():
        assert text == f"{cells.cropped(Rect(x - 4000, y - 4000, 8000, 8000)).population} cells"


def test_the_other_rule_is_the_one_named():
    tile = machines.get("another-rule-in-life").pattern.cells.framed(51 * PITCH, 54 * PITCH, 7)
    assert str(metapixels.read(Quadtree(tile.nodes), Rect(0, 0, PITCH, PITCH))[1]) == "B35/S236"


def test_the_squares_labelled_on_and_off_are_so():
    generation = 8 * PERIOD + 16_000
    universe, labels = run("life-in-life", generation), labelled("life-in-life", generation)
    lit = {name: universe.to_array((*labels[name], 100, 100)).any() for name in ("On", "Off")}
    assert lit == {"On": True, "Off": False}
