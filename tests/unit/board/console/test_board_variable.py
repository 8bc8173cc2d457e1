"""`board` in the console behaves as a learner expects, and is drawn while it changes."""

import time

import numpy as np
import pytest

import playlife

BLINKER = {(0, 0), (1, 0), (2, 0)}
DOT = "playlife.read('o!').at(9, 9)"


@pytest.fixture
def page(page):
    page.paste("#CXRLE Pos=0,0\n#N Mine\nx = 3, y = 1\n3o!")
    return page


def run(page, code, seconds=600):
    return page.send("run-script", code=code, seconds=seconds)


def of_type(answers, kind):
    return [answer for answer in answers if answer["type"] == kind]


def printed(page, *pieces):
    answers = [answer for code in pieces for answer in run(page, code)]
    assert [ending["error"] for ending in of_type(answers, "script-ended")] == [""] * len(pieces)
    return "".join(answer["text"] for answer in of_type(answers, "script-output")).split()


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("lines", "output", "generation", "cells"),
    [
        ("old = board; board.advance(1); print(old == board); board = old", "False", 0, BLINKER),
        ("old = board; board.advance(2); print(old == board, old.generation)", "True 0", 2, BLINKER),
        ("old = board; board = old; board.advance(1); board = old", "", 0, BLINKER),
        ("old = board; old.advance(1); print(old.generation)", "1", 0, BLINKER),
        (
            "a, n = board, 0; b = [board]; b.append(board); board.advance(2); "
            "print(a.generation, b[0].generation, b[1].generation)",
            "0 0 0",
            2,
            BLINKER,
        ),
        (
            "seen = {}; seen[board] = 1; "
            "board.advance(1); print(board in seen); board.advance(1); print(board in seen)",
            "False True",
            2,
            BLINKER,
        ),
        (
            f"print((board | {DOT}).population, ({DOT} | board).population, (board - board).population)",
            "4 4 0",
            0,
            BLINKER,
        ),
        (f"old = board; board |= {DOT}; print(board.name, old.population)", "Mine 3", 0, BLINKER | {(9, 9)}),
        (f"board = board | {DOT}; print(board.population); board.advance(2)", "4", 2, BLINKER),
        ("board = playlife.read('3o!').at(0, 0); board = board.after(1); board.advance(1)", "", 2, BLINKER),
        (
            "def go(board): same = board\nold = board; (lambda u: u.advance(2))(board); print(old.generation)",
            "0",
            2,
            BLINKER,
        ),
        (
            "def back():\n global board\n board = board.snapshot()\n board.advance(2)\npass; back()",
            "",
            2,
            BLINKER,
        ),
        ("for board in [board.after(1)]: board.advance(1)", "", 2, BLINKER),
    ],
)
def test_assignments_and_operators(page, together, lines, output, generation, cells):
    pieces = lines.split("; ")
    assert printed(page, *(["\n".join(pieces)] if together else pieces)) == output.split()
    assert (page.generation, page.cells) == (generation, cells)


def test_an_added_pattern_takes_the_boards_rule_if_it_fits(page):
    page.paste("x = 0, y = 0, rule = B36/S23:T30,30\n!")
    assert printed(page, f"board |= {DOT}\nprint(board.rule)") == ["B36/S23:T30,30"]
    (ending,) = of_type(run(page, f"board |= {DOT}.at(99, 0)"), "script-ended")
    assert "does not fit" in ending["error"]
    assert page.cells == {(9, 9)}


def test_a_loop_is_drawn_with_its_figures_and_a_failure_takes_them_back(page):
    system_sleep = time.sleep
    answers = run(page, "from time import sleep\nfor n in range(2):\n board.advance(1)\n sleep(0.5)\n1 / 0")
    shown = [answer["generation"] for answer in of_type(answers, "status") if "generation" in answer]
    assert shown == ["1", "2", "0"]
    upright, flat = (
        np.argwhere(np.frombuffer(frame["data"], np.uint8).reshape(600, 800, 4)[..., 0] < 100)
        for frame in of_type(answers, "script-frame")
    )
    assert np.ptp(upright, axis=0).tolist() == np.ptp(flat, axis=0).tolist()[::-1]
    assert np.ptp(upright[:, 0]) > 2 * np.ptp(upright[:, 1])
    assert of_type(answers, "script-frames-ended")
    assert time.sleep is system_sleep


def test_a_loop_with_no_sleep_is_drawn_too(page):
    answers = run(page, "while True: board.advance(1)", seconds=0.5)
    assert 1 <= len(of_type(answers, "script-frame")) <= 20


def test_the_time_limit_ends_a_sleep(page):
    (ending,) = of_type(run(page, "import time\ntime.sleep(1000)", seconds=0.05), "script-ended")
    assert ending["late"]


@pytest.mark.parametrize("name", ["x.jpg", "x.JPEG", "x.webp.gz", "x.pdf", "x.mp4", "x.csv", "x.zip"])
def test_a_foreign_format_is_refused(page, tmp_path, name):
    answers = run(page, f"board.save({name!r})")
    assert not of_type(answers, "script-file")
    assert "Cannot write a ." in of_type(answers, "script-ended")[0]["error"]
    with pytest.raises(playlife.PatternError, match=r"\.png"):
        playlife.read("3o!").save(tmp_path / name)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["x", "x.txt", "x.2", "x.out"])
def test_a_name_that_promises_no_format_gets_rle(tmp_path, name):
    playlife.read("3o!").save(tmp_path / name)
    assert (tmp_path / name).read_text().endswith("3o!\n")
