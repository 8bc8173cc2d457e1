"""The Python console, as the page sees it."""

import base64
import gc
import io
import runpy

import pytest
from PIL import Image

from paths import PACKAGE
from playlife.app.board.console.script import OUTPUT_LIMIT

EXAMPLES = runpy.run_path(str(PACKAGE / "app/page/console/examples.py"))[
    "EXAMPLES"
]  # Its package needs a browser.
BLINKER = {(0, 0), (1, 0), (2, 0)}


@pytest.fixture
def page(page):
    page.paste("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!")
    return page


def run(page, code, seconds=600):
    answers = page.send("run-script", code=code, seconds=seconds)
    (ending,) = (m for m in answers if m["type"] == "script-ended")
    printed = "".join(m["text"] for m in answers if m["type"] == "script-output")
    return ending | {"printed": printed, "rescue": answers[0]["data"], "answers": answers}


def test_output_the_last_value_and_names_that_last(page):
    assert run(page, "n = board.population\nprint('cells', n)\n'a' * n")["printed"] == "cells 3\n'aaa'\n"
    assert run(page, "n, _")["printed"] == "(3, 'aaa')\n"
    flood = run(page, "print('x' * 10**6)")
    assert (len(flood["printed"]), flood["cut"]) == (OUTPUT_LIMIT, True)


def test_a_run_is_one_undo_step_and_reading_is_none(page):
    run(page, "board.advance(1)\nboard.set_array(np.ones((2, 2)), 9, 9)\nboard.advance(2)")
    run(page, "board.to_array()")
    assert (page.generation, page.population) == (3, 7)
    page.send("undo")
    assert (page.generation, page.cells) == (0, BLINKER)


def test_a_whole_period_counts_as_a_change(page):
    run(page, "board.advance(2)")
    assert (page.generation, page.cells) == (2, BLINKER)


def test_a_pattern_can_become_the_board(page):
    run(page, "board = board.snapshot() | playlife.read('o!').at(9, 9)")
    assert page.cells == BLINKER | {(9, 9)}


def test_a_pattern_is_shown_and_a_saved_file_is_offered_once(page):
    def sent(code, kind):
        return [answer for answer in run(page, code)["answers"] if answer["type"] == kind]

    for code in ("board", "board.snapshot()"):
        (picture,) = sent(code, "script-picture")
        image = Image.open(io.BytesIO(base64.b64decode(picture["address"].partition(",")[2])))
        assert image.size == (picture["width"], picture["height"]) == (7 * 32, 5 * 32)
    assert not sent("playlife.Pattern()", "script-picture")
    (file,) = sent("board.save('mine.rle')", "script-file")
    assert (file["name"], bytes(file["data"])[-4:]) == ("mine.rle", b"3o!\n")
    assert not sent("1", "script-file")


@pytest.mark.parametrize(
    ("topic", "said"),
    [
        ("", "read(source)"),
        ("board", "u.advance(n)"),
        ("board.snapshot()", "p.find(q)"),
        ("board.save", "save(path, *, frames=None, rate=10)"),
        ("playlife.lexicon", "get(name)\n    One entry"),
        ("len", "number of items"),
    ],
)
def test_help(page, topic, said):
    assert said in run(page, f"help({topic})")["printed"]


def test_advice_comes_with_what_a_page_cannot_do(page):
    assert "in the code" in run(page, "input('n?')")["advice"]
    assert "everyday" in run(page, "import absent")["advice"]


def test_step_back_retraces_the_script(page):
    run(page, "board.advance(1)\nboard.set_array(np.ones((2, 2)), 9, 9)\nboard.advance(1)")
    page.send("step-back")
    assert (page.generation, page.population) == (1, 7)
    page.send("step-back")
    assert page.cells == BLINKER


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("1 / 0", "line 2, in <module>\n    1 / 0"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("if", "SyntaxError"),
        ("input()", "EOFError: input() cannot wait"),
        ("board.step()", "'Universe' object has no attribute 'step'"),
        ("board = 5", "not int"),
        ("board.set_array([[2]])", "has no state 2"),
        ("def f(): f()\nf()", "RecursionError"),
    ],
)
def test_an_error_is_explained_and_changes_nothing(page, code, said):
    gc.collect()  # Other tests' finalisers would fail too, if they ran at the bottom of a recursion.
    error = run(page, "board.advance(1)\n" + code)["error"]
    assert said in error
    assert ".py" not in error
    assert (page.generation, page.cells) == (0, BLINKER)
    assert run(page, "board.generation")["printed"] == "0\n"


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "while True:\n try: board.advance(1)\n except Exception: pass",
        "board = playlife.load('x = 0, y = 0, rule = B2/S:T500,500\\n2o$o!')\nboard.advance(10**12)",
    ],
)
def test_the_time_limit_ends_a_runaway(page, code):
    assert run(page, code, seconds=0.1)["late"]
    assert (page.generation, page.cells) == (0, BLINKER)


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B2-a/S12:T20,20", "WireWorld", "JvN29", "R2,C0,M1,S2..9,B3..4,NM"]
)
def test_a_new_worker_gets_the_board_and_its_undo_steps(page, friend, rule):
    page.paste(f"x = 0, y = 0, rule = {rule}\n2o$obo!")
    page.send("step")
    friend.send("rescue", data=run(page, "0")["rescue"])
    for message in ("step", "undo", "undo", "undo"):
        assert (friend.generation, friend.cells) == (page.generation, page.cells)
        assert friend.status["rule"] == page.status["rule"]
        for each in (page, friend):
            each.send(message)
    assert friend.cells == BLINKER


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_changes_the_board_in_one_step(page, name):
    # Fewer soups, and the same each time: a call to a kernel costs far more here than in the page.
    ending = run(page, EXAMPLES[name].replace("default_rng().random((1000,", "default_rng(1).random((50,"))
    assert (ending["error"], bool(ending["printed"])) == ("", True)
    if name == "soups":
        assert int(ending["printed"].split()[-1]) > 500  # Most are over within 200.
    assert (page.generation, page.cells) != (0, BLINKER)
    page.send("undo")
    assert (page.generation, page.cells) == (0, BLINKER)


def test_a_later_board_is_saved_without_timed_commands_and_keeps_them_on_screen(page):
    page.paste("x = 3, y = 1\n3o!\n#C Words [[ STOP 90 ]]")
    show = "print(playlife.read(board.dumps()).comments)"
    assert run(page, "board.advance(3)\nboard.set_array([[1]], 9, 9)\n" + show)["printed"] == "('Words',)\n"
    assert run(page, show)["printed"] == "('Words',)\n"
    assert page.board.context.document.comments == ("Words [[ STOP 90 ]]",)
