import json

from playwright.sync_api import expect

from e2e.actions import expect_live_cell_at, spot
from paths import DATA

RECORD = (DATA / "appearance-v1.json").read_text()
BLINKER = "#rle=5b$5b$b3o$5b$5b!"
PIXEL_IS_TEXT_COLOURED = """([x, y]) => {
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    probe.drawImage(document.getElementById("board"), Math.floor(x), Math.floor(y), 1, 1, 0, 0, 1, 1);
    const [red, green, blue] = probe.getImageData(0, 0, 1, 1).data;
    return getComputedStyle(document.body).color === `rgb(${red}, ${green}, ${blue})`;
}"""
FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
})"""


def open_box(app):
    if not app.button("Appearance").is_visible():
        app.button("More").click()
    app.button("Appearance").click()


def expect_theme(app, name):
    expect(app.page.locator("html")).to_have_attribute("data-theme", name)


def test_choices_apply_and_are_remembered(visit):
    app = visit(BLINKER, color_scheme="dark")
    expect_theme(app, "dark")
    expect(app.page.locator("#show-ages")).to_be_checked()
    for media, name in [({"contrast": "more"}, "contrast"), ({"color_scheme": "light"}, "contrast-light")]:
        app.page.emulate_media(**media)
        expect_theme(app, name)
        expect(app.page.locator("#show-ages")).not_to_be_checked()
        expect_live_cell_at(app, spot(app))
    app.page.emulate_media(contrast="no-preference", forced_colors="active", color_scheme="dark")
    expect_theme(app, "contrast")
    app.page.wait_for_function(PIXEL_IS_TEXT_COLOURED, arg=list(spot(app)))
    app.page.emulate_media(forced_colors="none")

    app.button("Step").click()
    open_box(app)
    app.page.keyboard.press("ArrowLeft")
    expect_theme(app, "classic")
    expect_live_cell_at(app, spot(app))
    app.page.get_by_role("checkbox", name="Grid lines").uncheck()
    app.page.get_by_role("checkbox", name="Colour by age").check()
    app.page.get_by_role("checkbox", name="Ever alive").check()
    expect(app.page.locator("#ever-alive")).to_have_text("5 ever alive since generation 0")
    assert json.loads(app.page.evaluate("localStorage['playlife.appearance']")) == json.loads(RECORD)


def test_the_frozen_record_opens_and_its_theme_comes_before_python(visit):
    app = visit.blank("phone")
    app.page.add_init_script(f"""
        localStorage["playlife.appearance"] = {json.dumps(RECORD)};
        addEventListener("DOMContentLoaded", () => (window.firstTheme = document.documentElement.dataset.theme));
    """)
    app.open(BLINKER)
    assert app.page.evaluate("firstTheme") == "classic"
    expect(app.page.locator("#ever-count")).to_have_attribute("data-value", "3")
    open_box(app)
    expect(app.page.get_by_role("radio", name="Classic")).to_be_checked()
    expect(app.page.get_by_role("checkbox", name="Colour by age")).to_be_checked()
    expect(app.page.get_by_role("checkbox", name="Grid lines")).not_to_be_checked()


def test_forbidden_storage_is_reported_and_choices_still_apply(visit):
    app = visit.blank()
    app.page.add_init_script(FORBID_STORAGE)
    app.open(BLINKER)
    open_box(app)
    app.page.get_by_role("radio", name="High contrast").check()
    expect_theme(app, "contrast")
    expect_live_cell_at(app, spot(app))
    expect(app.page.locator("#appearance-forgotten")).to_be_visible()
