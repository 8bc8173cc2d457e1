"""The bitboard against sets of cells, and what counts as a pattern's action."""

import random
from collections import Counter

import pytest

from playlife.app.entry_speed import speed_for
from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import live_cells
from playlife.motion.action import BUSY_PART, EVERYTHING, LARGEST, NOTHING, ActionTracker
from playlife.motion.bitboard import Bitboard
from playlife.motion.boxes import grown
from playlife.public.universe import Universe

LIFE = (3,), (2, 3)


def packed(board, cells):
    x, y, width, height = board.area
    return sum(1 << (b - y) * width + a - x for a, b in cells if 0 <= a - x < width and 0 <= b - y < height)


def naive_step(cells, birth, survival):
    around = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
    return {cell for cell in {*cells, *around} if around[cell] in (survival if cell in cells else birth)}


def box_of(cells):
    if not cells:
        return None
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


@pytest.mark.parametrize("seed", range(40))
def test_a_bitboard_steps_counts_and_measures_as_a_set_does(seed):
    rng = random.Random(seed)
    birth, survival = rng.sample(range(1, 9), rng.randint(0, 4)), rng.sample(range(9), rng.randint(0, 6))
    x, y, width, height = area = rng.randint(-(10**20), 10**20), -7, rng.randint(1, 20), rng.randint(1, 20)
    cells = {(x + rng.randrange(width), y + rng.randrange(height)) for _ in range(rng.randint(1, 300))}
    board = Bitboard(grown(area, 4))
    bits = packed(board, cells)
    for _ in range(3):
        cells, bits = naive_step(cells, birth, survival), board.stepped(bits, (birth, survival))
        assert (bits, board.population(bits), board.bounds(bits)) == (
            packed(board, cells),
            len(cells),
            box_of(cells),
        )
    other = Bitboard((x + rng.randint(-9, 9), y + rng.randint(-9, 9), 17, 11))
    assert other.taken(board, bits) == packed(other, cells)
    assert other.filled(area) == packed(other, [(x + a, y + b) for a in range(width) for b in range(height)])


def watch(slug, generations, every):
    """The last box that was to be kept in sight, the action, and the cells."""
    universe = Universe(lexicon.get(slug).pattern)
    action = ActionTracker(universe.bounds, fitted=True)
    for _ in range(generations // every):
        universe.advance(every)
        cells = {(x, y) for x, y, _ in universe.cells().tolist()}
        box = action.look(universe.bounds, LIFE, lambda board, cells=cells: packed(board, cells))
    return box, action, cells


def outside(box, cells):
    x, y, width, height = box
    return [(a, b) for a, b in cells if not (0 <= a - x < width and 0 <= b - y < height)]


def test_the_acorns_action_is_all_but_its_escaped_gliders():
    box, _, cells = watch("acorn", 1000, 100)
    escaped = outside(box, cells)
    assert len(escaped) >= 10
    later = set(escaped)
    for _ in range(4):
        later = naive_step(later, *LIFE)
    assert len(later) == len(escaped) and not later & cells - set(escaped)
    assert max(box[2:]) < max(box_of(cells)[2:]) / 2


def test_a_guns_action_is_the_gun_and_the_start_of_its_stream():
    box, _, cells = watch("gosper-glider-gun", 3000, 300)
    assert not outside(box, live_cells(lexicon.get("gosper-glider-gun")))
    assert 9 < box[3] <= 9 + 12 and box_of(cells)[3] > 700


@pytest.mark.parametrize("slug", ["glider", "lwss", "copperhead", "sir-robin"])
def test_a_spaceship_is_its_own_action(slug):
    box, _, cells = watch(slug, 5000, 1000)
    assert box == box_of(cells)


def test_a_puffers_action_is_its_front_once_the_trail_is_long():
    box, action, cells = watch("blinker-puffer", 1600, 50)
    whole = box_of(cells)
    assert action.focus == BUSY_PART and max(box[2:]) < 100 < LARGEST < max(whole[2:])
    assert box[0] == whole[0] or box[0] + box[2] == whole[0] + whole[2]


def test_what_is_busy_all_round_is_watched_whole():
    action, start = ActionTracker((0, 0, 9, 9), fitted=True), live_cells(lexicon.get("r-pentomino"))
    cells = [(x + far, y) for x, y in start for far in (0, LARGEST + 9)]
    action.look(box_of(cells), LIFE, lambda board: packed(board, cells))
    assert action.focus == EVERYTHING


def test_a_view_of_one_part_is_left_alone():
    action, cells = ActionTracker((0, 0, 10, 10), fitted=False), live_cells(lexicon.get("gosper-glider-gun"))
    assert action.look(box_of(cells), LIFE, lambda board: packed(board, cells)) is None
    assert action.focus == NOTHING


@pytest.mark.parametrize(
    ("slug", "speed"),
    [
        ("blinker", 2),
        ("pentadecathlon", 10),
        ("glider", 10),
        ("copperhead", 30),
        ("gosper-glider-gun", 20),
        ("acorn", 60),
    ],
)
def test_an_entry_has_a_speed_that_suits_it(slug, speed):
    assert speed_for(lexicon.get(slug)).rate == speed
