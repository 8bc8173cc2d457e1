import json
from pathlib import Path

import numpy as np
import pytest

from playlife import PatternError, formats, messages
from playlife.board import autosave
from playlife.formats.records import read_export, read_record
from playlife.messages import keeping
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree

SAMPLES = json.loads((Path(__file__).parents[2] / "data" / "stored.json").read_bytes())
RECORD = SAMPLES["autosave 1"]["record"]


def encoded(value):
    return json.dumps(value).encode()


def start(page, tab="a", link="", **fields):
    page.send(keeping.TAB, tab=tab)
    answers = page.send(messages.OPEN_LINK, link=link, first=True, move=0, **fields)
    return next(answer for answer in answers if answer["type"] == keeping.OPENED)


def kept(page):
    return page.send(keeping.KEEP)[0]


def test_the_frozen_samples_open():
    record = read_record(encoded(RECORD))
    pattern = record.pattern
    assert (pattern.name, pattern.author, pattern.comments) == ("Walker", "小明", ("It walks.",))
    assert (pattern.generation, str(pattern.rule), pattern.cells.bounds) == (4, "B36/S23", (11, -6, 3, 3))
    assert (record.start.cells.bounds, record.view) == ((10, -7, 3, 3), (-10, -20, 50, 40))
    assert read_record(encoded(SAMPLES["saved pattern 1"]["record"])).pattern.cells.population == 3
    (block,) = read_export(encoded(SAMPLES["export 1"]))
    assert (block.name, block.record.pattern.cells.population) == ("方块", 4)


@pytest.mark.parametrize("field", ["version", "file", "start", "slug", "view", "edited", "replays"])
def test_a_damaged_field_is_refused(field):
    with pytest.raises(PatternError, match="damaged"):
        read_record(encoded(RECORD | {field: [1.5]}))


def test_a_newer_record_is_reported_and_its_slot_is_not_used(friend):
    opened = start(friend, data=encoded(RECORD | {"version": 2}), slot="a-1", own=True)
    assert "newer version" in friend.said(messages.ERROR)[0]
    assert opened["slot"] != "a-1"


@pytest.mark.parametrize("drawn_on_the_way", [False, True])
def test_a_restored_board_is_the_same_and_never_invents_its_past(page, friend, drawn_on_the_way):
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
    page.go_to("8" if drawn_on_the_way else "6")
    assert (friend.cells, friend.generation) == (page.cells, page.generation)
    friend.send(messages.RESET)
    assert (friend.cells, friend.generation) == (first, 0)


def test_work_is_kept_before_another_pattern_opens(page):
    slot = start(page, link="#lexicon=block")["slot"]
    assert not kept(page)["edited"]
    assert (page.status["changed"], page.send(keeping.KEEP)) == ("", [])
    page.drag((100, 100))
    record, opened = page.send(messages.OPEN_LEXICON, slug="glider")[:2]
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
    friend.send(keeping.RETURN, data=encoded(RECORD), slot="a-1", move=1)
    assert kept(friend)["slot"] == "a-1"
    friend.send(messages.UNDO)
    undone = kept(friend)
    assert undone["summary"]["name"] == "Gosper glider gun"
    assert undone["slot"] != "a-1"


def test_a_large_running_board_is_saved_for_an_edit_or_a_pause_only(friend):
    start(friend)
    friend.send(messages.OPEN_TEXT, text=(("2ob" * 200 + "$") * 2 + "$") * 130 + "!")
    assert kept(friend)["summary"]["population"] == "104000"
    friend.send(messages.PLAY)
    friend.parts.document.advance(3, 60)
    assert keeping.KEPT not in [answer["type"] for answer in friend.send(keeping.KEEP)]
    friend.parts.document.paint([(-9, -9)], 1)
    assert kept(friend)["summary"]["population"] == "104001"
    friend.parts.document.advance(1, 60)
    friend.send(messages.PAUSE)
    assert kept(friend)["summary"]["generation"] == "4"


@pytest.fixture
def writing(page, monkeypatch):
    """A board of many lines, of which an unhurried save has written only the first few."""
    monkeypatch.setattr(autosave, "_SLICE_SECONDS", 0)
    start(page)
    cells = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (400, 400)))
    page.paste(formats.write(Pattern(cells), "rle"))
    page.received.clear()
    assert page.send(keeping.KEEP, unhurried=True) == []
    return cells


def stored(page):
    return [read_record(sent["data"]).pattern for sent in page.received if sent["type"] == keeping.KEPT]


def test_an_unhurried_save_ends_between_frames_while_the_board_moves_on(page, writing):
    page.send(keeping.KEEP, unhurried=True)
    page.send(messages.CLEAR)
    assert (page.population, stored(page)) == (0, [])
    page.run(1)
    assert [pattern.cells for pattern in stored(page)] == [writing]
    assert page.status["changed"] == "board"
    assert read_record(kept(page)["data"]).pattern.cells.population == 0


@pytest.mark.parametrize("urgent", [{"type": keeping.KEEP}, {"type": messages.OPEN_TEXT, "text": "3o!"}])
def test_hiding_the_page_or_opening_another_board_finishes_a_save_at_once(page, writing, urgent):
    assert page.status["changed"] == "board"
    page.board.handle(urgent)
    assert [pattern.cells for pattern in stored(page)] == [writing]
