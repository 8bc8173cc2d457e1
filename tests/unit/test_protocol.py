"""The page and the worker agree, and each kind of slip between them is caught: here each is planted."""

import re
import subprocess
import sys

import pytest

import contract
import vocabulary
from paths import PACKAGE, PROJECT
from playlife.app.board import Board
from playlife.app.messages.playback import RUNNING, Play
from playlife.app.messages.protocol import Command, ProtocolError, Reply, StatusField, type_of

FILES = contract.project_files()
PAGE = contract.PAGE


def planted(path, right, wrong):
    assert right in FILES[path]
    return FILES[path].replace(right, wrong, 1)


@pytest.fixture
def board():
    return Board(lambda _message: None, lambda _pixels: None)


def test_the_page_names_only_what_exists():
    assert contract.problems(FILES) == []


@pytest.mark.parametrize(
    ("path", "right", "wrong", "named"),
    [
        (PAGE + "playback/go_to.py", 'by_id("journey")', 'by_id("jorney")', "jorney"),
        (PAGE + "playback/transport.py", 'on_click("reset"', 'on_click("rest"', "rest"),
        (PAGE + "playback/timeline.py", '"step-back"', '"stepback"', "stepback"),
        (PAGE + "rules/__init__.py", '"rule-chip"', '"rule-ship"', "rule-ship"),
        (PAGE + "lexicon/card.py", '("credit",', '("credits",', "entry-credits"),
        (PAGE + "labs/frame.py", 'by_id("lab-view")', 'by_id("lab-veiw")', "lab-veiw"),
        (PAGE + "appearance/__init__.py", '"#appearance-box ', '"#appearance ', "appearance"),
        ("static/boot.js", 'element("retry")', 'element("retri")', "retri"),
        ("index.html", 'id="hint"', 'id="tip"', "hint"),
        (
            PAGE + "export/__init__.py",
            '"playlife.app.page.export.box"',
            '"playlife.app.page.export.bx"',
            "export.bx",
        ),
        (PAGE + "export/__init__.py", '    @late("playlife.app.page.export.box")\n', "", "export.box"),
        (PAGE + "main.py", '"playlife.app.page.wiring"', '"playlife.app.page.wirring"', "wiring"),
        (PAGE + "labs/chaos.py", 'settings["dimensions"]', 'settings["dimension"]', "dimension"),
        ("static/tools/selection-bar.html", 'data-send="flip"', 'data-send="flop"', "flop"),
        ("static/tools/selection-bar.html", '"quarters": 1', '"quarter": 1', "quarter"),
        ("static/tools/selection-bar.html", '"axis": "x"', '"axis": "z"', "axis"),
    ],
)
def test_the_contract_catches_a_planted_slip(path, right, wrong, named):
    problems = contract.problems(FILES | {path: planted(path, right, wrong)})
    assert problems
    assert all(named in problem for problem in problems)


def test_mypy_catches_planted_keys_fields_and_values(tmp_path):
    slips = [
        ("playback/go_to.py", "GoTo(text=", "GoTo(txt=", 'Unexpected keyword argument "txt"'),
        ("playback/graph.py", "graph.skipped", "graph.skiped", 'no attribute "skiped"'),
        ("playback/transport.py", "messages.RUNNING", "messages.RUNING", 'no attribute "RUNING"'),
        ("learn/reasons.py", 'reason["live"]', 'reason["alive"]', 'no key "alive"'),
        ("tools/selection_bar.py", 'Flip(axis="x")', 'Flip(axis="z")', 'Argument "axis" to "Flip"'),
        ("labs/tierra.py", "Inject(source=", "Inject(sauce=", 'Unexpected keyword argument "sauce"'),
        ("export/__init__.py", "made.show()", "made.shows()", 'no attribute "shows"'),
    ]
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--cache-dir",
        tmp_path / "cache",
        "--package",
        "playlife.app.page",
    ]
    for number, (path, right, wrong, _) in enumerate(slips):
        (shadow := tmp_path / f"{number}.py").write_text(planted(PAGE + path, right, wrong), encoding="utf-8")
        command += ["--shadow-file", PAGE + path, shadow]
    said = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout.replace("\\", "/")
    for path, _, _, complaint in slips:
        assert re.search(f"{path}:.*{complaint}", said), said


def test_no_two_messages_or_status_fields_share_a_name():
    names = [type_of(kind) for base in (Command, Reply) for kind in vocabulary.declared(base)]
    fields = {
        each
        for module in vocabulary.MODULES
        for each in vars(module).values()
        if isinstance(each, StatusField)
    }
    assert "play" in names and len(set(names)) == len(names)
    assert RUNNING in fields and len({field.name for field in fields}) == len(fields)


def test_each_message_has_one_handler(board):
    # The worker takes the canvas itself.
    assert {*board.parts.channel._handlers, "attach"} == set(vocabulary.kinds_of(Command))
    page = "\n".join(source for path, source in FILES.items() if path.startswith(PAGE))
    handled = re.findall(r"\b(?:worker\.on|self\.on(?=\(TookOver))\(\s*(?:\w+\.)?([A-Z]\w+)", page)
    assert sorted(handled) == sorted(kind.__name__ for kind in vocabulary.declared(Reply))


def test_a_second_handler_or_owner_is_an_error(board):
    with pytest.raises(ProtocolError, match="Play has a handler already"):
        board.parts.channel.on(Play, print)
    with pytest.raises(ProtocolError, match="has an owner already"):
        board.parts.channel.report(RUNNING, bool)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "paly"}, "no message 'paly'"),
        ({"type": "pan", "dx": 1, "dy": 1, "dz": 1}, "no field 'dz'"),
        ({"type": "pan", "dx": 1}, "lacks its field 'dy'"),
        ({"type": "pan", "dx": "1", "dy": 1}, "Pan.dx cannot be '1'"),
        ({"type": "tool", "tool": "brush"}, "cannot be 'brush'"),
        ({"type": "draft-grid", "serial": 1, "grid": {"kind": "T"}}, "DraftGrid.grid cannot be"),
        ({"type": "lab-action", "lab": "replicators", "action": "dance", "fields": {}}, "no action 'dance'"),
        (
            {"type": "lab-action", "lab": "replicators", "action": "show-machine", "fields": {}},
            "lacks its field",
        ),
    ],
)
def test_an_unknown_message_field_or_value_is_an_error(board, message, cause):
    if "lab" in message:
        board.handle({"type": "open-lab", "lab": message["lab"]})
    with pytest.raises(ProtocolError, match=cause):
        board.handle(message)


@pytest.mark.parametrize(
    ("call", "only_in"),
    [
        (r"document\.(load|undo|redo)\b", "document/opener.py"),
        (r"channel\.receive\(", "board.py"),
    ],
)
def test_only_the_opener_replaces_the_board_and_only_the_page_sends_it_messages(call, only_in):
    board = PACKAGE / "app/board"
    users = [path for path in board.rglob("*.py") if re.search(call, path.read_text(encoding="utf-8"))]
    assert users == [board / only_in]
