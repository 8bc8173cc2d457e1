"""Python files and exported code, on their way to the page's editor."""

import json

import pytest

from paths import DATA

CODE = "# 每个细胞看看自己周围的八个邻居，然后决定生死\ndef rule(cell, neighbours):\n    return sum(neighbours) == 2\n"


def answers(page, kind, message, /, **fields):
    return [sent for sent in page.send(message, **fields) if sent["type"] == kind]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(page, encoding, line_end):
    data = CODE.replace("\n", line_end).encode(encoding)
    (read,) = answers(page, "code-read", "read-code", name="a.py", data=data)
    assert (read["kind"], read["name"], read["code"]) == ("rule", "a.py", CODE)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("def step(board):\n    board = board.copy()\n    return board", "lab"),
        ("# Copy the board. Then count.\ndef fate(cell, n): ...\ndef step(grid): ...", "lab"),
        ("def seeds(cell, neighbours): ...", "rule"),
        ("def step(u): ...\nboard.advance(4)", "console"),
        ("def f(cell, n): ...\nboard = playlife.load('o!', rule=playlife.Rule.from_function(f))", "console"),
        ("print(1)", "console"),
    ],
)
def test_code_goes_to_the_editor_that_suits_it_unless_one_was_chosen(page, code, kind):
    assert answers(page, "code-read", "read-code", name="a.py", data=code.encode())[0]["kind"] == kind
    assert (
        answers(page, "code-read", "read-code", name="a.py", data=code.encode(), kind="lab")[0]["kind"]
        == "lab"
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \r\n", "no code"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "not a text file"),
        (b"x = 1\n" * 50_000, "256 KiB"),
    ],
    ids=["empty", "picture", "large"],
)
def test_a_file_that_is_not_code_is_refused_by_name(page, data, words):
    assert not answers(page, "code-read", "read-code", name="a.py", data=data)
    assert words in page.said("error")[-1]
    assert "a.py" in page.said("error")[-1]


def test_the_frozen_export_brings_its_code_and_bad_items_hide_none(page):
    export = json.loads((DATA / "export-v3.json").read_bytes())
    wanted = [{"type": "imported-code"} | item for item in export["code"]]
    assert answers(page, "imported-code", "import", data=(DATA / "export-v3.json").read_bytes()) == wanted
    export["code"] += [7, {"kind": "shell", "name": "", "code": "x"}, {"kind": "lab", "name": "", "code": 1}]
    data = json.dumps(export).encode()
    assert answers(page, "imported-code", "import", data=data) == wanted
    assert answers(page, "imported", "import", data=data)[0]["left_out"] == 3
