"""The rule picker and the palette, on the real page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.actions import GLIDER, board, expect_running, pause, spot, start_with
from e2e.shell.test_access import MISFITS, violations


def card(app, name):
    return app.page.get_by_role("group", name=name, exact=True)


def switch_history(app):
    app.button("More").click()
    app.button("Appearance").click()
    app.page.get_by_role("checkbox", name="Record history").click()
    app.page.keyboard.press("Escape")


def test_text_ticks_and_grid_keep_in_step(shared_app):
    app, page = shared_app, shared_app.page
    start_with(app, GLIDER, 5)
    page.locator("#rule-chip").click()
    field, verdict = page.get_by_label("Rule, or its name"), page.locator("#rule-verdict")
    six = page.locator("#rule-birth").get_by_label("6")
    expect(verdict).to_have_text("Reads as B3/S23")
    assert page.locator("#rule-box").bounding_box()["x"] >= page.locator(".stage").bounding_box()["width"] - 1
    app.button("+B6").click()
    expect(six).to_be_checked()
    app.button("−B6").click()
    expect(field).to_have_value("B3/S23")
    field.fill("Frobnicate")
    expect(verdict).to_contain_text("Unknown rule “Frobnicate”")
    field.fill("highlife")
    expect(six).to_be_checked()
    six.uncheck()
    expect(field).to_have_value("B3/S23")
    page.locator("#grid-kind").select_option("K")
    page.locator("#grid-width").fill("30")
    page.locator("#grid-axis").select_option("1")
    page.locator("#grid-shift").fill("1")
    app.button("Use rule").click()
    expect(page.locator("#rule")).to_have_text("B3/S23:K30,100*+1")
    expect(page.locator("#rule-box")).to_be_hidden()
    app.button("Undo").click()
    expect(page.locator("#rule")).to_have_text("B3/S23")


def test_a_phone_sees_a_rule_draws_in_it_and_is_asked_before_a_loss(visit):
    app = visit("#lexicon=glider", "phone", reduced_motion="reduce")
    page = app.page
    page.evaluate(Axe().axe_script)
    page.tap("#rule-chip")
    expect(page.locator("#rule-box")).to_be_visible()
    expect(page.locator("#board")).to_be_visible()
    clear, box = (page.locator(part).bounding_box() for part in ("#clear-view", "#rule-box"))
    assert 100 < clear["height"] <= box["y"] - clear["y"] + 1
    card(app, "WireWorld").get_by_role("button", name="Show me").tap()
    expect_running(app)
    pause(app)
    app.button("Clear").tap()
    app.button("State 1").tap()
    assert page.evaluate(MISFITS, "body") + violations(app, "#palette") == []
    page.get_by_role("radio", name="3: Wire").tap()
    expect(page.locator("#palette")).to_be_hidden()
    page.touchscreen.tap(*spot(app))
    app.expect(population=1)
    assert board(app).pattern.cells.highest_state == 3
    page.keyboard.press("Escape")

    app.button("State 3").press("Enter")
    expect(page.get_by_role("radio", name="3: Wire")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(app.button("State 2")).to_be_visible()
    page.keyboard.press("Enter")
    expect(app.button("State 2")).to_be_focused()

    page.locator("#rule-chip").tap()
    page.locator("#grid-kind").select_option("T")
    card(app, "HighLife").get_by_role("button", name="Use on my board").tap()
    expect(page.get_by_role("alertdialog")).to_contain_text("In states above 1: 1.")
    assert page.evaluate(MISFITS, "#rule-box") + violations(app, "#rule-box") == []
    app.button("Keep my cells").tap()
    expect(page.locator("#rule")).to_have_text("WireWorld")
    app.button("Use rule").tap()
    app.button("Remove them").tap()
    expect(page.locator("#rule")).to_have_text("B36/S23:T100,100")
    expect(page.locator("#pen")).to_be_hidden()

    app.resize(320, 568)
    page.locator("#board").press("ControlOrMeta+A")
    expect(app.button("Done")).to_be_in_viewport(ratio=1)
    assert page.locator("#context").bounding_box()["height"] < 3 * 44


def test_the_chip_names_the_rule_and_history_comes_and_goes(shared_app):
    app, page = shared_app, shared_app.page
    start_with(app, GLIDER, 5)
    chip = page.locator("#rule-chip")
    switch_history(app)
    expect(chip).to_have_text("Rule LifeHistory", use_inner_text=True)
    app.button("Step").click()
    app.expect(population=7)
    switch_history(app)
    app.expect(population=5)
    expect(page.get_by_text("The rule is now Life. Undo")).to_be_visible()
    expect(chip).to_have_text("Rule Life", use_inner_text=True)
