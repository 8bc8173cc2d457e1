"""Your own rule, as the page sees it."""

import runpy

import pytest

import playlife
from paths import PACKAGE
from playlife.app.board.own_rule import rule_code

EXAMPLES = runpy.run_path(str(PACKAGE / "app/page/own_rule/examples.py"))["EXAMPLES"]
BLINKER = {(0, 0), (1, 0), (2, 0)}
HEAD = "def rule(cell, neighbours):\n"


@pytest.fixture
def page(page):
    page.paste("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!")
    return page


def run(page, code):
    answers = page.send("run-rule", code=code)
    (answer,) = (each for each in answers if each["type"] in ("rule-made", "function-refused"))
    return answer | {"rescue": answers[0]["data"]}


@pytest.mark.parametrize(
    ("example", "name", "start"),
    [
        ("life", "Life", "B3/S23"),
        ("highlife", "HighLife", "B36/S23"),
        ("brians-brain", "Brian's Brain", "/2/3"),
        ("wind", "", "MAP"),
        ("ages", "", ""),
    ],
)
def test_an_example_becomes_the_rule_in_one_step_and_keeps_the_cells_and_grid(page, example, name, start):
    page.paste("#CXRLE Pos=0,0\nx = 3, y = 1, rule = B2/S:T20,20\n3o!")
    made = run(page, EXAMPLES[example])
    assert (made["name"], made["table"], made["rule"]) == (name, not start, page.status["rule"])
    assert made["rule"].startswith(start)
    assert made["rule"].endswith(":T20,20")
    assert page.cells == BLINKER
    run(page, EXAMPLES[example])
    page.send("undo")
    assert (page.status["rule"], page.cells) == ("B2/S:T20,20", BLINKER)


def test_links_files_and_a_restart_carry_the_table_and_not_the_code(page, friend):
    rule = run(page, EXAMPLES["ages"])["rule"]
    file = page.save(format="rle")
    assert b"def " not in file
    for source in ("#" + page.share(), file):
        assert playlife.read(source).after(2).to_array().tolist() == [[1, 3, 1]]
    friend.send("rescue", data=run(page, "")["rescue"])
    assert (friend.status["rule"], friend.cells) == (rule, BLINKER)


def test_cells_in_states_that_the_rule_lacks_are_counted(page):
    page.paste("x = 3, y = 1, rule = /2/3\nABB!")
    assert (run(page, EXAMPLES["life"])["removed"], page.population) == ("2", 1)


@pytest.mark.parametrize(
    ("code", "said", "line", "square"),
    [
        ("x = 1\nif", "Line 2: SyntaxError", 2, []),
        ("\n\n1 / 0", "Line 3: ZeroDivisionError", 3, []),
        ("input()", "cannot wait", 1, []),
        ("def step(grid): pass", "needs a function", 0, []),
        ("\ndef rule(cell): pass", "takes two values", 2, []),
        ("states = '3'\n" + HEAD + " return 0", "whole number", 0, []),
        ("states = 99\n" + HEAD + " return 0", "not 99", 0, []),
        (HEAD + " raise SystemExit", "ended the program", 0, []),
        (
            HEAD + " if neighbours[1]:\n  1 / 0\n return 0",
            "ZeroDivisionError",
            3,
            [0, 1, 0, 0, 0, 0, 0, 0, 0],
        ),
        (HEAD + " if cell:\n  return 2\n return 0", "returned 2", 3, [0, 0, 0, 0, 1, 0, 0, 0, 0]),
        ("neighbourhood = 'von neumann'\n" + HEAD + " pass", "None", 3, [-1, 0, -1, 0, 0, 0, -1, 0, -1]),
        ("def rule(cell, counts):\n return 7 * (counts[1] == 2)", "counts=(6, 2)", 2, [1, 1, *[0] * 7]),
        ("import random\n" + HEAD + " return random.random() > 2", "chance", 2, [0] * 9),
    ],
)
def test_a_refusal_says_why_and_where_and_changes_nothing(page, code, said, line, square):
    refusal = run(page, code)
    assert said in page.said("function-refused")[-1]
    assert (refusal["line"], refusal["square"]) == (line, square)
    assert (page.status["rule"], page.cells) == ("B3/S23", BLINKER)


def test_what_the_code_prints_is_shown(page):
    assert run(page, "print('hello')\n" + EXAMPLES["life"])["printed"] == "hello\n"


@pytest.mark.parametrize("example", ["wind", "ages"])
def test_why_and_identify_work_under_a_rule_with_no_name(page, example):
    page.paste("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$obo$bo!")
    run(page, EXAMPLES[example])
    page.send("enter-mode", mode="why")
    x, y = page.context.viewport.on_canvas(1.5, 0.5)
    page.send("why-point", x=x, y=y)
    assert page.status["why"]["cell"]["next"] == (2 if example == "ages" else 1)
    page.send("inspect", task="identify")
    while page.status["inspecting"]:
        page.run(1 / 60)
    (found,) = (each for each in page.received if each["type"] == "identified")
    assert (found["period"], found["generation"]) == ("1", "3" if example == "ages" else "")


@pytest.mark.parametrize(
    ("code", "line"), [("while True:\n    pass", 1), (HEAD + "    while not cell:\n        pass", 2)]
)
def test_an_endless_loop_ends_by_itself(page, monkeypatch, code, line):
    monkeypatch.setattr(rule_code, "LOOP_SECONDS", 0.01)
    refusal = run(page, code)
    assert (refusal["template"].startswith("This loop was stopped"), refusal["line"]) == (True, line)
