"""Storage in a profile on disk, where Chromium keeps a large value in a file of its own."""

import json
import random

from playwright.sync_api import expect

from e2e.storage.test_storage import mine, reload, rows


def soup(side):
    chance = random.Random(1)
    return "$".join("".join(chance.choices("bo", k=side)) for _ in range(side)) + "!"


def test_a_large_board_is_saved_reloaded_listed_and_exported(visit_on_disk):
    app, text = visit_on_disk(), soup(640)
    app.page.evaluate("text => engine.send(JSON.stringify({ type: 'open-text', text }))", text)
    app.expect(population=text.count("o"))
    mine(app)
    app.page.get_by_label("Name for this board").fill("Large")
    app.button("Save board").click()
    expect(rows(app, "patterns")).to_contain_text("Large")
    reload(app)
    app.expect(population=text.count("o"))

    visit_on_disk.quit()
    app = visit_on_disk()
    app.expect(population=text.count("o"))
    mine(app)
    expect(rows(app, "patterns")).to_contain_text("Large")
    with app.page.expect_download() as download:
        app.button("Export all").click()
    assert [each["name"] for each in json.loads(download.value.path().read_bytes())["patterns"]] == ["Large"]
