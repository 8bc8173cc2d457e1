import json
from pathlib import Path

from playwright.sync_api import expect

SMALL_PHONE = {"device": "phone", "viewport": {"width": 375, "height": 553}}


def tap_in_first_challenge(app, x, y):
    """The view holds the region of 4×4 cells and a margin of one."""
    view = app.page.locator("#clear-view").bounding_box()
    size = min(view["width"], view["height"]) / 6
    middle = view["x"] + view["width"] / 2, view["y"] + view["height"] / 2
    app.page.touchscreen.tap(middle[0] + (x - 1.5) * size, middle[1] + (y - 1.5) * size)


def test_the_first_challenge_is_solved_on_a_phone_and_kept(visit_on_disk):
    app = visit_on_disk("#lexicon=glider", **SMALL_PHONE)
    page = app.page
    for button in ("#toggle-panel", "#tab-learn", "#go-to-course", "#continue-course"):
        page.tap(button)
    expect(page.locator("#challenge-left")).to_have_text("Cells left: 1")
    assert page.url.endswith("#challenge=finish-the-block")
    page.wait_for_timeout(300)  # The view is fitted to the room that the card leaves.
    tap_in_first_challenge(app, 2, 2)
    app.expect(population=4)
    page.tap("#play")
    expect(page.locator("#challenge-result")).to_contain_text("Solved.")

    page.reload()
    app.wait_until_ready()
    expect(page.locator("#challenge-left")).to_have_text("Cells left: 0")
    page.go_back()
    expect(page.locator("#challenge")).to_be_hidden()
    app.expect(population=5)

    page.tap("#toggle-panel")
    page.tap("#tab-mine")
    with page.expect_download() as download:
        app.button("Export all").tap()
    export = json.loads(Path(download.value.path()).read_text())
    assert (export["boards"], [each["solved"] for each in export["challenges"]]) == ([], [True])
    page.evaluate("localStorage.clear()")
    page.set_input_files("#mine-file", download.value.path())
    page.tap("#tab-learn")
    expect(page.locator("#course-progress")).to_contain_text("Solved: 1 of")
