import gzip
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import playlife
from playlife.app import site
from playlife.commands import cli, progress
from playlife.public import api


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(progress, "LOG_SECONDS", 3600)  # however busy the machine is
    Path("glider.rle").write_text("bo$2bo$3o!")
    Path("prose.txt").write_text("Dear Sam,\nhello.")

    def run(line):
        try:
            status = cli.main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_run_reports_and_writes(command):
    report = "generation: 4\npopulation: 5\nrule: B3/S23\nbounds: x=1 y=1 width=3 height=3\n"
    assert command("run glider.rle -g 4 -o out.rle") == (0, report, "")
    assert command("run glider.rle -g 4 -o -") == (0, Path("out.rle").read_text(), report)
    facts = json.loads(command("run out.rle -g 1,000 --json")[1])
    assert facts == {"generation": 1004, "population": 5, "rule": "B3/S23", "bounds": [251, 251, 3, 3]}


def test_a_lexicon_name_and_pictures(command):
    assert command("run pulsar -g 1 -o out.gif --frames 5 --rate 20")[0] == 0
    playlife.read("pulsar").after(1).save("same.gif", frames=5, rate=20)
    assert Path("out.gif").read_bytes() == Path("same.gif").read_bytes()
    Path("pulsar").write_text("o!")
    assert "population: 1\n" in command("run pulsar -g 0")[1]


def test_link_opens_the_same_pattern(command):
    assert playlife.load(command("link glider.rle")[1]).dumps() == playlife.load(Path("glider.rle")).dumps()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("run glider.rle", "-g"),
        ("run glider.rle -g -1", "whole number"),
        ("run absent.rle -g 1", "absent.rle"),
        ("run prose.txt -g 1", "known pattern format"),
        ("run glider.rle -g 1 --rule-file prose.txt", "@RULE"),
        ("run glider.rle -g 1 -o absent/out.rle", "folder"),
        ("run absent -g 1", "absent: No such file"),
        ("run glider.rle -g 1 --frames 3", "GIF"),
        ("run glider.rle -g 1 -o a.gif --rate 0", "1 to 50"),
        ("serve --port 70000", "65535"),
    ],
)
def test_errors_are_one_line(command, line, cause):
    status, out, err = command(line)
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert cause in err


def test_interruption_is_quiet(command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(api.Universe, "advance", interrupt)
    assert command("run glider.rle -g 1") == (130, "", "playlife: Interrupted.\n")


def test_interruption_while_starting_is_quiet(tmp_path):
    (tmp_path / "numpy.py").write_text("raise KeyboardInterrupt")
    paths = os.pathsep.join([str(tmp_path), str(Path(playlife.__file__).parents[1])])
    command = [sys.executable, "-m", "playlife", "--version"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_progress_on_a_terminal_keeps_to_one_line_and_is_erased(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "TERMINAL_SECONDS", 0.001)
    asked = threading.Event()
    with progress.reporting(lambda: asked.set() or "busy"):
        asked.wait()
    output, shown = capsys.readouterr()
    *_, last, blank, end = shown.split("\r")
    assert last.startswith("playlife: busy (")
    assert (output, blank, end) == ("", " " * len(last), "")
    assert "\n" not in shown


def test_serve_and_build_reach_the_site(command, monkeypatch):
    calls = []
    monkeypatch.setattr(site, "serve", lambda port, open_browser: calls.append((port, open_browser)))
    monkeypatch.setattr(site, "build", lambda folder, address: calls.append((folder, address)))
    for line in ("serve", "serve --port 9000 --no-browser", "build out", "build out --address https://a.org"):
        assert command(line)[0] == 0
    assert calls == [(None, True), (9000, False), (Path("out"), ""), (Path("out"), "https://a.org")]


def test_as_a_module_on_standard_input():
    done = subprocess.run(
        [sys.executable, "-m", "playlife", "run", "-", "-g", "0", "--json"],
        input="x = 6, y = 1, rule = B3/S23:P4,4\n6o!",
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2] / "py")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)["population"] == 4
    assert done.stderr == "playlife: warning: Cells outside the grid :P4,4 were dropped: 2.\n"


