import json

import numpy as np
import pytest

from paths import DATA
from playlife import PatternError
from playlife.formats.records.boards import VERSION, Record, RecordWriter, read_record
from playlife.formats.records.exports import read_export
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot

SAMPLES = json.loads((DATA / "stored.json").read_bytes())
RECORD = SAMPLES["autosave 1"]["record"]


def encoded(value):
    return json.dumps(value).encode()


def start(page, tab="a", link="", **fields):
    page.send("tab", tab=tab)
    answers = page.send("open-link", link=link, first=True, move=0, **fields)
    return next(answer for answer in answers if answer["type"] == "opened")


def stored(page):
    """What has come for the page to store, without its asking."""
    return [sent for sent in page.received if sent["type"] == "board-record"]


def kept(page):
    page.send("ask-record")
    return stored(page)[-1]


def soup(side):
    return Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (side, side)), -side // 2, -side // 2)


def test_the_frozen_samples_open():
    record = read_record(encoded(RECORD))
    pattern = record.pattern
    assert (pattern.name, pattern.author, pattern.comments) == ("Walker", "小明", ("It walks.",))
    assert (pattern.generation, str(pattern.rule), pattern.cells.bounds) == (4, "B36/S23", (11, -6, 3, 3))
    assert (record.start.cells.bounds, record.view) == ((10, -7, 3, 3), (-10, -20, 50, 40))
    assert read_record(encoded(SAMPLES["saved pattern 1"]["record"])).pattern.cells.population == 3
    (block,) = read_export(encoded(SAMPLES["export 1"])).patterns
    assert (block.name, block.record.pattern.cells.population) == ("方块", 4)


def test_the_frozen_sample_with_packed_cells_opens():
    record = read_record(encoded(SAMPLES["record 2"]))
    assert (record.pattern.name, str(record.pattern.rule), record.pattern.generation) == (
        "Wire",
        "WireWorld",
        7,
    )
    assert record.pattern.cells.cells().tolist() == [[-3, 5, 1], [-2, 5, 2], [40, 6, 3]]
    assert record.start.cells.cells().tolist() == [[0, 0, 3]]


@pytest.mark.parametrize("side", [50, 300])
def test_a_record_reads_back_whole_in_the_oldest_version_that_holds_it(side):
    start = Snapshot(soup(side).moved(10**30, -7), name="起点", comments=("one", "two"))
    record = Record(Snapshot(soup(side), generation=9, name="汤", author="Ada"), start, edited=True)
    data = RecordWriter().write(record).data
    assert (read_record(data), json.loads(data)["version"]) == (record, 1 if side == 50 else 2)


@pytest.mark.parametrize(
    "damage",
    [
        {"x": "0"},
        {"y": 1 << 600},
        {"planes": 0},
        {"leaves": "AAAA"},
        {"leaves": 5},
        {"levels": []},
        {"levels": ["AAAAAAAAAAAAAAAAAAAAAAkAAAAAAAAAAAAAAAAAAAA="]},
        {"levels": ["AQAAAAAAAAAAAAAAAAAAAA=="]},
    ],
)
def test_damaged_packed_cells_are_refused(damage):
    record = SAMPLES["record 2"]
    with pytest.raises(PatternError, match="damaged"):
        read_record(encoded(record | {"cells": record["cells"] | damage}))


@pytest.mark.parametrize("field", ["version", "file", "start", "slug", "view", "edited", "replays"])
def test_a_damaged_field_is_refused(field):
    with pytest.raises(PatternError, match="damaged"):
        read_record(encoded(RECORD | {field: [1.5]}))


def test_a_newer_record_is_reported_and_its_slot_is_not_used(friend):
    opened = start(friend, data=encoded(RECORD | {"version": VERSION + 1}), slot="a-1", own=True)
    assert "newer version" in friend.said("error")[0]
    assert opened["slot"] != "a-1"


@pytest.mark.parametrize("drawn_on_the_way", [False, True])
def test_a_restored_board_has_the_same_present_and_past(page, friend, drawn_on_the_way):
    start(page, link="#rle=bo$2bo$3o!")
    first = page.cells
    page.go_to("4")
    if drawn_on_the_way:
        page.drag((100, 100), (116, 100), (132, 100))
    page.go_to("8")
    record = kept(page)
    start(friend, link="#lexicon=pulsar", data=record["data"], slot=record["slot"], own=True)
    assert (friend.cells, friend.view, friend.generation) == (page.cells, page.view, 8)
    assert not friend.status["can_undo"]
    friend.go_to("6")
    page.go_to("6")
    assert (friend.cells, friend.generation) == (page.cells, page.generation)
    friend.send("reset")
    assert (friend.cells, friend.generation) == (first, 0)


def test_work_is_kept_before_another_pattern_opens(page):
    slot = start(page, link="#lexicon=block")["slot"]
    assert not kept(page)["edited"]
    assert (page.status["changed"], page.send("ask-record")) == ("", [])
    page.drag((100, 100))
    opened = page.send("open-lexicon", slug="glider")[0]
    record = stored(page)[-1]
    assert (record["slot"], record["edited"], record["summary"]["population"]) == (slot, True, "5")
    assert opened["slot"] != slot
    assert opened["left"] == record["summary"]["digest"]


def test_a_huge_board_is_kept_without_listing_its_cells(page, friend):
    start(page, link="#lexicon=gosper-glider-gun")
    page.go_to("1e12")
    record = kept(page)
    start(friend, tab="b", data=record["data"], slot=record["slot"])
    assert (friend.generation, friend.population) == (10**12, page.population)
    assert record["summary"]["thumbnail"]


