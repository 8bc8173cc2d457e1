"""Puts the result of Write Life yourself into sentences."""

from typing import Any

from playlife.app.board.channel import spelled
from playlife.app.board.labs.own_code_picture import MARKS
from playlife.errors import sentence
from playlife.labs.own_code.exercise import RACE_SIDE, Verdict, WrongCell
from playlife.labs.own_code.mistakes import ADVICE

Sentence = dict[str, Any]


def summary(verdict: Verdict, speeds: tuple[float, float] | None) -> list[Sentence]:
    """A headline, and then advice or the result of the race."""
    if speeds:
        yours, ours = speeds
        return [
            _filled(sentence("That is Life! All {count} boards are right."), count=verdict.boards),
            _filled(
                sentence("Your edges wrap round.")
                if verdict.edges == "wrap"
                else sentence("Beyond your edges, cells are dead.")
            ),
            _filled(
                sentence(
                    "The race, on {side} × {side} cells: your code makes {yours} generations a second, and our "
                    "engine {ours}, which is {times} times as many."
                ),
                side=RACE_SIDE,
                yours=_rounded(yours),
                ours=_rounded(ours),
                times=_rounded(ours / yours),
            ),
        ]
    lines = [
        _filled(
            sentence("Not yet: board {number} of {count} goes wrong."),
            number=verdict.passed + 1,
            count=verdict.boards,
        )
    ]
    lines += [_filled(ADVICE[mistake]) for mistake in verdict.mistakes]
    if verdict.wrong:
        lines.append(
            _filled(
                sentence(
                    "The first picture is the board, and the second is your answer. Rows and columns count from 0."
                )
            )
        )
    return lines


def reasons(verdict: Verdict) -> list[Sentence]:
    return [
        _filled(
            sentence("Row {y}, column {x}: you gave {given}. {reason}"),
            y=cell.y,
            x=cell.x,
            given=f"{cell.given:g}",
        )
        | {"colour": colour, "reason": _filled(_rule_for(cell), count=cell.neighbours)}
        for cell, colour in zip(verdict.wrong, MARKS, strict=False)
    ]


def _rule_for(cell: WrongCell) -> str:
    if cell.alive and cell.expected:
        return sentence("It is alive and its neighbour count is {count}, so it survives.")
    if cell.alive:
        return sentence("It is alive and its neighbour count is {count}, so it dies.")
    if cell.expected:
        return sentence("It is dead and its neighbour count is {count}, so it is born.")
    return sentence("It is dead and its neighbour count is {count}, so it stays dead.")


def _filled(template: str, **values: object) -> Sentence:
    return {"template": template, "values": spelled(values)}


def _rounded(value: float) -> str:
    """To two significant figures."""
    return f"{float(f'{value:.2g}'):,.10g}"
