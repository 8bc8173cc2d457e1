"""Turns and flips obey their laws on every grid and lattice, or are refused."""

import random
from itertools import product

import pytest

import playlife
from playlife import PatternError
from playlife.app.board.tools.ghost import Ghost
from playlife.quadtree import Quadtree, Rect
from playlife.rules import parse_rule

MOVES = {
    "1": lambda p: p.turn(1),
    "2": lambda p: p.turn(2),
    "3": lambda p: p.turn(-1),
    "x": lambda p: p.flip("x"),
    "y": lambda p: p.flip("y"),
}
# Each move as the images of the two unit vectors, written as complex numbers.
IMAGES = {"0": (1, 1j), "1": (1j, -1), "2": (-1, -1j), "3": (-1j, 1), "x": (-1, 1j), "y": (1, -1j)}
SQUARES = {
    "123xy": ["", ":T8,8", ":T7,7", ":P8,8", ":P7,7", ":C8,8", ":C7,7"],
    "2xy": [
        ":T20,21",
        ":T8,10",
        ":P7,8",
        ":P7,9",
        ":T0,8",
        ":P7,0",
        ":C7,8",
        ":K8*,8",
        ":K7,8*",
        ":K7*,7",
        ":T8+4,8",
        ":T7,8-4",
    ],
    "2": [":T8+1,8", ":T7,7-2", ":S8", ":S7"],
    "y": [":K8*+1,8", ":K8*+1,7"],
    "x": [":K7,8*+1"],
}
TRIANGLES = {
    "": "2xy",
    ":T8,8": "y",
    ":P9,8": "2xy",
    ":T9,8": "2xy",
    ":P9,7": "x",
    ":P8,7": "2",
    ":T10,7": "2",
}
ALLOWED = {
    **{f"B3/S23{grid}": moves for moves, grids in SQUARES.items() for grid in grids},
    **{f"B2/S34H{grid}": "2" for grid in ("", ":T8,8", ":P7,8", ":T8+1,7")},
    **{f"R1,C2,S3-5,B4,NL{grid}": moves for grid, moves in TRIANGLES.items()},
    "R2,C2,S5-9,B6-8:T9,9": "123xy",
}


def composed(first, then):
    across, down = IMAGES[then]
    images = tuple(image.real * across + image.imag * down for image in IMAGES[first])
    return next((name for name in IMAGES if IMAGES[name] == images), None)


@pytest.mark.parametrize(("rule", "allowed"), ALLOWED.items())
def test_a_move_obeys_the_laws_or_is_refused(rule, allowed):
    for seed in range(3):
        rng = random.Random(seed)
        p = playlife.read([[int(rng.random() < 0.4) for _ in range(7)] for _ in range(7)], rule=rule)
        assert p.turn(4) == p.turn(0) == p
        moved = {"0": p} | {name: MOVES[name](p) for name in allowed}
        for name in allowed:
            for generations in (1, 7):
                assert moved[name].after(generations) == MOVES[name](p.after(generations))
        for first, then in product(allowed, repeat=2):
            if both := composed(first, then):
                assert MOVES[then](moved[first]) == moved[both]
    for name in MOVES.keys() - set(allowed):
        with pytest.raises(PatternError, match=r"turn|flip"):
            MOVES[name](p)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize("size", [(6, 6), (7, 4), (4, 7), (5, 9)])
def test_the_page_turns_and_flips_a_selection_by_the_same_laws(rule, size):
    rng, rule = random.Random(1), parse_rule(rule)
    cells = Quadtree.from_cells([cell for cell in product(*map(range, size)) if rng.random() < 0.5])
    ghost = Ghost.of(cells, Rect(0, 0, *size), rule)
    pairs = [(lambda each, axis=axis: each.flipped(axis),) * 2 for axis in "xy"]
    if rule.traits.lattice == "squares":
        pairs.append((lambda each: each.turned(1), lambda each: each.turned(-1)))
    else:
        with pytest.raises(PatternError, match="no quarter turn"):
            ghost.turned(1)
    later = Ghost.of(ghost.rephased(3, rule, 0).cells, ghost.frame, rule)
    for move, inverse in pairs:
        back = inverse(move(ghost))
        assert (back.cells, back.frame) == (cells, ghost.frame)
        assert move(ghost).rephased(3, rule, 0).cells == move(later).cells
