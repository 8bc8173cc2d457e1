"""Wolfram's automata in the page."""

from playwright.sync_api import expect

from playlife.formats.links.labs import write_lab_link


def test_cases_gallery_drawing_and_codes(reuse):
    app = reuse("#" + write_lab_link("wolfram", {"rule": 30}))
    page, lab = app.page, app.page.locator("#lab-wolfram")
    expect(lab.locator(".wolfram-families button")).to_have_count(88)
    for _ in range(3):
        app.button("Step").click()
    app.expect(generation=3, population=6)

    app.button("The cells 1 1 1 give 0").click()
    expect(lab.get_by_label("Rule, 0 to 255")).to_have_value("158")
    app.button("Rule 110").click()
    expect(app.button("Rule 110")).to_have_attribute("aria-pressed", "true")

    lab.locator("[name=start]").select_option("drawn")
    app.expect(generation=0, population=1)
    page.mouse.click(200, 400)
    app.expect(population=2)

    lab.locator("[name=start]").select_option("one")
    lab.locator("[name=kind]").select_option("totalistic")
    expect(lab.locator(".wolfram-cases button")).to_have_count(7)
    app.button("Step").click()
    app.expect(generation=1, population=3)
