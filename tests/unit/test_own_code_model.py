"""The model of the lab that runs the user's step function, and its exercise."""

import random

import numpy as np
import pytest

from playlife.arrays import evolve
from playlife.labs.own_code import EXAMPLES, Automaton, CodeError, check_life, race


def example(slug, **options):
    return Automaton(EXAMPLES[slug].code, **options)


def after(run, generations):
    run.advance(generations)
    return run.grid


@pytest.mark.parametrize(
    ("slug", "sliders"), [("noisy-life", {"NOISE": 0}), ("asynchronous-life", {"SHARE": 1})]
)
def test_without_chance_the_variants_are_life(slug, sliders):
    run = example(slug, sliders=sliders)
    expected = evolve(run.grid, 20)
    assert np.array_equal(after(run, 20), expected)
    assert not np.array_equal(after(example(slug), 20), expected)


def test_orbium_glides_and_keeps_its_mass():
    run = example("lenia")
    first = after(run, 50)
    mass, later = run.population, after(run, 40)
    overlap = np.fft.irfft2(np.fft.rfft2(later) * np.fft.rfft2(first).conj())
    shift = (np.array(np.unravel_index(overlap.argmax(), overlap.shape)) + 64) % 128 - 64
    assert np.hypot(*shift) > 15 and overlap.max() > 0.95 * (first**2).sum()
    run.advance(1000)
    assert mass > 200 and run.population == pytest.approx(mass, rel=0.02)


def test_sand_and_balls_are_conserved_and_the_ant_builds_its_road():
    assert after(example("sandpile"), 50).sum() == 50 * 24
    balls = example("billiard-balls")
    first = balls.grid
    assert np.array_equal(after(balls, 200) == 2, first == 2)
    assert balls.grid.sum() == first.sum() and not np.array_equal(balls.grid, first)
    ant = example("langtons-ant", sliders={"MOVES": 104})
    marked = (after(ant, 100) % 2).sum()
    assert (after(ant, 1) % 2).sum() == marked + 12


@pytest.mark.parametrize("chance", ["random.random()", "np.random.rand()"])
def test_a_seed_repeats_any_chance_and_leaves_the_callers_alone(chance):
    code = f"import random\ndef step(grid): return [[{chance}, grid[0][0]]]"
    state = random.getstate()
    one, again, other = (after(Automaton(code, seed), 3).tolist() for seed in (1, 1, 2))
    assert one == again != other and one[0][0] != one[0][1]
    assert random.getstate() == state


def test_sliders_reach_the_top_level_and_the_next_step():
    code = "\ufeffA = 2  # slider 1 to 5\r\nB = 0  # 滑块 -1 到 0.5\r\nC = A * 2\r\nstep = lambda grid: [[A, B, C]]"
    run = Automaton(code, sliders={"A": 99})
    run.adjust("B", -0.25)
    assert after(run, 1).tolist() == [[5, -0.25, 10]]


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef step(grid)\n  pass", 2, "SyntaxError"),
        ("def f():\n  return [][0]\ndef step(grid):\n  return f()", 2, "IndexError"),
        ("\nwhile True: pass", 2, "Can it ever end"),
        ("def step(grid):\n  while 1:\n    try: pass\n    except: pass", 2, "Can it ever end"),
        ("\ndef step(grid):\n  grid[0][0] = 9", 2, "gave nothing back"),
        ("def step(grid): return [[1], [1, 2]]", 1, "equally long"),
        ("def step(grid): return [['#']]", 1, "rows of numbers"),
        ("def step(grid): return [[float('nan')]]", 1, "not a number"),
        ("def step(grid): raise SystemExit", 1, "SystemExit"),
        ("A = 9  # slider 0 to 1", 1, "A slider needs"),
        ("SIZE = 9999\nstep = list", None, "from 1 to 512"),
        ("", None, "def step"),
    ],
)
def test_a_failure_names_its_cause_and_line(code, line, words):
    with pytest.raises(CodeError, match=words) as caught:
        Automaton(code, seconds=0.02).advance()
    assert caught.value.line == line


