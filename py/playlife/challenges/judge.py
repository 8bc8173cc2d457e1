"""Judges an answer: first the limits, then every goal in every case, and then the score."""

from dataclasses import replace

from playlife.analysis.edges import is_inside
from playlife.challenges.cells import FARTHEST, MOST_CELLS, Cells, cells_of
from playlife.challenges.goals import TESTS, lifespan
from playlife.challenges.limits import check_limits
from playlife.challenges.model import Terms
from playlife.challenges.run import Run
from playlife.challenges.verdict import Unsolved, Verdict
from playlife.errors import sentence
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.rules import LIFE
from playlife.snapshot import Snapshot


def judge(terms: Terms, answer: Snapshot) -> Work[Verdict]:
    """Judge the answer's cells as generation 0."""
    try:
        cells = _cells(terms, answer)
        yield from check_limits(terms, cells)
        if not cells and any(goal.kind != "predict" for case in terms.cases for goal in case.goals):
            raise Unsolved(sentence("The board is empty."), 0)
    except Unsolved as end:
        return end.verdict
    scores = []
    for index, case in enumerate(terms.cases):
        run = Run(terms, cells | case.add)
        try:
            for goal in case.goals:
                yield from TESTS[goal.kind](goal, run, terms)
            if terms.score:
                scores.append((yield from _score(terms, cells, run)))
        except Unsolved as end:
            return replace(end.verdict, case=index if len(terms.cases) > 1 or case.add else None)
        yield
    worst = min if terms.score in ("lifespan", "period") else max
    return Verdict(True, sentence("Solved."), score=worst(scores) if scores else None)


def oversized(cells: Quadtree) -> Unsolved | None:
    box = cells.bounds
    if box and (cells.population > MOST_CELLS or max(-box.x, -box.y, box.right, box.bottom) > FARTHEST):
        template = sentence("An answer has at most {count} cells, within {distance} of the origin.")
        return Unsolved(template, count=f"{MOST_CELLS:,}", distance=f"{FARTHEST:,}")
    return None


def _cells(terms: Terms, answer: Snapshot) -> Cells:
    # Text that names no rule is read as Life, so Life stands for the challenge's rule.
    if answer.rule not in (terms.rule, LIFE):
        raise Unsolved(sentence("This challenge is played in the rule {rule}."), rule=str(terms.rule))
    if refusal := oversized(answer.cells):
        raise refusal
    box, grid = answer.cells.bounds, terms.rule.grid
    cells = cells_of(answer.cells)
    if grid.kind and not all(is_inside(cell, grid) for cell in cells):
        raise Unsolved(sentence("Some cells are outside the grid."), 0, box)
    return cells


def _score(terms: Terms, cells: Cells, run: Run) -> Work[int]:
    if terms.score == "cells":
        return len(cells ^ terms.start)
    if terms.score == "population":
        return len(cells)
    if terms.score == "period":
        return (yield from run.fate()).period or 0
    return (yield from lifespan(run))
