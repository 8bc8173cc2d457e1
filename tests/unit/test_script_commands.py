"""Speeds, bookmarks and pastes in scripts. The expected values follow LifeViewer's source."""

import json
import random
from pathlib import Path

import pytest

import playlife
from playlife.quadtree import Quadtree
from playlife.scripts import reader, syntax
from playlife.scripts.camera_path import CameraView
from playlife.scripts.editor import Editor, without_timed_commands

LESSONS = json.loads((Path(__file__).parents[1] / "data" / "lessons-v1.json").read_text())


def script_of(comments):
    return reader.read(syntax.split(comments).commands)


def rates(comments):
    return [waypoint.rate for waypoint in script_of(comments).waypoints]


def cells_of(text):
    return {(x, y): state for x, y, state in playlife.read(text).cells().tolist()}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("STEP 4 T 10 GPS 5 T 20", [240, 5, 5]),
        ("GPS 600 T 10 GPS 90", [600, 60]),
        ("GPS 5 T 10 STEP 1 T 20", [5, 60, 60]),
        ("GPS 5 STEP 1 T 10 GPS 10 STEP 1 PAUSE 1", [60, 60, 60]),
        ("X 0 Y 0 Z 4 GPS 5 STEP 1 T 10", [60, 60]),
        ("STEP 4 GPS 5", [240]),
        ("STEP 4 GPS 600", [600]),
        ("GPS 600 STEP 1", [60]),
        ("GPS 5 STEP 1", [5]),
        ("GPS 5 STEP 1 POI", [60]),
        ("GPS 5 POI STEP 4 T 10", [5, 5]),
    ],
)
def test_the_speed_of_each_leg(script, expected):
    assert rates([f"[[ {script} ]]"]) == expected


@pytest.mark.parametrize("rate", [1, 10, 60, 300, 3840])
def test_the_editor_sets_a_speed_without_step(rate):
    written = Editor(["[[ STEP 4 ]]"], (0, 0), 60).add_step(20, CameraView(0, 0, 8), rate, "Look")
    assert rates(written) == [240, rate, rate]
    assert " ".join(written).count("STEP") == 1


def test_a_first_step_keeps_the_speed_of_the_start():
    written = Editor(["[[ GPS 5 STEP 1 ]]"], (0, 0), 60).add_step(20, CameraView(0, 0, 8), 10, "Look")
    assert rates(written) == [5, 10, 10]


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("form", ["rle", "link"])
def test_a_lesson_of_the_released_editor_keeps_its_speeds(lesson, form):
    comments = playlife.read(lesson[form]).comments
    assert rates(comments) == lesson["rates"]
    assert rates(without_timed_commands(comments)) == lesson["rates"][:1]
    edited = Editor(comments, (0, 0), 60).set_autoplay(True)
    assert rates(edited) == lesson["rates"]
    assert "STEP 1" not in " ".join(edited)


def test_stop_and_loop_after_a_bookmark_belong_to_it():
    script = script_of(["[[ STOP 5 POI STOP 9 LOOP 12 ]]"])
    assert (script.stop, script.loop) == (5, None)
    assert script_of(["[[ POI LOOP 12 T 4 LOOP 30 ]]"]).loop == 30
    edited = Editor(["[[ LOOP 3 POI LOOP 12 ]]"], (0, 0), 60).set_loop(False, 0)
    assert edited == ("[[ POI LOOP 12 ]]",)


def test_a_label_zoom_range_goes_to_2048():
    script = script_of(['[[ LABELZOOMRANGE -2048 2048 LABELZOOMRANGE 1 2049 LABEL 0 0 8 "A" ]]'])
    assert script.labels[0].style.zooms == (1 / 2048, 2048)
    assert script.unread == ["LABELZOOMRANGE 1 2049"]


@pytest.mark.parametrize(
    ("position", "size", "data", "pasted"),
    [
        ("", "x = 5, y = 3", "o2$4bo!", (4, 6)),
        ("", "x = 7, y = 5", "7b$3bo3$7b!", (3, 5)),
        ("#CXRLE Pos=-9,-9\n", "x = 5, y = 3", "o2$4bo!", (4, 6)),
        ("", "x = 0, y = 0", "!", (6, 7)),
        ("", "x = 20, y = 11", "o2$4bo!", (4, 6)),  # The header moves the data, but not the paste.
        ("", "x = 0, y = 0", "o2$4bo!", (4, 6)),
        ("", "x = 10, y = 4", "10b3$!", (1, 5)),
    ],
)
def test_a_paste_on_a_bounded_grid_counts_from_the_corner_of_the_centred_data(position, size, data, pasted):
    text = f"{position}{size}, rule = B3/S23:T30,30\n{data}\n"
    assert cells_of(text + "#C [[ PASTE o! 6 7 ]]") == cells_of(text) | {pasted: 1}


@pytest.mark.parametrize("spread", [20, 10**6, 10**14])
def test_a_thousand_pastes_match_placing_each_cell_and_need_one_merge(spread, monkeypatch):
    chance = random.Random(spread)
    expected, lines = {(0, 0): 1}, ["RLE bar 2$3B! 1 -1"]
    for _ in range(1000):
        x, y = chance.randint(-spread, spread), chance.randint(-spread, spread)
        rows = ["".join(chance.choices(".AB", k=3)) for _ in range(chance.randint(1, 3))]
        piece = "$".join(rows) + "!"
        if chance.random() < 0.2:
            piece, rows = "bar", ["", ".BBB"]
        lines.append(f"PASTE {piece} {x} {y}")
        for down, row in enumerate(rows):
            expected |= {(x + at, y + down): ".AB".index(tag) for at, tag in enumerate(row) if tag != "."}
    merges, merged = [], Quadtree.merged
    monkeypatch.setattr(Quadtree, "merged", lambda *given: merges.append(1) or merged(*given))
    text = "x = 1, y = 1, rule = /2/3\nA!\n" + "".join(f"#C [[ {line} ]]\n" for line in lines)
    assert cells_of(text) == expected
    assert len(merges) == 1
