"""Checks that the page and the worker agree, and plants mistakes to show that the checks catch them."""

import ast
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
SAMPLE = PAGE + "sample.py"
# The mistakes are planted in these lines, and not in the real page, which is therefore free to change.
SAMPLE_HTML = '<p id="sample-hint"></p>'
LATE_IMPORT = '@lazy("sample.box")\ndef box():\n    from sample.box import Box'
TYPED_SAMPLE = """
from playlife.app.messages import playback
from playlife.app.messages.labs.tierra import Inject
from playlife.app.messages.learn import Reason
from playlife.app.messages.tools import Flip
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.lazy import lazy

@lazy("sample.box")
def box() -> list[int]:
    return []

def wire(worker: Connection, reason: Reason) -> None:
"""


def with_added(path, text):
    return FILES | {"static/sample.html": SAMPLE_HTML} | {path: FILES.get(path, "") + "\n" + text}


@pytest.fixture
def board():
    return Board(lambda _message: None, lambda _pixels: None)


def test_the_page_names_only_what_exists():
    assert contract.problems(FILES) == []


@pytest.mark.parametrize(
    ("path", "text", "right", "wrong"),
    [
        (SAMPLE, 'by_id("sample-hint")', "hint", "hnit"),
        (SAMPLE, 'on_click("sample-hint", print)', "hint", "hnit"),
        (SAMPLE, 'for name in ("sample-hint",):\n    by_id(name)', "hint", "hnit"),
        (SAMPLE, 'for name, step in [("sample-hint", 1)]:\n    on_click(name, step)', "hint", "hnit"),
        (SAMPLE, 'def show(name):\n    by_id(name)\nshow("sample-hint")', "hint", "hnit"),
        (SAMPLE, 'for part in ("hint",):\n    by_id(f"sample-{part}")', "hint", "hnit"),
        (SAMPLE, 'for part in ("hint",):\n    by_id("sample-" + part)', "hint", "hnit"),
        (SAMPLE, 'by_id("lab-view")', "view", "veiw"),  # Not excused by the ids that are made for labs.
        (SAMPLE, 'document.querySelector("#sample-hint b")', "hint", "hnit"),
        ("static/boot.js", 'element("sample-hint")', "hint", "hnit"),
        ("index.html", '<label for="sample-hint">', "hint", "hnit"),
        (SAMPLE, LATE_IMPORT, 'box")', 'bx")'),
        (
            SAMPLE,
            'fetch("sample.box", show)\ndef show():\n    from sample.box import Box',
            "box import",
            "bx import",
        ),
        (PAGE + "labs/chaos.py", 'settings["dimensions"]', "dimensions", "dimension"),
        ("index.html", """<button data-send="flip" value='{"axis": "x"}'>""", "flip", "flop"),
        ("index.html", """<button data-send="flip" value='{"axis": "x"}'>""", "axis", "axle"),
        ("index.html", """<button data-send="flip" value='{"axis": "x"}'>""", '"x"', '"z"'),
    ],
)
def test_the_contract_catches_a_planted_mistake(path, text, right, wrong):
    assert contract.problems(with_added(path, text)) == []
    (problem,) = contract.problems(with_added(path, text.replace(right, wrong)))
    assert re.search(r"\w+", wrong)[0] in problem


def test_the_contract_catches_an_import_that_is_never_fetched():
    (problem,) = contract.problems(with_added(SAMPLE, LATE_IMPORT.partition("\n")[2]))
    assert "sample.box" in problem


def test_the_contract_notices_ids_that_leave_the_real_page():
    without_ids = {path: text.replace(' id="', ' was="') for path, text in FILES.items()}
    blamed = {problem.partition(":")[0] for problem in contract.problems(without_ids)}
    assert {"static/boot.js", "index.html"} <= blamed
    assert any(path.startswith(PAGE) for path in blamed)


@pytest.mark.parametrize(
    "function", ["by_id", "on_click", "show_figure", "is_within", "lazy", "fetch", "change"]
)
def test_the_page_still_uses_the_functions_that_the_contract_looks_for(function):
    assert page_calls(function)


def page_calls(function):
    sources = [source for path, source in FILES.items() if path.startswith(PAGE)]
    return [call for source in sources for call in contract.parsed(source).calls(function)]


def test_mypy_catches_planted_keys_fields_and_values(tmp_path):
    mistakes = {
        'worker.send(playback.GoTo(txt="1"))': 'Unexpected keyword argument "txt"',
        "worker.on(playback.Graph, lambda graph: graph.skiped)": 'no attribute "skiped"',
        "worker.watch(playback.RUNING, print)": 'no attribute "RUNING"',
        'print(reason["alive"])': 'no key "alive"',
        'worker.send(Flip(axis="z"))': 'Argument "axis" to "Flip"',
        'Inject(sauce="")': 'Unexpected keyword argument "sauce"',
        "box.use(lambda made: made.sorts())": 'no attribute "sorts"',
    }
    sample = tmp_path / "sample.py"
    sample.write_text(TYPED_SAMPLE + "".join(f"    {line}\n" for line in mistakes), encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "mypy",
        sample,
    ]  # With the project's own cache, which CI has just filled.
    said = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True).stdout
    for line, complaint in enumerate(mistakes.values(), TYPED_SAMPLE.count("\n") + 1):
        assert re.search(f"sample.py:{line}:.*{complaint}", said), said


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
    assert {*board.context.channel._handlers, "attach"} == set(vocabulary.kinds_of(Command))
    replies = sorted(kind.__name__ for kind in vocabulary.declared(Reply))
    calls = [call for call in page_calls("on") if ast.unparse(call.func).endswith("worker.on")]
    # The connection to the worker handles TookOver itself.
    assert sorted(["TookOver", *(contract.last_name(call.args[0]) for call in calls)]) == replies


def test_a_second_handler_or_owner_is_an_error(board):
    with pytest.raises(ProtocolError, match="Play has a handler already"):
        board.context.channel.on(Play, print)
    with pytest.raises(ProtocolError, match="has an owner already"):
        board.context.channel.report(RUNNING, bool)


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
    ("owner", "methods", "only_in"),
    [("document", {"load", "undo", "redo"}, "document/opener.py"), ("channel", {"receive"}, "board.py")],
)
def test_only_the_opener_replaces_the_board_and_only_the_page_sends_it_messages(owner, methods, only_in):
    def uses_one(path):
        return any(
            node.attr in methods and (contract.last_name(node.value) or "").endswith(owner)
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Attribute)
        )

    board = PACKAGE / "app/board"
    assert list(filter(uses_one, board.rglob("*.py"))) == [board / only_in]
