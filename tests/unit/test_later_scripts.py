"""A script counts generations from its file's own, so a later generation is written without its timed commands."""

import pytest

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