@pytest.mark.parametrize(
    ("name", "start"), [("a.mc", b"[M2]"), ("a.MC.gz", b"[M2]"), ("a.rle.gz", b"#CXRLE")]
)
def test_the_name_of_the_output_picks_its_format(command, name, start):
    assert command(f"run glider.rle -g 2^2 -o {name}")[0] == 0
    data = Path(name).read_bytes()
    assert (gzip.decompress(data) if name.endswith(".gz") else data).startswith(start)
    assert playlife.load(Path(name)).bounds == (1, 1, 3, 3)


@pytest.mark.parametrize(("name", "start"), [("a.cells", "!Name"), ("a.lif", "#Life 1.06")])
def test_a_format_without_a_rule_warns(command, name, start):
    assert command(f"run glider.rle -g 4 -o {name}")[::2] == (0, "")
    assert Path(name).read_text().startswith(start)
    Path("high.rle").write_text("x = 3, y = 1, rule = B36/S23\n3o!")
    status, _, err = command(f"run high.rle -g 4 -o {name}")
    assert status == 0
    assert "cannot hold the rule B36/S23" in err


def test_a_rule_file_is_given_or_found_beside_the_pattern(command):
    Path("in").mkdir()
    Path("in/a.rle").write_text("x = 2, y = 1, rule = Fade:T8,8\n2o!")
    table = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n110000\n"
    Path("other.txt").write_text(table, encoding="utf-16")
    assert "Fade" in command("run in/a.rle -g 1")[2]
    assert "population: 0" in command("run in/a.rle -g 1 --rule-file other.txt")[1]
    Path("in/Fade.rule").write_text(table)
    assert "population: 0" in command("run in/a.rle -g 1")[1]
    assert playlife.load(command("link in/a.rle")[1]).rule == "Fade:T8,8"


def test_json_is_exact_for_huge_figures(command):
    facts = json.loads(command("run glider.rle -g 1e30 --json")[1])
    assert (facts["generation"], facts["bounds"]) == (10**30, [10**30 // 4, 10**30 // 4, 3, 3])


ESCAPES = "\x1b]0;x\x07\x9b2J"
SPELLED_OUT = r"\x1b]0;x\x07\x9b2J"


@pytest.fixture
def escapes(command):
    table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n"
    file = f"#N {ESCAPES}\n#C {ESCAPES}\nx = 1, y = 1, rule = R{ESCAPES}\no!\n@RULE R{ESCAPES}\n{table}"
    Path("escapes.rle").write_text(file, encoding="utf-8")
    return command


@pytest.mark.parametrize(
    "line",
    [
        "run escapes.rle -g 1",
        "run escapes.rle -g 1 -o out.cells",
        "run escapes.rle -g 1 -o -",
        "census escapes.rle",
        f"run missing{ESCAPES} -g 1",
        f"run glider.rle -g 1 -o missing{ESCAPES}/out.rle",
        f"run glider.rle -g 1 {ESCAPES}",
    ],
    ids=range(7),
)
def test_control_characters_do_not_reach_a_terminal(escapes, line, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = "".join(escapes(line)[1:])
    assert SPELLED_OUT in shown
    assert shown.replace("\n", "").isprintable()


def test_files_pipes_and_json_keep_control_characters(escapes):
    facts = json.loads(escapes("run escapes.rle -g 0 -o out.rle --json")[1])
    assert escapes("run escapes.rle -g 0 -o -")[1] == Path("out.rle").read_text(encoding="utf-8")
    pattern = playlife.load(Path("out.rle")).snapshot()
    assert (pattern.name, pattern.comments) == (ESCAPES, (ESCAPES,))
    assert str(pattern.rule) == facts["rule"] == f"R{ESCAPES}"


def test_run_imports_nothing_that_only_other_commands_need():
    script = "import sys; from playlife.__main__ import main; main(); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(playlife.__file__).parents[1])}
    arguments = [sys.executable, "-c", script, "run", "glider", "-g", "4"]
    words = subprocess.run(
        arguments, env=environment, capture_output=True, text=True, check=True
    ).stdout.split()
    others = ("app.site", "app.board", "analysis.sat", "analysis.identity", "analysis.soups.searcher")
    assert "playlife.commands.cli" in words
    assert [word for word in words if word.removeprefix("playlife.").startswith(others)] == []
