"""The user's step function in the real page: Lenia's libraries, a hang, and a reload."""

from playwright.sync_api import expect

from playlife.formats.links.labs import write_lab_link
from playlife.labs.own_code import ORBIUM

STUCK = "def step(grid): return sum(iter(int, 1))"


def test_stuck_code_is_stopped_with_the_code_and_the_board_intact(visit_on_disk):
    app = visit_on_disk("#rle=bo$2bo$3o!")
    page = app.page
    app.expect(population=5)
    page.evaluate("link => { location.hash = link }", write_lab_link("own_code", {"example": "lenia"}))
    app.expect(population=round(3 * ORBIUM.sum()))
    page.click("#step")
    app.expect(generation=1)
    editor = page.locator("#lab-own_code .code-editor")
    field = editor.locator(".cm-content")
    field.fill(STUCK)
    editor.locator(".code-run").click()
    app.expect(generation=0)
    app.button("Stop stuck code").click()
    expect(page.locator("#lab-own_code").get_by_text("Press Run to start")).to_be_visible(timeout=30_000)
    expect(field).to_have_text(STUCK)
    page.click("#leave-lab")
    app.expect(population=5)
