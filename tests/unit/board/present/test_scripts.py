"""LifeViewer's scripts, played on a board. The first eight are the examples that LifeViewer itself confirmed."""

from urllib.parse import quote

import pytest

import playlife
from playlife import formats
from playlife.errors import PatternWarning

HEADER = "x = 3, y = 3"


def opened(page, script, header=HEADER, cells="bo$2bo$3o!"):
    page.paste(f"{header}\n{cells}\n#C [[ {script} ]]")
    page.arrive()
    page.run(1 / 60)
    return page


def centre(page, corner=(0, 0)):
    x, y = page.context.viewport.point_in_middle
    return pytest.approx((x - corner[0], y - corner[1]), abs=0.02)


def zoom(page):
    return pytest.approx(page.context.viewport.cell_size * page.context.viewport.stretch, rel=0.01)


def labelled(page, corner=(0, 0)):
    cells = {
        label["text"]: page.context.viewport.cell_at(label["x"], label["y"])
        for label in page.status["labels"]
    }
    return {text: (x - corner[0], y - corner[1]) for text, (x, y) in cells.items()}


def generations(page, seconds):
    """The generation after each frame."""
    seen = []
    for _ in range(round(seconds * 60)):
        page.run(1 / 60)
        seen.append(page.generation)
    return seen


def run_to(page, generation):
    """Pause at it, so that the camera is not on its way to the next."""
    for _ in range(6000):
        if page.generation == generation:
            page.send("pause")
            return
        page.run(1 / 60)
    raise AssertionError(f"It stayed at {page.generation}.")


def test_it_plays_at_its_speed_and_loops(page):
    opened(page, "AUTOSTART GPS 10 LOOP 20")
    assert (page.status["running"], page.status["rate"]) == (True, "10")
    assert (centre(page), zoom(page)) == ((1.5, 1.5), 32)
    seen = generations(page, 3)
    assert set(seen) == set(range(20))
    assert seen[-1] in (10, 11)


def test_the_camera_counts_from_the_data_and_not_the_header(page):
    opened(page, 'X 5 Y -3 Z 16 LABEL 2 1 16 "A"', "x = 20, y = 10")
    assert (centre(page), zoom(page)) == ((6, -2), 16)
    assert labelled(page) == {"A": (2, 1)}
    assert (page.status["running"], page.status["rate"]) == (False, "60")


def test_a_position_moves_camera_and_labels(page):
    opened(page, 'X 0 Y 0 Z 8 LABEL 0 0 8 "A"', f"#CXRLE Pos=-7,4\n{HEADER}")
    assert (centre(page, (-7, 4)), zoom(page)) == ((8, -3), 8)
    assert labelled(page, (-7, 4)) == {"A": (7, -4)}


@pytest.mark.parametrize(("major", "loop"), [("GRIDMAJOR 0", 4), ("", 40)])
def test_trackloop(page, major, loop):
    opened(page, f"AUTOSTART GPS 4 {major} TRACKLOOP 4 1/4 1/4")
    run_to(page, 2)
    assert centre(page) == (2, 2)
    page.send("play")
    assert set(generations(page, 11)) == set(range(loop))


def test_step_stop_and_tracking_labels(page):
    opened(page, 'AUTOSTART STEP 7 STOP 40 TRACK 1/4 1/4 LABEL 1 1 32 "A" LABEL 1 1 32 FIXED "B"')
    assert page.status["rate"] == "420"
    page.run(1)
    assert (page.generation, page.status["running"]) == (40, False)
    assert centre(page) == (11.5, 11.5)
    assert labelled(page) == {"A": (11, 11), "B": (1, 1)}
    page.send("play")
    page.run(0.2)
    assert page.generation > 40


def test_waypoints(page):
    opened(page, 'AUTOSTART GPS 10 X 0 Y 0 Z 4 PAUSE 1 T 20 X 16 Z 16 "Go" PAUSE 1 LOOP 21')
    assert set(generations(page, 0.95)) == {0}
    assert (centre(page), zoom(page), page.status["caption"]) == ((1, 1), 4, "")
    run_to(page, 10)
    assert (centre(page), zoom(page), page.status["caption"]) == ((9, 1), 8, "Go")
    page.send("play")
    run_to(page, 20)
    assert (centre(page), zoom(page)) == ((17, 1), 16)
    page.send("play")
    assert set(generations(page, 0.95)) == {20}
    assert page.status["caption"] == ""
    assert set(generations(page, 0.4)) == {20, 0}


def test_startfrom_and_drifting_labels(page):
    opened(page, 'STARTFROM 40 Z 8 LABELT 8 60 0 LABELTRACK 1/4 0 LABEL 0 0 8 "A"')
    assert (page.generation, page.status["running"]) == (40, False)
    assert (centre(page), zoom(page)) == ((1.5, 1.5), 8)
    assert labelled(page) == {"A": (8, 0)}
    page.go_to("61")
    assert labelled(page) == {}


