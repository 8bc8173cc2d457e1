"""A script counts generations from its file's own, so a later generation is written without its timed commands."""

import copy
from dataclasses import replace

import pytest

import playlife
from playlife.commands import cli
from playlife.public.sources import snapshot_of
from playlife.scripts import reader, syntax
from playlife.scripts.editor import without_timed_commands


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("LOOP 40", ""),
        ('AUTOSTART STOP 9 X 1 Z 8 "A glider" GRID', 'AUTOSTART X 1 Z 8 "A glider" GRID'),
        ('GPS 5 X 1 "Start" T 8 GPS 9 X 3 "Eight" PAUSE 2 THEME Mono', "GPS 5 THEME Mono"),
        ('LABEL 1 2 8 "Always" LABELT 0 9 0 LABEL 1 2 8 "Early"', 'LABEL 1 2 8 "Always"'),
        ('LABELTRACK 1 0 LABEL 1 2 8 "Drifts" LABELTRACK FIXED LABEL 1 2 8 "Stays"', 'LABEL 1 2 8 "Stays"'),
        ('X 4 TRACK 1/4 1/4 LABEL 0 0 8 "Rides" LABEL 0 0 8 FIXED "Stays"', 'LABEL 0 0 8 FIXED "Stays"'),
        ('STARTFROM 50 PASTET 60 PASTE 2o! 5 5 Z 4 POI X 9 "Bookmark"', "Z 4"),
    ],
)
def test_only_what_holds_at_any_generation_stays(script, left):
    comments = without_timed_commands(("Found in 1970.", f"Watch: [[ {script} ]]", "", "The end."))
    prose, commands = syntax.split(comments)
    assert prose == ("Found in 1970.", "Watch:", "", "The end.")
    assert " ".join(map(str, commands)) == left
    assert not reader.read(commands).timed


@pytest.mark.parametrize(
    "comments", [(), ("Prose",), ('a [[ Z  4 "Hi" ]] b', "[[ LOOP OFF ARROW 1 2 3 4 5 ]]")]
)
def test_a_script_that_is_not_timed_is_unchanged(comments):
    assert without_timed_commands(comments) == comments


SCRIPTED = 'x = 3, y = 3\nbo$2bo$3o!\n#C Found in 1970.\n#C [[ GPS 5 T 8 "Eight" LOOP 9 ]]'
UNTIMED = ("Found in 1970.", "[[ GPS 5 ]]")


def test_a_later_generation_is_written_without_timed_commands():
    start, universe = playlife.read("#CXRLE Gen=7\n" + SCRIPTED), playlife.load(SCRIPTED)
    universe.set_array([[1]], 50, 50)
    for same in (start.after(0), universe):
        assert playlife.read(same.dumps()).comments == start.comments
    universe.advance(4)
    universe.set_array([[1]], 50, 50)
    for later in (
        start.after(4),
        universe,
        universe.snapshot(),
        copy.copy(universe),
        playlife.load(universe),
    ):
        assert [playlife.read(later.dumps(format)).comments for format in ("rle", "mc")] == [UNTIMED] * 2


def test_the_command_writes_a_later_generation_without_them(tmp_path):
    (file := tmp_path / "glider.rle").write_text(SCRIPTED)
    assert cli.main(["run", str(file), "-g", "4", "-o", str(file)]) == 0
    assert playlife.read(file).comments == UNTIMED


@pytest.mark.parametrize(
    ("comments", "left"),
    [
        (
            ("By Guy.", "See [[ X 3 LOOP 4 ]] it go.", "[[ Z 2", "GRID ]]", "End."),
            ("By Guy.", "See it go.", "End."),
        ),
        (("By Guy.", "See [[ another page ]]."),) * 2,
    ],
)
def test_a_turn_or_a_flip_drops_only_commands(comments, left):
    pattern = playlife.read(replace(snapshot_of("glider"), comments=comments))
    assert pattern.turn().comments == pattern.flip("x").comments == left
