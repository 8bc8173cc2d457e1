"""A rule written as a function, against CellPyLib and a Numba loop. A row is skipped without its peer.

It needs no browser, so it also runs on its own: PYTHONPATH=py python tests/benchmarks/functions.py
"""

from functools import partial
from importlib.util import find_spec
from statistics import median
from time import process_time

import numpy as np

from playlife import Rule, arrays

SIDES_AND_GENERATIONS = {"Play Life": (256, 200), "Numba": (256, 200), "CellPyLib": (64, 5)}


def life(cell, neighbours):
    alive = 0
    for each in neighbours:
        alive += each
    return (alive == 3) | (cell == 1) & (alive == 2)


def brain(cell, neighbours):
    firing = 0
    for each in neighbours:
        firing += each == 1
    return 2 if cell == 1 else int(cell == 0 and firing == 2)


def rock_paper_scissors(cell, neighbours):
    winner, winners = 0 if cell == 2 else cell + 1, 0
    for each in neighbours:
        winners += each == winner
    return winner if winners >= 3 else cell


def scrambled(states, cell, around):
    """A rule with no pattern, whose table is as large as any."""
    return (hash((cell, around)) >> 9) % states if cell or any(around[1:]) else 0


RULES = {"Life": (life, 2), "Brian's Brain": (brain, 3), "Rock, paper, scissors": (rock_paper_scissors, 3)}


def with_playlife(function, states):
    return partial(arrays.evolve, rule=Rule.from_function(function, states))


def with_cellpylib(function, _states):
    import cellpylib

    def apply(square, _place, _time):
        cells = square.ravel().tolist()
        return function(cells.pop(4), cells)

    def evolve(board, generations):
        return cellpylib.evolve2d(board[None], generations + 1, apply, memoize=True)[-1]

    return evolve


def with_numba(function, _states):
    import numba

    rule = numba.njit(function)

    @numba.njit
    def evolve(board, generations):
        side = len(board)
        now, later = np.zeros((side + 2, side + 2), np.uint8), np.zeros((side + 2, side + 2), np.uint8)
        now[1:-1, 1:-1] = board
        for _ in range(generations):
            for y in range(1, side + 1):
                now[y, 0], now[y, side + 1] = now[y, side], now[y, 1]
            for x in range(side + 2):
                now[0, x], now[side + 1, x] = now[side, x], now[1, x]
            for y in range(side):
                up, row, down, target = now[y], now[y + 1], now[y + 2], later[y + 1]
                for x in range(side):
                    around = (
                        up[x],
                        up[x + 1],
                        up[x + 2],
                        row[x],
                        row[x + 2],
                        down[x],
                        down[x + 1],
                        down[x + 2],
                    )
                    target[x + 1] = rule(row[x + 1], around)
            now, later = later, now
        return now[1:-1, 1:-1].copy()

    return evolve


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def report(_visit, runs):
    makers = {"Play Life": with_playlife}
    makers |= {"Numba": with_numba} if find_spec("numba") else {}
    makers |= {"CellPyLib": with_cellpylib} if find_spec("cellpylib") else {}
    random = np.random.default_rng()
    print("| Rule | Run by | To the first generation, ms | Million cells a second |\n|---|---|--:|--:|")
    for name, (function, states) in RULES.items():
        steppers = {}
        for maker, make in makers.items():
            side, generations = SIDES_AND_GENERATIONS[maker]
            soup = partial(random.integers, 0, states, (side, side), np.uint8)
            steppers[maker], making = timed(make, function, states)
            first = making + timed(steppers[maker], soup(), 1)[1]
            speeds = []
            for board in [soup() for _ in range(runs)]:
                result, seconds = timed(steppers[maker], board, generations)
                assert np.array_equal(result, steppers["Play Life"](board, generations))
                speeds.append(side**2 * generations / seconds / 1e6)
            print(f"| {name} | {maker} | {1000 * first:,.0f} | {median(speeds):,.2f} |", flush=True)
    print("\n| Made by | States | ms |\n|---|--:|--:|")
    for make, sizes in (Rule.from_function, (2, 3, 4)), (Rule.from_counts, (8, 10)):
        for states in sizes:
            seconds = timed(make, partial(scrambled, states), states)[1]
            print(f"| `{make.__name__}` | {states} | {1000 * seconds:,.0f} |", flush=True)


if __name__ == "__main__":
    report(None, 3)
