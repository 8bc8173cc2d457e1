"""The soup search on real workers, in one visit."""

import csv
import json
import re

from playwright.sync_api import expect

from e2e.storage.test_storage import draw, rows
from e2e.support import START_TIMEOUT
from paths import DATA
from playlife import formats
from playlife.formats.links.labs import write_lab_link

SMALL = next(each for each in json.loads((DATA / "soups.json").read_bytes()) if each["soups"] == 300)
# Two cores, whatever the machine has. The first worker to be given a second batch dies of it.
ONE_DEATH = """
Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    if (message.json?.includes('"numbers"')) this.batches = (this.batches ?? 0) + 1;
    if (this.batches !== 2 || window.killed) return post.call(this, message, ...rest);
    window.killed = true;
    this.terminate();
};
"""
COUNTS = """tiles => Object.fromEntries(tiles.map(
    (tile) => [tile.dataset.code, Number(tile.querySelector(".soup-count").textContent.replace(/\\D/g, ""))]))"""


def test_a_haul_is_exact_though_a_worker_dies_and_survives_a_reload(visit):
    app = visit.blank()
    page = app.page
    page.add_init_script(ONE_DEATH)
    app.open("#" + write_lab_link("soups", {"root": SMALL["root"], "soups": 7}))
    expect(page.locator("#soup-state")).to_contain_text("Press Play")
    assert len(page.workers) == 1

    number = page.get_by_label("Number of soups")
    number.fill("many")
    expect(page.locator("#soup-unsent")).to_be_visible()
    number.press("Enter")
    expect(number).to_have_accessible_error_message(
        "“Number of soups” must be a whole number from 1 to 1,000,000,000."
    )
    number.fill("３００")
    number.press("Enter")
    page.set_input_files("#file", {"name": "bad.rle", "mimeType": "text/plain", "buffer": b"no pattern"})
    expect(page.locator("#soup-state")).to_contain_text("Finished", timeout=START_TIMEOUT)
    expect(page.locator("#error")).to_be_visible()  # The workers' messages do not take it away.
    assert page.evaluate("window.killed")
    tiles = page.locator("#soup-finds li")
    expect(tiles.last).to_contain_text("block× 2,221")
    counts = tiles.evaluate_all(COUNTS)
    assert counts == SMALL["counts"]
    assert list(counts.values()) == sorted(counts.values())
    blinker = page.locator("[data-code=xp2_7] path")
    expect(blinker).not_to_have_attribute("d", blinker.get_attribute("d"))
    expect(page.locator("#soup-longest li")).to_have_count(12)
    with page.expect_download() as download:
        app.button("Export CSV").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row["apgcode"]: int(row["first_soup"]) for row in rows} == SMALL["first_soup"]
    while len(page.workers) > 1:
        with page.workers[-1].expect_event("close"):
            pass

    page.click("[data-code=xq4_6frc] .soup-find")
    app.expect(generation=0, population=formats.read("xq4_6frc").cells.population)
    expect(page.locator("#soup-stage")).to_be_hidden()
    app.button("← Back to the search").click()
    app.expect(generation=300)

    app.button("More").click()
    page.click("#switch-language")
    expect(page.locator("#soup-state")).to_contain_text("已完成，共搜索 300 份", timeout=START_TIMEOUT)
    assert tiles.evaluate_all(COUNTS) == SMALL["counts"]
    page.click("[data-code=xq4_6frc] .soup-source")
    expect(page.locator("#pattern-name")).to_have_text(f"随机汤 k_small{SMALL['first_soup']['xq4_6frc']}")


def test_searches_are_rows_that_no_link_or_form_destroys_and_that_an_export_carries(visit_on_disk, visit):
    def search(soups):
        page.get_by_role("tab", name="Labs").click()
        page.get_by_label("Number of soups").fill(str(soups))
        app.button("Start search").click()
        expect(page.locator("#soup-state")).to_have_text(
            f"Finished. Soups searched: {soups}", timeout=START_TIMEOUT
        )

    def expect_rows(*counts):
        app.page.get_by_role("tab", name="Mine").click()
        expect(rows(app, "searches")).to_have_text([re.compile(f"Soups: {count} ") for count in counts])

    app = visit_on_disk("licences.txt", ready=False)
    page = app.page
    page.add_init_script('Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })')
    frozen = (DATA / "soup-search-v1.json").read_text(encoding="utf-8")
    page.evaluate(
        "text => localStorage.setItem('playlife-run-soups', text)", frozen
    )  # As the first release did.
    app.open("#" + write_lab_link("soups", {"root": "a friend’s 🚀", "soups": 7}))
    search(7)
    search(20)
    search(5)
    expect_rows(5, 20, 160)
    expect(app.button("Save board")).to_be_hidden()

    rows(app, "searches").last.locator("[name=open]").click()
    app.expect(generation=160)
    expect_rows(5, 20, 160)
    app.button("Back to my board").last.click()
    app.expect(population=36)
    draw(app)
    expect_rows(5, 20, 160)
    rows(app, "searches").last.locator("[name=delete]").click()
    expect_rows(5, 20)
    app.button("Undo delete").click()
    expect_rows(5, 20, 160)
    with page.expect_download() as download:
        app.button("Export all").click()
    population, app = app.population, visit()
    expect_rows()
    for answer in ("Items imported: 4. Already here: 0.", "Items imported: 0. Already here: 4."):
        app.page.set_input_files("#mine-file", download.value.path())
        expect(app.page.locator("#mine-status")).to_have_text(answer)
    expect_rows(5, 20, 160)
    rows(app, "boards").locator("[name=open]").click()
    app.expect(population=population)
    rows(app, "searches").nth(1).locator("[name=open]").click()
    app.expect(generation=20)
    expect(app.page.get_by_label("Root text")).to_have_value("a friend’s 🚀")


def test_a_row_of_old_soups_and_one_of_catagolues_do_not_replace_each_other(visit_on_disk):
    def search(symmetry):
        page.get_by_role("tab", name="Labs").click()
        page.locator("form.lab select").select_option(symmetry)
        app.button("Start search").click()
        expect(page.locator("#soup-stage header")).to_contain_text(f" {symmetry} ")
        expect(page.locator("#soup-state")).to_contain_text("Finished", timeout=START_TIMEOUT)
        page.get_by_role("tab", name="Mine").click()

    old = json.loads((DATA / "soup-searches-v1-symmetric.json").read_bytes())[3]["stored"]
    app = visit_on_disk("licences.txt", ready=False)
    page = app.page
    page.add_init_script('Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })')
    page.evaluate("text => localStorage.setItem('playlife-run-soups', text)", json.dumps(old))
    app.open("")
    page.get_by_role("tab", name="Mine").click()
    expect(rows(app, "searches")).to_have_text([re.compile(r"D4_x1_old\s*Soups: 4 ")])
    rows(app, "searches").locator("[name=open]").click()
    app.expect(generation=4)
    search("D4_x1_old")
    search("D4_x1")
    expect(rows(app, "searches")).to_have_text(
        [re.compile(rf"{name}\s*Soups: 8 ") for name in ("D4_x1", "D4_x1_old")]
    )
