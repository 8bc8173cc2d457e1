"""A board is its whole timeline, in its stored record and in its link."""

import json
import random

import pytest

import playlife
from paths import DATA
from playlife import PatternError
from playlife.formats.links import compact
from playlife.formats.links.patterns import parse_link
from playlife.formats.records.boards import read_record
from playlife.rules import parse_rule

FROZEN = json.loads((DATA / "timelines.json").read_bytes())
GLIDER = "#rle=bo$2bo$3o!"


def begin(page, link=GLIDER, **stored):
    page.send("tab", tab="a")
    page.send("open-link", link=link, first=True, move=0, **stored)


def boards(page):
    """What the page's storage holds, by slot."""
    page.send("ask-record")
    return {sent["slot"]: sent for sent in page.received if sent["type"] == "board-record"}


def rows(page):
    """The populations of the rows under Recent boards."""
    others = [sent for slot, sent in boards(page).items() if slot != page.status["slot"]]
    return [int(sent["summary"]["population"]) for sent in others if sent["edited"]]


def notices_of_work_left(page):
    return sum(bool(sent["left"]) for sent in page.received if sent["type"] == "opened")


def reload(page, friend):
    slot = page.status["slot"]
    begin(friend, data=boards(page)[slot]["data"], slot=slot, own=True)


def send_link(page, friend):
    begin(friend, "#" + page.share("timeline"))


def draw_block(page, x=20, y=-9):
    page.context.document.begin_step()
    page.context.document.paint([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)], 1)
    page.context.document.finish_painting()


def snapshot_at(page, generation):
    page.go_to(str(generation))
    pattern = page.context.document.universe.snapshot()
    return pattern.cells, pattern.rule


def lesson(page):
    begin(page)
    page.send("enter-mode", mode="captions")
    page.go_to("8")
    draw_block(page)
    for generation in (8, 20, 60):
        page.go_to(str(generation))
        page.send("add-step", caption=f"At {generation}")
    page.send("leave-mode", mode="captions")


@pytest.mark.parametrize("carry", [reload, send_link])
@pytest.mark.parametrize("seed", range(6))
def test_every_generation_is_the_same_afterwards(page, friend, carry, seed):
    chance = random.Random(seed)
    begin(page)
    for generation in sorted(chance.sample(range(1, 40), 4)):
        page.go_to(str(generation))
        if chance.random() < 0.3:
            page.context.document.edit(rule=parse_rule(chance.choice(["B36/S23", "B3/S23:T90,90"])))
        else:
            draw_block(page, chance.randrange(-30, 30), chance.randrange(-30, 30))
    present = chance.choice([0, page.generation, chance.randrange(40)])
    page.go_to(str(present))
    carry(page, friend)
    assert friend.generation == present
    for generation in [present, *range(0, 45, 3)]:
        assert snapshot_at(friend, generation) == snapshot_at(page, generation)
    assert friend.said("error") == []


def test_a_drawing_outlasts_step_back_and_a_reload(page, friend):
    begin(page)
    page.go_to("60")
    draw_block(page)
    page.send("step-back")
    reload(page, friend)
    assert (friend.generation, friend.population, friend.status["timeline"][1]) == (59, 5, "60")
    friend.go_to("60")
    assert friend.population == 9


@pytest.mark.parametrize("leave", [lambda page: page.send("step"), lambda page: draw_block(page, -20)])
def test_edits_that_are_left_behind_stay_under_recent_boards(page, leave):
    begin(page)
    page.go_to("60")
    draw_block(page)
    draw_block(page, 30)
    page.send("step-back")
    leave(page)
    assert rows(page) == [13]
    assert [sent["slot"] for sent in page.received if sent["type"] == "board-record"][-1] == page.status[
        "slot"
    ]


@pytest.mark.parametrize("by", ["next", "play", "step"])
def test_a_lesson_shows_the_board_that_each_caption_describes(page, friend, by):
    lesson(page)
    begin(friend, "#" + page.share("start"))
    assert (friend.generation, friend.population) == (0, 5)
    for _ in range(40):
        friend.send("turn-step", change=1) if by == "next" else friend.send(by)
        friend.run(0.1)
        assert friend.population == (9 if friend.generation >= 8 else 5)
    assert friend.generation > 8
    assert friend.said("notice") == []


def test_a_lesson_opens_where_it_was_shared_and_keeps_its_edit_through_reset(page, friend):
    lesson(page)
    (link,) = (sent for sent in page.send("share") if sent["type"] == "link")
    offered = [(choice["holds"], choice["generation"]) for choice in link["choices"]]
    assert offered == [("timeline", "60"), ("present", "60"), ("start", "0")]
    begin(friend, "#" + link["fragment"])
    assert (friend.generation, friend.population, friend.status["caption"]) == (60, 9, "At 60")
    friend.send("reset")
    friend.send("turn-step", change=1)
    friend.run(0.5)
    assert (friend.generation, friend.population, friend.status["caption"]) == (8, 9, "At 8")


