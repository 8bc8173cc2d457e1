"""Every challenge of the course can be solved, refuses wrong answers, and has the best score that it claims."""

import json
import re
from itertools import combinations, product
from pathlib import Path

import pytest
import z3

import chinese
import playlife
import sentences
from playlife import challenges
from playlife.challenges.cells import read_cells, tree_of
from playlife.challenges.goals import TESTS
from playlife.challenges.limits import check_limits
from playlife.challenges.model import HIGHER_IS_BETTER
from playlife.quadtree.slices import finish
from playlife.snapshot import Snapshot

COURSE = challenges.entries()
# For each challenge, the cells to change in the start for an answer that keeps to the limits and just fails.
NEAR_MISSES = json.loads((Path(__file__).parents[1] / "data/course-near-misses.json").read_bytes())
CHINESE = json.loads(sentences.TRANSLATIONS.with_name("zh-CN-course.json").read_bytes())

every_challenge = pytest.mark.parametrize("challenge", COURSE, ids=lambda challenge: challenge.slug)


def check(challenge, cells):
    return challenge.check(Snapshot(tree_of(cells), challenge.terms.rule))


def cells_in(x, y, width, height):
    return list(product(range(x, x + width), range(y, y + height)))


@every_challenge
def test_the_solution_passes_with_the_best_score(challenge):
    verdict = challenge.check(challenge.solution)
    assert verdict.solved, verdict.reason
    assert verdict.score == (challenge.best.score if challenge.score else None)


@every_challenge
def test_the_start_and_an_empty_board_fail(challenge):
    for cells in (challenge.terms.start, ()):
        verdict = check(challenge, cells)
        assert not verdict.solved
        assert not verdict.undecided


@every_challenge
def test_an_edit_outside_the_region_fails(challenge):
    region, solution = challenge.limits.region, {(x, y) for x, y, _ in challenge.solution.cells().tolist()}
    verdict = check(challenge, solution ^ {(region.right, region.y)})
    assert (verdict.solved, verdict.reason) == (False, "Cells changed outside the region: 1.")


@every_challenge
def test_a_near_miss_keeps_the_limits_and_fails(challenge):
    answer = challenge.terms.start ^ read_cells(NEAR_MISSES[challenge.slug], "answer")
    finish(check_limits(challenge.terms, answer))
    verdict = check(challenge, answer)
    assert not verdict.solved
    assert not verdict.undecided


@pytest.mark.parametrize(
    ("slug", "most"),
    [("too-crowded", 1), ("a-long-life", 5), ("carve-a-still-life", 3), ("steady-the-table", 3)],
)
def test_no_answer_beats_a_proved_score(slug, most):
    challenge = challenges.get(slug)
    region, start = cells_in(*challenge.limits.region), challenge.terms.start
    edits = (edit for count in range(most + 1) for edit in combinations(region, count))
    verdicts = [challenge.check(challenge.solution), *(check(challenge, start ^ set(edit)) for edit in edits)]
    best = max if challenge.higher_is_better else min
    assert not any(verdict.undecided for verdict in verdicts)
    assert (best(verdict.score for verdict in verdicts if verdict.solved), True) == challenge.best


def test_fewer_cells_cannot_mend_the_gun():
    """They die at once, which leaves the start, and that fails."""
    challenge = challenges.get("mend-the-gun")
    region, start = cells_in(*challenge.limits.region), challenge.start
    for count in range(1, challenge.best.score):
        for edit in combinations(region, count):
            answer = playlife.read(Snapshot(tree_of(challenge.terms.start | set(edit)), challenge.terms.rule))
            assert answer.after(1) == start.after(1)


@pytest.mark.parametrize("slug", ["the-last-cell", "a-heart", "a-secret-message"])
def test_no_smaller_past_exists(slug):
    challenge = challenges.get(slug)
    (goal,), (x, y, width, height) = challenge.cases[0].goals, challenge.limits.region
    first = {cell: z3.Bool(str(cell)) for cell in cells_in(x, y, width, height)}
    board, dead = first, z3.BoolVal(False)
    for step in range(1, goal.after + 1):
        later = {}
        for i, j in cells_in(x - step, y - step, width + 2 * step, height + 2 * step):
            around = [board.get(cell, dead) for cell in cells_in(i - 1, j - 1, 3, 3) if cell != (i, j)]
            later[i, j] = z3.And(z3.AtMost(*around, 3), z3.AtLeast(*around, board.get((i, j), dead), 3))
        board = later
    solver = z3.SolverFor("QF_FD")
    solver.add(*(alive == (cell in goal.picture) for cell, alive in board.items()))
    for most, expected in ((challenge.best.score, z3.sat), (challenge.best.score - 1, z3.unsat)):
        solver.add(z3.AtMost(*first.values(), most))
        assert solver.check() == expected


def test_the_course_uses_every_goal_and_limit():
    assert len(COURSE) >= 30
    assert {goal.kind for each in COURSE for case in each.cases for goal in case.goals} == set(TESTS)
    assert {each.score for each in COURSE} == {"", *HIGHER_IS_BETTER}
    assert {each.limits.only for each in COURSE} == {"", "add", "remove"}


def test_the_first_two_chapters_fit_a_phone():
    early = list(dict.fromkeys(each.chapter for each in COURSE))[:2]
    for each in COURSE:
        if each.chapter in early:
            xs, ys = zip(*each.terms.start, *cells_in(*each.limits.region), strict=True)
            assert max(max(xs) - min(xs), max(ys) - min(ys)) < 12, each.slug


def test_every_challenge_links_to_the_lexicon():
    slugs = {entry.slug for entry in playlife.lexicon.entries()}
    assert [each.slug for each in COURSE if not each.lexicon or set(each.lexicon) - slugs] == []


def test_the_chinese_is_whole_and_has_nothing_to_spare():
    english = {case.name for each in COURSE for case in each.cases if case.name}
    english |= {case.label for each in COURSE for case in each.cases if len(case.label) > 1}
    english |= {
        getattr(each, key) for each in COURSE for key in ("chapter", "title", "task", "hint", "taught")
    }
    assert set(CHINESE) == english
    assert not (faults := chinese.report(CHINESE.values())), faults
    assert [key for key, value in CHINESE.items() if not re.search("[一-鿿]", value)] == []


def test_the_chinese_agrees_with_the_rest_of_the_page():
    """The course's translations are added to the page's, so a shared sentence would be replaced."""
    tables = sentences.translations().values()
    assert [key for table in tables for key, value in table.items() if CHINESE.get(key, value) != value] == []
