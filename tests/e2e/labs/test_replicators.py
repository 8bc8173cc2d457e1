"""The self-reproduction lab, on the real page."""

from playwright.sync_api import expect

from e2e.actions import expect_running, pause


def test_both_machines_open_on_the_main_board(visit):
    app = visit("#lexicon=glider")
    page = app.page
    page.locator("#tab-labs").click()
    page.locator("#lab-list [data-lab=replicators]").click()
    app.button("See generation 151").click()
    app.expect(generation=151, population=171)
    expect(page.locator("#rule")).to_have_text("Langtons-Loops")

    app.button("Watch it build").click()
    expect(page.locator("#rule")).to_have_text("JvN29")
    expect(page.locator("#pattern-name")).to_have_text("Tape constructor")
    expect_running(app)
    pause(app)
    app.button("State 1").click()
    page.get_by_role("radio", name="9: Arrow right").click()
    assert "svg" in page.locator("#pen .swatch").evaluate("node => getComputedStyle(node).backgroundImage")

    page.get_by_text("Write your own tape").click()
    page.get_by_label("Route", exact=True).fill("up")
    app.button("Build my route").click()
    expect(page.get_by_role("alert").filter(has_text="A route is steps")).to_be_visible()
    page.get_by_label("Route", exact=True).fill("E")
    app.button("Build my route").click()
    expect_running(app)
    assert int(page.locator("#population").get_attribute("data-value")) < 100