def test_bad_words_are_reported_and_a_piece_is_pasted(page):
    opened(page, "AUTOSTART AUTOSTART OFF gps 5 Z -2 PASTE 2o$2o! 10 0")
    assert (page.population, page.status["running"]) == (9, False)
    assert page.cells >= {(10, 0), (11, 1)}
    assert (centre(page), zoom(page)) == ((6, 1.5), 0.5)
    assert page.said("notice") == ["These parts of the script were not understood: gps, 5."]


def test_a_piece_is_pasted_once_however_often_it_is_saved():
    universe = playlife.load("x = 3, y = 3\nbo$2bo$3o!\n#C [[ RLE bar 3o! PASTE bar 20 -9 ]]")
    universe.advance(1)
    assert playlife.load(universe.dumps("rle")).population == 8


def test_a_piece_is_pasted_in_an_rle_link():
    assert playlife.load("#rle=" + quote("bo$2bo$3o!\n#C [[ PASTE 3o! 20 -9 ]]")).population == 8


def test_python_warns_of_a_script_that_would_change_the_cells():
    with pytest.warns(PatternWarning, match="changes cells with KILLGLIDERS"):
        assert playlife.load("x = 3, y = 3\nbo$2bo$3o!\n#C [[ KILLGLIDERS ]]").population == 5


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("PASTET 10 PASTE 2o$2o! 9 9", "PASTET, PASTE"),
        ("PASTE 3o! 9 9 RCW", "PASTE"),
        ("PASTE RANDCELLS 4 4 9 9", "PASTE"),
        ("PASTE nothing 1 1", "PASTE"),
        ("RANDSEED 4 RANDOMIZE", "RANDSEED, RANDOMIZE"),
        ("KILLGLIDERS", "KILLGLIDERS"),
        ("ARROW 1 1 5 5 8 POI ZOOM 2", "ARROW, POI"),
    ],
)
def test_what_is_not_obeyed_is_named(page, script, named):
    opened(page, script)
    assert page.population == 5
    assert zoom(page) == 32
    (notice,) = page.said("notice")
    assert named in notice
    assert "understood" not in notice
    assert len(page.status["card"]["remarks"]) == 1


def test_looks_are_skipped_in_silence(page):
    opened(
        page, 'THEME Book COLOR ALIVE 255 0 0 COLOUR GRID #ff0000 TITLE "A ]] b" THUMBNAIL OFF WIDTH 480 Z 4'
    )
    assert (page.said("notice"), page.status["card"], 4) == ([], None, zoom(page))


@pytest.mark.parametrize("move", [{"type": "pan", "dx": 50, "dy": 0}, {"type": "zoom", "factor": 0.5}])
def test_the_user_takes_the_camera_and_reset_returns_it(page, move):
    opened(page, "AUTOSTART X 0 Y 0 Z 8 TRACKLOOP 4 1/4 1/4")
    page.board.handle(move)
    window = page.context.viewport.window
    page.run(2)
    assert page.context.viewport.window == window
    page.send("reset")
    assert (centre(page), zoom(page)) == ((1, 1), 8)


def test_the_users_speed_and_pause_win(page):
    opened(page, "AUTOSTART GPS 10 T 4 GPS 60 T 1000 GPS 600")
    page.send("speed", index=1)
    assert generations(page, 4)[-1] in (8, 9)
    page.send("pause")
    assert len(set(generations(page, 1))) == 1


def test_reduced_motion_stops_autoplay_and_the_camera(page):
    page.send("preferences", reduced_motion=True, touch=False)
    opened(page, "AUTOSTART X 0 Y 0 Z 8 T 60 X 20 Z 16")
    assert not page.status["running"]
    page.send("play")
    page.run(2)
    assert (centre(page), zoom(page)) == ((1, 1), 8)
    page.send("go-to-step", step=1)
    page.arrive()
    assert (centre(page), zoom(page)) == ((21, 1), 16)


@pytest.mark.parametrize("speed", ["GPS 7", "STEP 7", "GPS 100000", 8, 10, 13])
def test_a_stop_is_exact_at_any_speed(page, speed):
    opened(page, f"STOP 23 {speed if isinstance(speed, str) else ''}")
    if isinstance(speed, int):
        page.send("speed", index=speed)
    page.send("play")
    page.run(4)
    assert (page.generation, page.status["running"]) == (23, False)


def test_a_loop_does_not_run_over_an_edit(page):
    opened(page, "LOOP 20")
    page.go_to("5")
    page.drag((100, 100))
    page.send("play")
    assert generations(page, 1)[-1] > 20
    assert page.said("notice") == []