def test_a_lesson_with_an_edit_loops(page):
    lesson(page)
    page.send("set-loop", on=True)
    page.send("play")
    seen = set()
    for _ in range(200):
        page.run(0.1, hertz=20)
        seen.add((page.generation >= 8, page.population))
    assert seen == {(False, 5), (True, 9)}


def test_one_generation_of_a_lesson_has_no_timed_script(page):
    lesson(page)
    for source in (page.save(), "#" + page.share("present"), "#" + page.share("timeline")):
        pattern = playlife.read(source)
        assert (pattern.generation, pattern.population) == (60, 9)
        assert "At 20" not in "".join(pattern.comments)
    assert b"At 20" in page.save(start=True)
    assert "edit at generation 8" in page.said("notice")[-1]


def test_a_scribble_on_a_running_board_gets_a_short_link(page):
    begin(page)
    for generation in range(1, 30):
        page.go_to(str(generation))
        draw_block(page, 4 * generation, -30)
    assert page.share().startswith("life1=")
    assert len(parse_link(page.share("timeline")).timeline.edits) == 29


def test_a_floating_pattern_floats_on_after_a_reload(page, friend):
    begin(page)
    page.send("paste", text="3o$o!", floating=True)
    assert read_record(
        [sent for sent in page.received if sent["type"] == "board-record"][-1]["data"]
    ).floating
    page.send("turn", quarters=1)
    page.send("set-paste-mode", mode="xor")
    reload(page, friend)
    assert (friend.status["holding"], friend.status["paste_mode"], friend.population) == ("ghost", "xor", 5)
    assert friend.cells == page.cells


def test_a_board_that_was_only_watched_gets_no_row_and_no_notice(page):
    begin(page)
    for text in ("3o!", "#machine=spacefiller", None, "5o!"):
        page.go_to("10")
        page.paste(text) if text else page.send("random")
    assert (rows(page), notices_of_work_left(page)) == ([], 0)


def test_words_on_an_empty_board_are_work(page):
    begin(page)
    page.send("clear")
    page.send("add-step", caption="Draw something")
    page.paste("#lexicon=block")
    assert rows(page) == [0]


def test_work_is_announced_once_and_saved_work_gets_no_row(page):
    begin(page)
    draw_block(page)
    for _ in range(2):
        page.paste("#lexicon=block")
        page.send("undo")
        page.go_to("+4")
    assert notices_of_work_left(page) == 1
    page.send("save-pattern", id="", name="Mine")
    page.send("saved-as", slot=page.status["slot"], id="p1")
    page.go_to("+4")
    page.paste("#lexicon=block")
    assert (rows(page), notices_of_work_left(page)) == ([], 1)


def test_an_edit_made_while_the_board_is_being_saved_is_still_unsaved_work(page):
    begin(page)
    page.send("save-pattern", id="", name="Mine")
    draw_block(page)
    page.send("saved-as", slot=page.status["slot"], id="p1")
    page.paste("#lexicon=block")
    assert rows(page) == [9]


def test_undo_across_boards_adds_to_the_tabs_history(page):
    begin(page)
    first = page.status["slot"]
    page.paste("#lexicon=block")
    (opened,) = (sent for sent in page.send("undo") if sent["type"] == "opened")
    assert (opened["slot"], opened["in_place"]) == (first, False)


@pytest.mark.parametrize("sample", ["record 3", "link 2"])
def test_the_frozen_samples_open(friend, sample):
    if sample == "link 2":
        begin(friend, FROZEN[sample])
    else:
        begin(friend, data=json.dumps(FROZEN[sample]).encode(), slot="a-1", own=True)
        assert friend.status["holding"] == "ghost"
        friend.send("undo")
    assert (friend.generation, friend.status["caption"]) == (20, "At 20")
    seen = [
        (cells.population, str(rule)) for cells, rule in (snapshot_at(friend, at) for at in (7, 8, 29, 30))
    ]
    assert seen == [(5, "B3/S23"), (9, "B3/S23"), (9, "B3/S23"), (9, "B36/S23")]


def test_the_frozen_link_to_a_machine_that_has_run_opens(friend):
    begin(friend, FROZEN["link 2, from an entry"])
    assert (friend.generation, friend.population, friend.status["slug"]) == (50, 1263, "machine:spacefiller")


BLOCK = FROZEN["record 3"]["edits"][0]["cells"]


@pytest.mark.parametrize(
    "edits",
    [
        5,
        [5],
        [{"generation": "8"}],
        [{"generation": "x", "cells": BLOCK}],
        [{"generation": "0", "cells": BLOCK}],
        [{"generation": "9", "cells": BLOCK}, {"generation": "8", "cells": BLOCK}],
        [{"generation": "8", "cells": BLOCK, "rule": 5}],
        [{"generation": "8", "cells": BLOCK, "rule": "x = 0, y = 0, rule = B3/S23:T4,4\n!"}],
    ],
)
def test_damaged_edits_are_refused(edits):
    with pytest.raises(PatternError, match="damaged"):
        read_record(json.dumps(FROZEN["record 3"] | {"edits": edits}).encode())
    with pytest.raises(PatternError, match="damaged"):
        parse_link("life2=" + compact.pack({"edits": edits, "replays": True}, "x = 3, y = 1\n3o!"))
