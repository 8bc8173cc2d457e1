"""Write Life yourself: checks a `step` function against the engine, and races the two."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playlife.arrays import evolve
from playlife.errors import PatternError
from playlife.labs.own_code.mistakes import recognise
from playlife.labs.own_code.program import CodeError, Grid, Program

_MOST_MARKED = 5
RACE_SIDE, _RACE_GENERATIONS, _RACE_SECONDS = 64, 100, 0.2


class WrongCell(NamedTuple):
    x: int
    y: int
    alive: bool  # Before the step.
    neighbours: int
    expected: int
    given: float


class Verdict(NamedTuple):
    """The result of a check. The fields from `board` on describe the first board that went wrong."""

    passed: int  # How many boards were right before that one.
    boards: int
    edges: str  # "dead" or "wrap", whichever the answers are nearer to.
    mistakes: list[str]
    board: Grid | None = None
    answer: Grid | None = None
    wrong: tuple[WrongCell, ...] = ()
    error: CodeError | None = None

    @property
    def right(self) -> bool:
        return self.passed == self.boards


def check_life(code: str, seconds: float = math.inf) -> Verdict:
    """Compare the code's `step` with the engine's on a series of boards. Edges may wrap or be dead.

    >>> verdict = check_life("def step(grid): return grid")
    >>> verdict.right, verdict.mistakes, verdict.wrong[0]
    (False, ['unchanged'], WrongCell(x=3, y=2, alive=False, neighbours=3, expected=1, given=0))
    """
    program, boards = Program(code, 1, {}, seconds), _boards()
    answers, error = _answers(program, boards)
    answered = boards[: len(answers)]

    def differences(edges: str) -> list[Grid]:
        return [evolve(b, 1, edges=edges) != answer for b, answer in zip(answered, answers, strict=True)]

    edges = min(("dead", "wrap"), key=lambda edges: sum(each.sum() for each in differences(edges)))
    for number, different in enumerate(differences(edges)):
        if different.any():
            board, answer = boards[number], answers[number]
            squares = sum(each.shape[0] == each.shape[1] for each in answered)
            mistakes = recognise(answered[:squares], answers[:squares]) if number < squares else ["swapped"]
            wrong = tuple(
                _wrong_cell(board, answer, x, y, edges)
                for y, x in np.argwhere(different)[:_MOST_MARKED].tolist()
            )
            return Verdict(number, len(boards), edges, mistakes, board, answer, wrong)
    if not error:
        return Verdict(len(boards), len(boards), edges, [])
    board = boards[len(answers)]
    bad_index = isinstance(error.__cause__, IndexError)
    if board.shape[0] != board.shape[1] and (bad_index or isinstance(error.__cause__, ValueError)):
        mistakes = ["swapped"]  # Every square board was right.
    else:
        mistakes = ["off the edge"] if bad_index else []
    return Verdict(len(answers), len(boards), edges, mistakes, board, error=error)


def race(code: str, edges: str = "wrap", seconds: float = math.inf) -> tuple[float, float]:
    """Generations a second of the code's `step` and of the engine, on the same soup of 64×64 cells.

    >>> yours, ours = race(EXAMPLES["noisy-life"].code)
    """
    program = Program(code, 1, {}, seconds)
    soup = (np.random.default_rng(1).random((RACE_SIDE, RACE_SIDE)) < 0.3).astype(int)
    program.step(soup, 0, program.uses_numpy)
    evolve(soup, _RACE_GENERATIONS, edges=edges)  # The first call compiles a kernel.
    return (
        program.speed(soup, _RACE_GENERATIONS, _RACE_SECONDS),
        _RACE_GENERATIONS * _calls_a_second(lambda: evolve(soup, _RACE_GENERATIONS, edges=edges)),
    )


def _calls_a_second(call: Callable[[], object]) -> float:
    began, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < _RACE_SECONDS:
        call()
        calls += 1
    return calls / elapsed


def _boards() -> list[Grid]:
    """From easy to hard: small patterns, soups clear of the edges, soups that touch them, and oblongs."""
    random = np.random.default_rng(1)

    def soup(height: int, width: int, density: float) -> Grid:
        return (random.random((height, width)) < density).astype(int)

    blinker = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
    glider = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
    inner = [blinker, np.ones((2, 2), int), glider, soup(6, 6, 0.4), soup(6, 6, 0.8)]
    whole = [soup(8, 8, 0.35), soup(12, 12, 0.3), soup(16, 16, 0.5), soup(16, 16, 0.7)]
    return (
        [np.pad(each, 2) for each in inner] + whole + [soup(6, 11, 0.4), soup(12, 7, 0.4), soup(20, 30, 0.35)]
    )


def _answers(program: Program, boards: list[Grid]) -> tuple[list[Grid], CodeError | None]:
    """The code's answers, up to the first board on which it fails, and that failure."""
    answers: list[Grid] = []
    for board in boards:
        try:
            answer = program.step(board, 0, program.uses_numpy)
            if answer.shape != board.shape:
                reason = PatternError(
                    "The new grid must have {rows} rows of {columns} cells, as the old one has.",
                    rows=board.shape[0],
                    columns=board.shape[1],
                )
                raise CodeError(reason, None) from reason
        except CodeError as error:
            return answers, error
        answers.append(answer)
    return answers, None


def _wrong_cell(board: Grid, answer: Grid, x: int, y: int, edges: str) -> WrongCell:
    padded = np.pad(board, 1, "wrap") if edges == "wrap" else np.pad(board, 1)
    neighbours = int(padded[y : y + 3, x : x + 3].sum() - board[y, x])
    expected = int(evolve(board, 1, edges=edges)[y, x])
    return WrongCell(x, y, bool(board[y, x]), neighbours, expected, answer[y, x].item())
