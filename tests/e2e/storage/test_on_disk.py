"""Storage in a profile on disk, where Chromium keeps a large value in a file of its own."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from e2e.actions import board, cells
from e2e.storage.test_storage import SAMPLES, draw, draw_and_wait, expect_stored, mine, reload, rows, shelf
from playlife.formats.records.boards import RecordWriter, read_record

# The database as the first release made it. It stays open as `first`, as in a tab of that release.
FIRST_RELEASE = """([shelves, yields]) => new Promise((resolve) => {
    const request = indexedDB.open("playlife", 1);
    request.onupgradeneeded = () => {
        request.result.createObjectStore("patterns", { keyPath: "id" }).createIndex("time", "time");
        const boards = request.result.createObjectStore("boards", { keyPath: "id" });
        boards.createIndex("time", "time");
        boards.createIndex("spare", "spare");
    };
    request.onsuccess = () => {
        window.first = request.result;
        if (yields) first.onversionchange = () => first.close();
        const transaction = first.transaction(["boards", "patterns"], "readwrite");
        for (const [shelf, entries] of Object.entries(shelves)) {
            for (const entry of entries) {
                if (typeof entry.record === "string") entry.record = new TextEncoder().encode(entry.record).buffer;
                transaction.objectStore(shelf).put(entry);
            }
        }
        transaction.oncomplete = () => resolve();
    };
})"""
COUNT_WHOLE_READS = """
window.wholeReads = 0;
for (const method of ["get", "getAll", "openCursor"]) {
    const real = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...values) {
        if (!this.name.endsWith("-summaries")) wholeReads++;
        return real.apply(this, values);
    };
}"""
IMPATIENT = """const wait = setTimeout;
window.setTimeout = (action, delay) => wait(action, delay === 10000 ? 1500 : delay);"""
NO_ROOM = """const full = () => { throw new DOMException("", "QuotaExceededError"); };
IDBDatabase.prototype.createObjectStore = IDBObjectStore.prototype.put = full;
IDBObjectStore.prototype.add = full;"""


def soup(side):
    chance = random.Random(1)
    return "$".join("".join(chance.choices("bo", k=side)) for _ in range(side)) + "!"


def old_entry(name, hour, rle="3o!", **changes):
    sample = SAMPLES["saved pattern 1"]
    record = sample["record"] | {"file": f"#N {name}\nx = 0, y = 0, rule = B3/S23\n{rle}\n"}
    digest = RecordWriter().write(read_record(json.dumps(record).encode())).digest
    fields = {
        "id": name,
        "name": name,
        "digest": digest,
        "time": f"2026-01-01T{hour}:00:00.000Z",
        "edited": True,
    }
    return sample | fields | {"population": str(rle.count("o")), "record": json.dumps(record)} | changes


def fill_as_first_release(visit, yields=True, **shelves):
    old = visit("licences.txt", ready=False)
    old.page.evaluate(FIRST_RELEASE, [shelves, yields])
    return old


def names(app, name):
    return rows(app, name).locator("strong")


def export(app):
    with app.page.expect_download() as download:
        app.button("Export all").click()
    return json.loads(download.value.path().read_bytes())


def exported_names(app):
    exported = export(app)
    return [[each["name"] for each in exported[name]] for name in ("patterns", "boards")]


@pytest.mark.parametrize("side", [8, 640])
def test_the_main_path_outlasts_the_browser(own_browser, side):
    app = own_browser()
    app.page.evaluate("text => engine.send(JSON.stringify({ type: 'open-text', text }))", soup(side))
    app.expect(population=soup(side).count("o"))
    app.button("Play Life").click()
    expect(app.page.locator("#generation")).not_to_have_attribute("data-value", "0")
    app.button("Reset").click()
    app.expect(generation=0)
    app.page.locator("#board").focus()
    for key in ("k", "Enter"):
        app.page.keyboard.press(key)
    expect(app.page.locator("#population")).not_to_have_attribute("data-value", str(soup(side).count("o")))
    population = app.population
    mine(app)
    app.page.get_by_label("Name for this board").fill("Soup")
    app.button("Save board").click()
    expect(names(app, "patterns")).to_have_text(["Soup"])
    reload(app)
    app.expect(population=population)

    own_browser.quit()
    app = own_browser()
    app.expect(population=population)
    assert len(cells(board(app).pattern)) == population
    mine(app)
    expect(names(app, "patterns")).to_have_text(["Soup"])
    assert exported_names(app) == [["Soup"], []]


def test_a_stuck_profile_gets_every_board_back_and_bad_entries_hide_none(own_browser):
    large = soup(640)
    bare = {"id": "bare", "name": 7, "thumbnail": "?", "record": old_entry("Bare", 10, "5o!")["record"]}
    bad = [{"id": 5}, {"id": "empty", "time": "2026-01-01T23:00:00.000Z", "record": None}]
    boards = [old_entry("Small", 10), old_entry("Lost file", 11, soup(500)), old_entry("Large", 12, large)]
    patterns = [bare, old_entry("Junk", 10, record="{]"), old_entry("Saved", 11, large)]
    fill_as_first_release(own_browser, boards=boards + bad, patterns=patterns + bad)
    own_browser.quit()
    files = [
        path for path in (own_browser.folder / "Default/IndexedDB").glob("*.blob/**/*") if path.is_file()
    ]
    assert len(files) == 3
    min(files, key=lambda path: path.stat().st_size).unlink()  # Now Chromium itself cannot read "Lost file".

    old = own_browser("licences.txt", ready=False)
    old.page.evaluate(FIRST_RELEASE, [{}, True])
    app = own_browser.blank()
    app.page.add_init_script(COUNT_WHOLE_READS)
    app.open()
    app.expect(population=large.count("o"))
    expect(app.page.get_by_role("alert")).to_contain_text("could not be read")
    mine(app)
    assert exported_names(app) == [["", "Saved"], ["Small", "Large"]]
    expect(app.page.locator("#mine-status")).to_contain_text("damaged or saved by a newer version: 6.")
    expect(names(app, "boards")).to_have_text(["Large", "Small"] + ["Damaged item"] * 3)
    for name in ("boards", "patterns"):
        for left in range(2 if name == "boards" else 1, -1, -1):
            damaged = rows(app, name).filter(has_text="Damaged item")
            damaged.first.locator("[name=delete]").click()
            expect(damaged).to_have_count(left)
    rows(app, "patterns").filter(has_text="Untitled").locator("[name=open]").click()
    app.expect(population=5)

    expect_stored(app, bool)
    reload(app)
    mine(app)
    expect(names(app, "patterns")).to_have_text(["Saved", "Junk", "Untitled"])
    expect(names(app, "boards")).to_have_text(["Large", "Small"])
    assert app.page.evaluate("wholeReads") == 1  # The board on screen.


def test_a_disk_too_full_for_the_upgrade_still_gives_everything_and_upgrades_later(visit_on_disk):
    patterns = [old_entry("Kept", 10), old_entry("Unwanted", 11)]
    fill_as_first_release(visit_on_disk, boards=[old_entry("Board", 12, "2o$2o!")], patterns=patterns)
    app = visit_on_disk.blank()
    app.page.add_init_script(NO_ROOM)
    app.open()
    app.expect(population=4)
    expect(app.page.get_by_role("alert")).to_contain_text("is full")
    draw(app)
    mine(app)
    app.button("Delete Unwanted").click()
    expect(names(app, "patterns")).to_have_text(["Kept"])
    assert exported_names(app) == [["Kept"], ["Board", "Board"]]  # The drawing that was refused is there too.
    assert app.page.evaluate("indexedDB.databases()") == [{"name": "playlife", "version": 1}]

    app = visit_on_disk()
    app.expect(population=4)
    draw_and_wait(app)
    assert [each["name"] for each in shelf(app, "patterns")] == ["Kept"]
    assert app.page.evaluate("indexedDB.databases()") == [{"name": "playlife", "version": 3}]


def test_an_old_tab_that_blocks_the_upgrade_is_named_and_nothing_is_lost(visit_on_disk):
    old = fill_as_first_release(visit_on_disk, yields=False, boards=[old_entry("Old", 12)])
    app = visit_on_disk.blank()
    app.page.add_init_script(IMPATIENT)
    app.open("#rle=2o$2o!")
    expect(app.page.get_by_role("alert")).to_contain_text("another tab")
    draw(app)
    old.page.close()
    expect(app.page.locator("#storage-problem")).to_have_text("")
    expect_stored(app, lambda entry: entry["population"] == "5")
    mine(app)
    expect(names(app, "boards")).to_have_text(["Old"])


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("IDBFactory.prototype.open = () => new EventTarget();", "does not answer"),
        ("IDBTransaction.prototype.addEventListener = () => {};", "does not answer"),
        (
            """const { get } = Object.getOwnPropertyDescriptor(IDBRequest.prototype, "result");
            Object.defineProperty(IDBRequest.prototype, "result", { get() {
                if (this.source) throw new DOMException("", "InvalidStateError");
                return get.call(this);
            } });""",
            "could not be read",
        ),
    ],
    ids=["open never answers", "transactions never end", "results throw"],
)
def test_the_page_starts_and_says_what_is_wrong_with_storage(visit, fault, report):
    app = visit.blank()
    app.page.add_init_script(IMPATIENT + fault)
    app.open("#rle=2o$2o!")
    expect(app.page.get_by_role("alert")).to_contain_text(report)
    draw(app)
    mine(app)
    expect(app.page.locator("#mine-no-patterns")).to_have_text(
        re.compile("could not be read"), use_inner_text=True
    )
