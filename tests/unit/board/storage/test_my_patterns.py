"""The worker's side of My patterns: renaming, labs and importing."""

import json
import zlib

import pytest

from paths import DATA
from playlife.app.board.labs.soups_files import read_search
from playlife.formats.records.boards import read_record

EXPORT = json.loads((DATA / "export-v2.json").read_bytes())


def of_type(messages, kind):
    return [sent for sent in messages if sent["type"] == kind]


@pytest.fixture
def saved(page):
    """A page whose board has just been saved as the pattern p1, called Farm."""
    page.send("tab", tab="t")
    page.send("open-link", link="#rle=3o!", first=True, move=0)
    page.send("save-pattern", id="", name="Farm")
    page.send("saved-as", slot=page.status["slot"], id="p1")
    return page


@pytest.mark.parametrize("drawn", [False, True])
def test_renaming_a_pattern_renames_its_board_and_makes_no_unsaved_work(saved, drawn):
    if drawn:
        saved.drag((100, 100))
    kept = of_type(saved.send("renamed", id="p1", before="Farm", name="Ranch"), "board-record")[-1]
    assert (saved.status["name"], read_record(kept["data"]).pattern.name) == ("Ranch", "Ranch")
    assert (kept["edited"], kept["saved_as"]) == (drawn, "p1")


@pytest.mark.parametrize("other", [{"id": "p2"}, {"before": "Barn"}])
def test_renaming_leaves_another_board_and_another_name_alone(saved, other):
    saved.send("renamed", **{"id": "p1", "before": "Farm", "name": "Ranch"} | other)
    assert saved.status["name"] == "Farm"


def test_a_lab_never_saves_or_renames_the_hidden_board(saved):
    saved.send("open-lab", lab="wolfram")
    answers = saved.send("save-pattern", id="", name="Lab") + saved.send(
        "renamed", id="p1", before="Farm", name="Lab"
    )
    assert not of_type(answers, "pattern-record")
    assert "put aside" in saved.said("error")[-1]
    assert (saved.status["lab"], saved.context.document.name) == ("wolfram", "Farm")


def test_the_frozen_export_brings_a_pattern_a_board_and_a_search(page):
    answers = page.send("import", data=(DATA / "export-v2.json").read_bytes())
    found = [
        (sent["saved"], sent["summary"]["name"], read_record(sent["data"]).pattern.cells.population)
        for sent in of_type(answers, "imported-pattern")
    ]
    assert found == [(True, "方块", 4), (False, "Walker", 5)]
    (search,) = of_type(answers, "imported-search")
    assert (search["time"], read_search(search["text"])[1].result.soups) == ("2026-01-01T12:00:00.000Z", 160)
    assert of_type(answers, "imported") == [{"type": "imported", "left_out": 0, "progress": []}]


def test_an_imported_pattern_has_the_digest_under_which_an_earlier_release_stored_it(page):
    """The first release wrote a large pattern as RLE, and today's packs it."""
    file = "x = 10001, y = 1, rule = B3/S23\n10001o!\n"
    record = {"version": 1, "file": file, "start": None, "replays": False, "slug": "", "edited": True}
    export = {"playlife": "patterns", "version": 1, "patterns": [{"name": "Line", "record": record}]}
    (sent,) = of_type(page.send("import", data=json.dumps(export).encode()), "imported-pattern")
    assert sent["summary"]["digest"] != sent["old_digest"] == f"{len(file)}-{zlib.crc32(file.encode()):08x}"


def test_the_frozen_export_brings_a_lab_run(page):
    run, _ = of_type(page.send("import", data=(DATA / "export-v4.json").read_bytes()), "imported-run")
    page.send("open-lab", lab=run["lab"], stored=run["text"], earlier=True)
    assert (page.status["lab"], page.generation, page.population) == ("matrix", 10**6, 4)


@pytest.mark.parametrize("bad", [7, {}, {"name": "", "record": {}}, {"name": "", "record": {"version": 99}}])
def test_a_bad_entry_of_an_export_hides_no_other(page, bad):
    (good,) = EXPORT["patterns"]
    patterns = [bad, good | {"thumbnail": "<", "time": 5}]
    answers = page.send("import", data=json.dumps(EXPORT | {"patterns": patterns}).encode())
    first, second = of_type(answers, "imported-pattern")
    assert (first["summary"]["thumbnail"], first["time"], second["summary"]["name"]) == ("", "", "Walker")
    assert of_type(answers, "imported")[0]["left_out"] == 1
    alone = {"playlife": "patterns", "version": 1, "patterns": [bad]}
    assert of_type(page.send("import", data=json.dumps(alone).encode()), "import-refused")
