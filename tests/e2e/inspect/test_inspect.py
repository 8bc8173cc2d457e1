from playwright.sync_api import expect

from e2e.actions import GLIDER, spot, start_with


def test_a_card_from_identify_stays_while_its_pattern_runs_and_leaves_with_it(reuse):
    app = reuse()
    card = app.page.locator("#entry")
    start_with(app, GLIDER, 5)
    app.page.get_by_role("tab", name="Inspect").click()
    app.button("Identify").click()
    app.button("Show Lexicon entry").click()
    expect(card).to_contain_text("c/4")
    app.button("Step").click()
    app.expect(generation=1)
    expect(card).to_be_visible()
    start_with(app, "x = 3, y = 1\n3o!", 3)
    expect(card).to_be_hidden()

    app.button("Identify").click()
    expect(app.page.locator("#finding-figures")).to_contain_text("Volatility0.8")
    app.button("Period map").click()
    expect(app.button("Period map")).to_have_attribute("aria-pressed", "true")
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.button("Copy as text").click()
    expect(app.page.locator("#notice")).to_have_text("Copied to the clipboard.")
    copied = app.page.evaluate("navigator.clipboard.readText()")
    assert "Heat: 4\n" in copied
    assert copied.endswith(".A.\nA#A\n.A.\n")


def test_identify_census_and_pointing(reuse):
    app = reuse()
    page, finding = app.page, app.page.locator("#finding")
    page.get_by_role("tab", name="Inspect").click()
    app.button("Identify").click()
    expect(finding).to_contain_text("A gun with period 30. In each period it fires one glider.")
    expect(page.locator("#finding-name")).to_have_text("Gosper glider gun")
    expect(page.locator("#finding-stale")).to_be_hidden()

    start_with(app, GLIDER, 5)
    expect(page.locator("#finding-stale")).to_be_visible()
    page.mouse.move(*spot(app))
    expect(page.locator("#object-name")).to_contain_text("Glider")
    app.button("Identify").click()
    expect(page.locator("#object-name")).to_be_hidden()
    expect(finding).to_contain_text("speed c/4. It moves down and to the right.")
    expect(page.locator("#finding-code")).to_have_text("xq4_153")
    app.button("Show Lexicon entry").click()
    expect(page.locator("#entry")).to_contain_text("c/4")

    app.button("Census").click()
    row = app.button("Glider Spaceship, period 4 1")
    row.click()
    expect(row).to_have_attribute("aria-pressed", "true")
    app.button("Step").click()
    expect(row).to_be_disabled()


def test_a_phone_long_presses_and_highlights(visit):
    app = visit("#lexicon=glider", "phone")
    page, (x, y) = app.page, spot(app)
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(page.locator("#object-name")).to_contain_text("Glider")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("#toggle-panel").tap()
    page.get_by_role("tab", name="Inspect").tap()
    app.button("Census").tap()
    app.button("Glider Spaceship, period 4 1").tap()
    expect(page.locator("#panel")).to_be_hidden()
    expect(page.locator("#notice")).to_have_text("Highlighted: 1 × glider")
    app.expect(population=5)
