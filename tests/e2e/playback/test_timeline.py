"""Step back, redo, the timeline, the graph and Follow, on the real page."""

from playwright.sync_api import expect

from e2e.actions import board, drag, pause, spot


def go_to(app, text):
    app.page.locator("#generation").click()
    app.page.locator("#go-to-text").fill(text)
    app.page.keyboard.press("Enter")


def along(slider, share):
    box = slider.bounding_box()
    return box["x"] + 1 + share * (box["width"] - 2), box["y"] + box["height"] / 2


def test_with_mouse_and_keys(reuse):
    app = reuse("#rle=bo$2bo$3o!")
    page, slider = app.page, app.page.get_by_role("slider", name="Timeline")
    expect(slider).to_be_hidden()
    expect(app.button("Step back")).to_be_disabled()
    for _ in range(4):
        app.button("Step").click()
    app.expect(generation=4)
    drag(app, spot(app, -10, -5))
    app.expect(population=6)
    app.button("Step back").click()
    app.expect(generation=3, population=5)
    for keys, generation in [
        ("b", 2),
        ("Control+z", 3),
        ("Control+Shift+z", 2),
        ("Control+z", 3),
        ("Control+y", 2),
    ]:
        page.keyboard.press(keys)
        app.expect(generation=generation)
    drag(app, along(slider, 0.5), along(slider, 0), along(slider, 1))
    app.expect(generation=4, population=6)
    app.button("Undo").click()
    app.expect(generation=2)
    app.button("Redo").click()
    app.expect(generation=4)

    page.get_by_role("tab", name="Inspect").click()
    expect(page.locator("#graph-highest")).to_have_text("6")
    expect(page.locator("#graph-lowest")).to_have_text("5")
    expect(page.locator("#graph-note")).to_have_text("Every generation was counted.")

    go_to(app, "1e12")
    app.expect(generation=10**12)
    expect(page.locator("#graph-note")).to_contain_text("skipped")
    slider.press("ArrowLeft")
    app.expect(generation=10**12 - 1, population=5)
    expect(slider).to_have_attribute("aria-valuetext", "Generation 999,999,999,999 of 1 × 10¹²")
    slider.press("Home")
    app.expect(generation=0)

    page.keyboard.press("t")
    expect(app.button("Follow")).to_have_attribute("aria-pressed", "true")
    page.locator("#speed").press("End")
    app.button("Play Life").click()
    page.wait_for_function("document.getElementById('generation').dataset.value.length > 12")
    pause(app)
    link = board(app)
    assert link.view.x <= link.pattern.cells.bounds.x < link.view.x + link.view.width
    page.locator("#board").press("ArrowLeft")
    expect(app.button("Follow")).to_have_attribute("aria-pressed", "false")


def test_by_touch_on_a_phone(visit):
    app = visit("#lexicon=glider", device="phone")
    view = app.page.locator("#clear-view").bounding_box()
    for generation in (1, 2, 3):
        app.button("Step").tap()
        app.expect(generation=generation)
    assert app.page.locator("#clear-view").bounding_box() == view
    app.button("Step back").tap()
    app.expect(generation=2)
    slider = app.page.get_by_role("slider", name="Timeline")
    for share, generation in ((0, 0), (1, 3)):
        app.page.touchscreen.tap(*along(slider, share))
        app.expect(generation=generation)
    app.button("Undo").tap()
    app.expect(generation=0)
    expect(slider).to_have_value("0")
    for control in (slider, *map(app.button, ("Step back", "Undo", "Redo", "Follow"))):
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= 390 - box["width"]