def test_undoing_a_return_leaves_the_board_returned_to_in_its_slot(friend):
    start(friend)
    friend.send("open-link", link="", data=encoded(RECORD), slot="a-1", move=1, own=True)
    assert kept(friend)["slot"] == "a-1"
    friend.send("undo")
    undone = kept(friend)
    assert undone["summary"]["name"] == "Gosper glider gun"
    assert undone["slot"] != "a-1"


def test_a_large_running_board_is_saved_for_an_edit_or_a_pause_only(friend):
    start(friend)
    friend.send("open-text", text=(("2ob" * 200 + "$") * 2 + "$") * 130 + "!")
    assert kept(friend)["summary"]["population"] == "104000"
    friend.send("play")
    friend.context.document.advance(3, 60)
    assert "board-record" not in [answer["type"] for answer in friend.send("ask-record")]
    friend.context.document.paint([(-9, -9)], 1)
    assert kept(friend)["summary"]["population"] == "104001"
    friend.context.document.advance(1, 60)
    friend.send("pause")
    assert kept(friend)["summary"]["generation"] == "4"


@pytest.mark.parametrize("side", [4, 900])
@pytest.mark.parametrize("running", [False, True])
def test_an_edit_is_sent_unasked_before_the_status_shows_it(page, side, running):
    start(page)
    page.load(Snapshot(soup(side).moved(-side, 0)))
    page.context.viewport.fit(Rect(0, 0, 1, 1))
    if running:
        page.send("play")
        page.run(0.1)
    page.received.clear()
    page.pointer("down", *page.at(20, 0))
    kinds = [sent["type"] for sent in page.received]
    assert kinds.index("board-record") < kinds.index("status")
    page.pointer("move", *page.at(22, 0))
    assert (len(stored(page)), page.status["changed"]) == (1, "edit")
    page.pointer("up", *page.at(22, 0))
    assert read_record(stored(page)[-1]["data"]).pattern == page.context.document.universe.snapshot()
    page.send("undo")
    assert read_record(stored(page)[-1]["data"]).pattern == page.context.document.universe.snapshot()


def test_random_takes_the_place_of_a_soup_but_not_of_a_drawing(page):
    first = start(page, link="#lexicon=block")["slot"]
    for _ in range(2):
        page.send("random")
        assert page.status["slot"] == first
    page.drag((100, 100))
    page.send("random")
    assert page.status["slot"] != first


def test_a_copy_outdates_its_source_only_once_it_has_changed(friend):
    start(friend, data=encoded(RECORD), slot="b-1", digest="source")
    assert (kept(friend)["spare"], kept(friend)["outdates"]) == (True, "")
    friend.drag((100, 100))
    assert (kept(friend)["spare"], kept(friend)["outdates"]) == (False, "source")


@pytest.mark.parametrize("row", [{}, {"name": "Saved", "saved_as": "p1"}])
def test_a_board_whose_row_is_deleted_becomes_the_one_to_keep(page, row):
    start(page)
    page.send("open-record", data=encoded(RECORD), digest="source", **row)
    assert kept(page)["spare"]
    page.send("deleted", id="p1", digest="source")
    assert (stored(page)[-1]["edited"], stored(page)[-1]["spare"]) == (True, False)


def test_saving_names_the_board_and_a_reload_remembers_as_what(page, friend):
    slot = start(page, link="#rle=3o!")["slot"]
    (named,) = (
        sent for sent in page.send("save-pattern", id="", name="Mine") if sent["type"] == "pattern-record"
    )
    page.send("saved-as", slot=slot, id="p1")
    record = stored(page)[-1]
    assert (page.status["name"], record["summary"]) == ("Mine", named["summary"])
    start(friend, data=record["data"], slot=slot, own=True, saved_as=record["saved_as"])
    assert friend.status["saved_as"] == "p1"
    friend.send("open-lexicon", slug="glider")
    assert friend.status["saved_as"] == ""


def test_a_paste_floats_over_a_restored_board(friend):
    start(friend, data=encoded(RECORD), slot="a-1", own=True)
    friend.send("paste", text="x = 3, y = 1, rule = B36/S23\n3o!")
    assert (friend.status["holding"], friend.population) == ("ghost", 5)


def test_the_page_is_told_once_that_an_edit_has_left_the_link_behind(page):
    start(page, link="#rle=3o!")
    page.send("step")
    assert {"type": "diverged"} not in page.received
    page.drag((100, 100), (200, 100))
    assert page.received.count({"type": "diverged"}) == 1


def test_an_export_keeps_its_dates(page):
    (entry,) = SAMPLES["export 1"]["patterns"]
    dated = SAMPLES["export 1"] | {"patterns": [entry | {"time": "2026-03-04T05:06:07.008Z"}, entry]}
    answers = page.send("import", data=encoded(dated))
    assert [answer.get("time") for answer in answers] == ["2026-03-04T05:06:07.008Z", "", None]


def test_a_board_that_has_spread_over_a_wide_range_is_stored_and_opens(page, friend):
    start(page, link="#rle=o!&rule=R50,C0,M0,S0..0,B1..1,NM")
    page.go_to("54")
    record = kept(page)
    start(friend, data=record["data"], slot=record["slot"], own=True)
    assert (friend.generation, friend.population, friend.said("error")) == (54, page.population, [])