PUPIL = """
def count(grid, r, c):
    total = 0
    for i in range(r - 1, r + 2):
        for j in range(c - 1, c + 2):
            if (i, j) == (r, c):
                continue
            if 0 <= i < len(grid) and 0 <= j < len(grid[0]):
                total += grid[i][j]
    return total

def step(grid):
    rows, cols = len(grid), len(grid[0])
    new = [row[:] for row in grid]
    for r in range(rows):
        for c in range(cols):
            n = count(grid, r, c)
            if grid[r][c] == 1 and (n < 2 or n > 3):
                new[r][c] = 0
            elif n == 3:
                new[r][c] = 1
    return new
"""
BOUNDS = "if 0 <= i < len(grid) and 0 <= j < len(grid[0]):\n                total += grid[i][j]"
COPY, SKIP = "[row[:] for row in grid]", "(i, j) == (r, c)"
SLICES = """
import numpy as np
def step(grid):
    new = np.zeros_like(grid)
    for y, x in np.ndindex(grid.shape):
        n = grid[y-1:y+2, x-1:x+2].sum() - grid[y, x]
        new[y, x] = n == 3 or (n == 2 and grid[y, x])
    return new
"""


@pytest.mark.parametrize(
    ("code", "edges"),
    [
        (PUPIL, "dead"),
        (PUPIL.replace(BOUNDS, "total += grid[i % len(grid)][j % len(grid[0])]"), "wrap"),
        (PUPIL.replace("return new", "grid[:] = new\n    return grid"), "dead"),
        (SLICES.replace("y-1:", "max(y-1, 0):").replace("x-1:", "max(x-1, 0):"), "dead"),
        (EXAMPLES["noisy-life"].code.replace("0.0002", "0"), "wrap"),
    ],
)
def test_a_right_answer_passes(code, edges):
    verdict = check_life(code)
    assert (verdict.right, verdict.edges, verdict.mistakes) == (True, edges, [])


@pytest.mark.parametrize(
    ("code", "mistakes"),
    [
        (PUPIL.replace(COPY, "grid"), ["in place"]),
        (PUPIL.replace(COPY, "grid.copy()"), ["in place"]),
        (PUPIL.replace(SKIP, "False"), ["counts itself"]),
        (
            PUPIL.replace(SKIP, "i == 0 and j == 0 and False").replace(COPY, "grid[:]"),
            ["in place", "counts itself"],
        ),
        (PUPIL.replace("0 <= ", ""), ["negative index"]),
        (
            PUPIL.replace(BOUNDS, "try: total += grid[i][j]\n            except IndexError: pass"),
            ["negative index"],
        ),
        (SLICES, ["negative index"]),
        (PUPIL.replace("rows, cols =", "cols, rows ="), ["swapped"]),
        (PUPIL.replace("count(grid, r, c)\n", "count(grid, c, r)\n"), ["swapped"]),
        (PUPIL.replace("grid[i][j]", "grid[j][i]"), ["swapped"]),
        (
            SLICES.replace("y-1:", "max(y-1, 0):")
            .replace("x-1:", "max(x-1, 0):")
            .replace("new[y, x]", "new[x, y]"),
            ["swapped"],
        ),
        (PUPIL.replace(BOUNDS, "total += grid[i][j]"), ["off the edge"]),
        (EXAMPLES["life"].code, ["unchanged"]),
        (PUPIL.replace("n > 3", "n > 4"), []),
        (PUPIL.replace("n == 3", "n in (3, 8)"), []),
        (PUPIL.replace(BOUNDS, "if 0 <= i < len(grid): total += grid[i][j % len(grid[0])]"), []),
    ],
)
def test_a_wrong_answer_fails_and_a_classic_mistake_is_named(code, mistakes):
    verdict = check_life(code)
    assert (verdict.right, verdict.mistakes) == (False, mistakes)
    assert verdict.wrong or verdict.error
    for cell in verdict.wrong:
        assert cell.given != cell.expected == (cell.neighbours == 3 or (cell.alive and cell.neighbours == 2))


def test_the_race_gives_both_speeds():
    assert min(race(PUPIL, "dead")) > 0
