"""What a running board says when it dies out or settles."""

import pytest


def play(page, rle, seconds=8):
    page.paste(rle)
    page.context.playback.run_at(60)
    page.send("play")
    page.run(seconds)


def endings(page):
    return [said.split(". ")[0] for said in page.said("notice") if "generation" in said]


def test_diehard_stops_where_it_dies_and_does_so_again_after_reset(page):
    play(page, "x = 8, y = 3\n6bo$2o$bo3b3o!")
    assert endings(page) == ["Every cell had died by generation 130"]
    assert (page.context.playback.running, page.context.document.universe.generation) == (False, 130)
    page.send("reset")
    page.send("play")
    page.run(30)
    assert endings(page) == ["Every cell had died by generation 130"] * 2


@pytest.mark.parametrize(
    ("rle", "said"),
    [
        ("x = 4, y = 1\n4o!", ["Settled at generation 2: population 6, and nothing moves"]),
        ("x = 3, y = 2\n3o$bo!", ["Settled at generation 9: population 12, repeating every 2 generations"]),
        ("x = 2, y = 2\n2o$2o!", []),
        ("x = 3, y = 1\n3o!", []),
        ("x = 3, y = 3\nbo$2bo$3o!", []),
    ],
)
def test_settling_is_told_once_and_only_if_the_pattern_was_changing(page, rle, said):
    play(page, rle)
    assert endings(page) == said
    assert page.context.playback.running


def test_a_cell_drawn_while_running_does_not_stop_the_run_at_once(page):
    page.send("play")
    page.run(0.5)
    page.context.document.paint([(0, 0)], 1)
    page.run(1)
    assert page.context.playback.running
    assert page.context.document.universe.population == 0
