"""An entry's own page, in the browser."""

from playwright.sync_api import expect


def test_a_page_loads_no_python_and_its_button_opens_the_pattern_running(visit):
    app = visit.blank()
    app.page.goto(app.url + "lexicon/pulsar")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("pulsar")
    assert app.url + "pages/lexicon/pulsar.moving.png" in app.requested
    assert not [url for url in app.requested if "runtime/" in url]
    app.page.get_by_role("link", name="Play Life").click()
    app.wait_until_ready()
    expect(app.page.locator("#pattern-name")).to_have_text("pulsar")
    expect(app.button("Pause")).to_be_visible()


def test_a_page_reads_in_the_dark_with_scripts_off_and_motion_reduced(visit):
    app = visit.blank(java_script_enabled=False, color_scheme="dark", reduced_motion="reduce")
    app.page.goto(app.url + "zh-CN/lexicon/glider/")
    expect(app.page.get_by_role("img", name="滑翔机")).to_be_visible()
    expect(app.page.locator("body")).to_have_css("background-color", "rgb(23, 31, 29)")
    assert {url for url in app.requested if url.endswith(".png")} == {
        app.url + "pages/lexicon/glider.still.png"
    }
