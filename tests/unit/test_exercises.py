"""Boards as programming exercises give them. The cases are model-written."""

import json
from pathlib import Path

import pytest

import playlife
from playlife import PatternError
from playlife.formats import read

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
CASES = json.loads((Path(__file__).parents[1] / "data/read-exercises.json").read_bytes())
GLIDER = read("bo$2bo$3o!").cells
PICTURE, NEXT = ".#.\n..#\n###", "...\n#.#\n.##"
LIST, NEXT_LIST = "[[0,1,0],[0,0,1],[1,1,1]]", "[[0,0,0],[1,0,1],[0,1,1]]"
DIGITS = "0 1 0\n0 0 1\n1 1 1"


def drawn(dead, live):
    return PICTURE.translate({ord("."): dead, ord("#"): live})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_vectors(case):
    pattern = playlife.read(case["text"], pick=case.get("pick"))
    assert (str(pattern.rule), pattern.after(case["generations"]).population) == (
        case["rule"],
        case["population"],
    )


@pytest.mark.parametrize(
    "text",
    [
        *(
            drawn(*pair)
            for pair in (
                "⬜⬛",
                "⬛🟩",
                "○●",
                "-@",
                "0*",
                ".1",
                "口■",
                ("◻️", "◼️"),
                ("░░", "▓▓"),
                ("  ", "██"),
            )
        ),
        *(
            f"{size}\n{board}"
            for size in ("3 3", "3", "3\n3", "3 3 10", "1\n3 3")
            for board in (PICTURE, DIGITS)
        ),
        f"输入样例：\n3 3\n{DIGITS}\n2\n",
        f"# A glider\n3\n3\n{drawn('-', 'X')}",
        "+---+\n| # |\n|  #|\n|###|\n+---+",
        ".,#,.\n.,.,#\n#,#,#",
        f'board = """\n{PICTURE}\n"""',
        '".#.\\n" +\n"..#\\n" +\n"###";',
        'grid = [\n  ".#.",  # top\n  "..#",\n  "###",\n]',
        'String[] rows = {" # ", "  #", "###"};',
        "char g[3][3] = {{'.','*','.'},{'.','.','*'},{'*','*','*'}};",
        "[[' ', '#', ' '], [' ', ' ', '#'], ['#', '#', '#']]",
        "int[][] g = new int[][]{\n{0,1,0}, // top\n{0,0,1}, /* middle */\n{1,1,1}};\nint n = g.length;",
        f"const board = {LIST};\nconst rows = board.length;",
        f'{{"size": [3, 3], "grid": {LIST}, "name": "Glider"}}',
        f"输入：board = {LIST}",
        "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "set([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])",
        '{"cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}',
        "[{y: 0, x: 1}, {y: 1, x: 2}, {y: 2, x: 0}, {y: 2, x: 1}, {y: 2, x: 2}]",
        "List.of(new Cell(1, 0), new Cell(2, 1), new Cell(0, 2), new Cell(1, 2), new Cell(2, 2));",
        "（1，0）、（2，1）、（0，2）、（1，2）、（2，2）",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "8 8\n5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "图样：xs5_456。",
        f"3 3\n{PICTURE}\n0 0",
        "试试bo$2bo$3o！好玩",
    ],
)
def test_a_glider(text):
    assert read(text).cells == GLIDER


@pytest.mark.parametrize(
    "text",
    [
        f"Input: board = {LIST}\nOutput: {NEXT_LIST}",
        f'{{"input": {{"matrix": {LIST}}}, "expected": {NEXT_LIST}}}',
        f"Initial state:\n{PICTURE}\n\nAfter 1 step:\n{NEXT}\n",
        f"第0代\n{DIGITS}\n第1代\n0 0 0\n1 0 1\n0 1 1",
        f"{PICTURE}\n\n{NEXT}",
        f"{PICTURE}\n-----\n{NEXT}",
        f"2\n3 3\n{PICTURE}\n3 3\n{NEXT}",
    ],
)
def test_each_generation_can_be_picked(text):
    assert "holds 2 patterns" in str(read(text).warnings[0])
    assert [read(text, pick=number).cells for number in (1, 2)] == [GLIDER, read(NEXT).cells]


def test_a_generation_that_repeats_keeps_its_number():
    text = "Gen 0\n...\n###\n...\nGen 1\n.#.\n.#.\n.#.\nGen 2\n...\n###\n..."
    assert read(text, pick=3).cells == read(text, pick=1).cells != read(text, pick=2).cells


@pytest.mark.parametrize("text", ["bo$2bo$3o!\nB2-a/S12", f'{{"rule": "B2-a/S12", "grid": {LIST}}}'])
def test_a_rule_beside_the_cells(text):
    assert (read(text).cells, str(read(text).rule)) == (GLIDER, "B2-a/S12")


def test_a_picture_fills_the_grid_of_a_rule_given_apart():
    assert playlife.read("11000\n00000\n00000\n00000", rule="B3/S23:T5,4").bounds == (-2, -2, 2, 1)


def test_later_generations_have_the_rule_of_the_first():
    assert str(read(f"B36/S23\n{PICTURE}\nThen:\n{NEXT}", pick=2).rule) == "B36/S23"


@pytest.mark.parametrize("board", ["OO...\n.....\n.....\n.....", "```\n11000\n00000\n00000\n00000\n```"])
def test_a_picture_as_large_as_its_grid_fills_it(board):
    assert read(f"rule = B3/S23:T5,4\n{board}").cells.bounds == (-2, -2, 2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"grid = {LIST}\ngrid = np.rot90(grid)", "follows"),
        ("2 3\n010\n001\n111", "nor the size"),
        (f"4 7\n{PICTURE}", "nor the size of the 3 × 3"),
        ("[(1, 0), (0, 1), (1, 1)]", "coordinates or rows"),
        (".0.\n..0\n000", "“0” is not a cell"),
        ("x = 1, y = 1, rule = Replicator 3\no!", "Unknown rule “Replicator 3”"),
        ("x = 1, y = 1, rule = Life-\no!", "Unknown rule"),
        ("x = 1, y = 1, rule = Maze with Cats\no!", "Unknown rule"),
    ],
)
def test_what_is_doubtful_is_refused(text, cause):
    with pytest.raises(PatternError, match=cause):
        read(text)


def test_comments_after_the_end_belong_to_the_pattern_before():
    post = "x = 1, y = 1\no!\n#C One\n[[ ZOOM 4\nGPS 2 ]]\n\n#C Two\nx = 2, y = 1\n2o!"
    assert [read(post, pick=n).comments for n in (1, 2)] == [("One", "[[ ZOOM 4", "GPS 2 ]]"), ("Two",)]


@pytest.mark.parametrize("path", ["lexicon/Gosper_glider_gun", "ref/lexicon/lex_g.htm#gosperglidergun"])
def test_the_address_of_a_lexicon_entry(path):
    assert playlife.read(f"https://example.org/{path}").population == 36