def test_next_and_back_go_by_steps_and_not_by_pauses(page):
    opened(page, '"Start" X 0 Y 0 Z 8 PAUSE 2 "Start" T 8 X 2 "Two" PAUSE 1 "Two" PAUSE 1 Z 16 "Close" T 16')
    assert page.status["card"]["steps"] == 4
    visited = []
    for change in (1, 1, 1, 1, -1, -1, -1):
        page.send("turn-step", change=change)
        page.run(2)
        visited.append((page.generation, page.status["caption"], page.context.viewport.cell_size))
    two, close, last = (8, "Two", 8), (8, "Close", 16), (16, "", 16)
    assert visited == [two, close, last, last, close, two, (0, "Start", 8)]
    assert page.board.wait(page.now) is None


def test_a_step_is_one_caption_and_stops_where_that_is_first_reached(page):
    opened(page, '"A" PAUSE 1 "A" T 4 "A" T 8 X 2 "B" T 12 X 3 "B" T 16 "C"')
    visited = []
    for change in (1, 1, -1, -1):
        page.send("turn-step", change=change)
        page.arrive()
        visited.append((page.generation, page.status["caption"]))
    assert visited == [(8, "B"), (16, "C"), (8, "B"), (0, "A")]


def test_with_reduced_motion_a_step_fits_the_cells_that_it_arrives_at(page):
    page.send("preferences", reduced_motion=True, touch=False)
    opened(page, "Z 32 T 600 AUTOFIT", cells="b2o$2o$bo!")
    page.send("turn-step", change=1)
    page.arrive()
    bounds = page.context.document.universe.bounds
    assert page.context.viewport.cells_in_view.overlap(bounds) == bounds


def test_autofit_keeps_every_cell_in_view(page):
    opened(page, "AUTOSTART AUTOFIT STEP 4 STOP 600", cells="b2o$2o$bo!")
    page.run(6)
    bounds = page.context.document.universe.bounds
    assert page.generation == 600
    assert page.context.viewport.cells_in_view.overlap(bounds) == bounds
    assert page.context.viewport.cell_size >= 1


def test_a_phone_sees_as_many_cells(page):
    page.resize(300, 500, ratio=2)
    opened(page, 'Z 8 LABEL 0 0 8 "A"')
    assert page.context.viewport.cells_in_view.width == 600 // 8
    assert page.status["labels"][0]["size"] == 18


def test_labels_fade_with_zoom_and_fill_in_their_fields(page):
    opened(page, 'Z 8 LABEL 0 0 8 "#N ## #G #P" LABEL 0 0 3 "faint" LABEL 0 0 2 "gone"', f"#N Mine\n{HEADER}")
    assert [(each["text"], each["opacity"]) for each in page.status["labels"]] == [
        ("Mine # 0 5", 1),
        ("faint", 0.58),
    ]


def test_a_script_leaves_with_its_board(page):
    opened(page, 'GPS 7 GRID OFF STOP 3 "Hello" LABEL 0 0 32 "A"')
    assert not page.context.screen.painter.has_lines
    page.send("undo")
    assert [page.status[name] for name in ("card", "caption", "labels", "rate")] == [None, "", [], ""]
    assert (page.context.screen.painter.has_lines, page.context.playback.barrier) == (True, None)
    page.send("redo")
    assert (page.status["caption"], page.status["rate"]) == ("Hello", "7")


def test_comments_show_in_the_card_without_their_script(page):
    page.paste(
        "#O Ada\n#C Will it last? [[ Z 4\n#C GPS 5 ]]\nx = 3, y = 1\n3o! Guess first.\n#C Then press Play."
    )
    assert page.status["card"]["about"] == "Will it last?\nGuess first.\nThen press Play."
    assert page.status["card"]["author"] == "Ada"


def test_chat_round_a_pattern_is_no_comment():
    pattern = formats.read("Look at this:\nx = 3, y = 1\n3o!\n[[ Z 4\nGPS 5 ]]\nThanks, all")
    assert pattern.comments == ("[[ Z 4", "GPS 5 ]]")


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_the_camera_stays_on_its_cells_through_an_edit_and_a_save(page, friend, format):
    opened(page, "X 1/2 Y -3 Z 8", cells="3$4bo$5bo$3b3o6b!")
    assert centre(page) == (6.5, 0)
    page.drag((700, 550))
    friend.paste(formats.write(page.context.document.universe.snapshot(), format))
    assert centre(friend) == (6.5, 0)


def test_on_a_bounded_grid_the_script_counts_from_the_middle(page):
    opened(page, 'X 2 Y 1 Z 8 LABEL 0 0 8 "A"', "x = 3, y = 3, rule = B3/S23:T20,20")
    assert (centre(page), labelled(page)) == ((2, 1), {"A": (0, 0)})


def test_a_far_future_does_not_overflow(page):
    opened(page, 'AUTOFIT TRACK 1/4 1/4 LABEL 0 0 8 "A"')
    page.go_to("2^100")
    page.run(0.1)
    assert (page.generation, page.said("error")) == (2**100, [])
