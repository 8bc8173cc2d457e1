"""The flying message, from the page's pixels to the board."""

import json
import random

import numpy as np
import pytest

from paths import DATA
from playlife.app.page.starter import parsing
from playlife.errors import PatternError
from playlife.formats.links import compact, fleets
from playlife.formats.links.patterns import parse_link
from playlife.labs.fleet import fleet
from playlife.public.sources import snapshot_of

COLOURS = {".": (0, 0, 0, 0), "-": (0, 0, 0, 40), "#": (0, 0, 0, 255), "y": (255, 220, 0, 255)}


def drawn(*rows, text="你好"):
    pixels = np.array([[COLOURS[each] for each in row] for row in rows], np.uint8)
    return {"text": text, "width": len(rows[0]), "data": pixels.tobytes()}


def test_a_preview_is_trimmed_and_leaves_the_board_alone(page):
    answer = page.send("preview-banner", **drawn("....", ".#-.", ".##."))[0]
    assert (answer["width"], answer["height"], answer["path"]) == (2, 2, "M0 0h0M0 1h0M1 1h0")
    assert page.population == 0


def test_a_light_emoji_keeps_its_outline_and_dark_parts(page):
    assert page.send("preview-banner", **drawn("yyyyy", "yy#yy", "yyyyy"))[0]["ships"] == 13


def test_a_fleet_opens_named_and_in_view_shares_and_is_undone(page, friend):
    page.paste("x = 3, y = 1, rule = B36/S23\n3o!")
    page.send("open-banner", **drawn("#" * 30, text="#lexicon=glider 你好"))
    assert (page.status["name"], page.status["rule"]) == ("#lexicon=glider 你好", "B3/S23")
    left, _, width, _ = page.context.viewport.cells_in_view
    assert left < 0 < 30 * 7 < left + width
    friend.send("open-link", link="#" + page.share())
    assert (friend.population, friend.status["name"]) == (30 * 9, page.status["name"])
    page.send("undo")
    assert (page.population, page.status["rule"]) == (3, "B36/S23")


def test_a_message_without_ink_keeps_the_board(page):
    page.paste("3o!")
    page.send("open-banner", **drawn(".-."))
    assert "nothing to draw" in page.said("error")[0]
    assert page.population == 3


HI = ("#.#.###", "###..#.", "#.#.###")


def test_the_link_carries_the_dots_and_the_notes_until_a_cell_is_edited(page):
    page.send("open-banner", **drawn(*HI))
    page.send("edit-details", name="嗨", author="Ann", comments="For you")
    page.send("step")
    link = page.share()
    pattern = parse_link(link).pattern
    assert link.startswith("fleet1=")
    assert pattern.cells == snapshot_of(fleet([[dot == "#" for dot in row] for row in HI])).cells
    assert (pattern.name, pattern.author, pattern.comments) == ("嗨", "Ann", ("For you",))
    page.send("select-all")
    page.send("fill", percent=50, seed="1", symmetry="none")
    assert parse_link(page.share()).pattern == page.context.document.universe.snapshot()


def test_the_frozen_link_opens():
    link = json.loads((DATA / "links.json").read_text())["fleet, version 1"]
    assert parse_link(link).pattern == snapshot_of(fleet([[dot == "#" for dot in row] for row in HI], "嗨"))


@pytest.mark.parametrize("seed", range(10))
def test_the_engine_and_the_starter_rebuild_any_fleet(seed):
    rng = random.Random(seed)
    width = rng.randint(8, 40)
    pattern = snapshot_of(
        fleet([[1] * width, *([rng.randint(0, 1) for _ in range(width)] for _ in range(5)), [1] * width], "A")
    )
    link = "#" + fleets.small_link(pattern)
    assert parse_link(link).pattern == pattern
    start = parsing.from_link(link)
    cells = {(x, y) for y, row in enumerate(start.rows) for x in range(row.bit_length()) if row >> x & 1}
    assert (start.name, cells) == ("A", {(x, y) for x, y, _ in pattern.cells.cells().tolist()})


@pytest.mark.parametrize(
    "header",
    [
        {},
        {"width": 0, "dots": "01"},
        {"width": 9, "dots": "01"},
        {"width": 1, "dots": "zz"},
        {"width": 8, "dots": "ff" * 9000},
    ],
)
def test_a_link_with_no_picture_is_damaged(header):
    with pytest.raises(PatternError, match="damaged"):
        parse_link("#fleet1=" + compact.pack(header, "x = 0, y = 0\n!\n"))


def test_tiny_ships_are_bold_even_after_reset_and_no_other_board_is(page):
    def ink():
        page.run(0.05)
        pixels = page.pixels.view(np.uint32)
        return np.count_nonzero(pixels != pixels[0, 0])

    page.send("resize", width=390, height=664, ratio=1, inset=[0, 0, 0, 0])
    page.send("open-banner", **drawn(*["#" * 40] * 5))
    assert ink() > 3 * page.population
    page.send("step")
    page.send("reset")
    assert ink() > 3 * page.population
    page.paste("x = 279, y = 1\n279o!")
    assert ink() == page.population
