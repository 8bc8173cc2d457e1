"""Go to generation, on the real page."""

from playwright.sync_api import expect

from e2e.actions import GLIDER, start_with


def go_to(app, text):
    field = app.page.get_by_role("textbox", name="Generation to go to")
    expect(field).to_be_focused()
    field.fill(text)
    field.press("Enter")


def test_a_click_on_the_figure_asks_and_a_mistake_can_be_mended(shared_app):
    app = shared_app
    start_with(app, GLIDER, 5)
    app.page.locator("#generation").click()
    go_to(app, "2^99999999")
    expect(app.page.get_by_role("alert")).to_contain_text("too far")
    go_to(app, "1,000")
    app.expect(generation=1000, population=5)
    app.page.keyboard.press("g")
    go_to(app, "+2^64")
    app.expect(generation=2**64 + 1000, population=5)
    expect(app.page.locator("#generation")).to_have_text("1.844… × 10¹⁹")
    expect(app.page.locator("#generation")).to_have_attribute("title", f"{2**64 + 1000:,}")
    app.button("Undo").click()
    app.expect(generation=1000)


def test_a_long_way_shows_progress_and_can_be_cancelled(shared_app):
    app = shared_app
    start_with(app, "x = 3, y = 3, rule = B2/S\nbo$2bo$3o!", 5)  # It grows in chaos for ever.
    for cancel in (app.button("Cancel").click, lambda: app.page.keyboard.press("Escape")):
        app.page.click("#generation-button")
        go_to(app, "1e12")
        progress = app.page.get_by_role("progressbar", name="Going to generation 1 × 10¹²")
        expect(progress).to_be_visible()
        expect(app.page.locator("#generation")).not_to_have_attribute("data-value", "0")
        cancel()
        expect(progress).to_be_hidden()
        app.button("Undo").click()
        app.expect(generation=0, population=5)
