"""The Learn tab, the tour and Why? mode."""

from playwright.sync_api import expect

from e2e.actions import spot
from e2e.support import NEXT_FRAME


def test_a_newcomer_learns_on_a_phone(visit):
    app = visit("#lexicon=acorn", device="phone")
    page = app.page
    page.tap("#toggle-panel")
    page.tap("#tab-learn")
    expect(page.locator(".example-reason strong")).to_have_text(
        ["A cell is born.", "It survives.", "It dies of loneliness.", "It dies of crowding."]
    )
    page.locator("#example-birth button").first.tap()
    expect(page.locator("#example-birth .example-reason")).to_have_text(
        "It stays empty. It has 2 live neighbours. Birth needs 3."
    )
    expect(page.locator("#glossary dt")).to_have_count(40)

    app.button("Take the tour").tap()
    app.expect(population=4)
    expect(page.locator("#panel")).to_be_hidden()
    app.button("Next").tap()
    app.expect(population=3)
    app.button("Undo").tap()
    expect(page.locator("#tour-title")).to_have_text("The block stays still")
    app.button("Undo").tap()
    app.expect(population=7)
    expect(page.locator("#tour")).to_be_hidden()

    page.tap("#toggle-panel")
    app.button("Blinker").tap()
    app.expect(population=3)
    expect(page.locator("#entry")).to_be_hidden()
    app.button("End tour").tap()
    app.expect(population=7)
    page.evaluate("location.hash = 'lexicon=blinker'")
    app.expect(population=3)
    page.tap("#entry summary")
    page.locator("#entry-facts .entry-term").first.tap()
    expect(page.locator("#entry-name")).to_have_text("oscillator")
    page.tap("#toggle-panel")
    page.tap("#tab-learn")
    app.button("Why? mode").tap()
    expect(page.locator("#why-verdict")).to_have_text("Tap or point at a cell.")
    page.touchscreen.tap(*spot(app, 1))
    expect(page.locator("#why-reason")).to_have_text(
        "It dies of loneliness. It has 1 live neighbour. Survival needs 2 or 3."
    )
    assert app.population == 3
    app.button("Leave Why?").tap()
    app.button("Draw").tap()
    app.page.evaluate(NEXT_FRAME)
    page.touchscreen.tap(*spot(app, 1))
    app.expect(population=2)


def test_the_tour_goes_on_after_back_a_reload_and_a_change_of_language(visit_on_disk):
    app = visit_on_disk("#lexicon=acorn")
    page, place = app.page, app.page.locator("#tour-place")
    page.mouse.click(*spot(app, 0, 6))
    app.expect(population=8)
    if page.locator("#panel").is_hidden():
        page.click("#toggle-panel")
    page.click("#tab-learn")
    app.button("Take the tour").click()
    for stop in (2, 3):
        app.button("Next").click()
        expect(place).to_have_text(f"{stop} of 4")
        app.button("Step").click()
    page.go_back()
    expect(place).to_have_text("2 of 4")
    page.reload()
    app.wait_until_ready()
    expect(place).to_have_text("2 of 4")
    app.button("Next").click()
    expect(place).to_have_text("3 of 4")
    app.button("More").click()
    with page.expect_navigation():
        page.click("#switch-language")
    app.wait_until_ready()
    page.click("#tour-next")
    app.expect(population=36)
    page.click("#tour-next")
    app.expect(population=8)
    expect(page.locator("#tour")).to_be_hidden()
