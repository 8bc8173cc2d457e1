from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from e2e.actions import show_export

WATCH_STORAGE = """
window.touched = [];
for (const name of ["localStorage", "sessionStorage"]) {
  const real = window[name];
  Object.defineProperty(window, name, { get: () => (touched.push(name), real) });
}
const open = IDBFactory.prototype.open;
IDBFactory.prototype.open = function (...values) { touched.push("indexedDB"); return open.apply(this, values); };
"""


def test_pictures_download_and_the_shared_iframe_is_a_good_guest(visit):
    app = visit("#lexicon=glider")
    page = app.page

    def download(format):
        page.get_by_label(format, exact=True).check()
        with page.expect_download() as arriving:
            app.button("Download picture").click()
        return arriving.value.path()

    show_export(app)
    assert Image.open(download("PNG")).size == (224, 224)
    assert ElementTree.parse(download("SVG")).getroot().get("width") == "224"
    assert Image.open(download("Animated GIF")).n_frames == 4
    expect(page.locator("#export-result")).to_contain_text("loops exactly, with period 4")
    app.expect(generation=0, population=5)
    page.keyboard.press("Escape")

    app.button("Share").click()
    page.get_by_text("Embed in a web page").click()
    app.button("Copy code").click()
    expect(page.locator("#share-result")).to_contain_text("Code copied")
    code = page.evaluate("navigator.clipboard.readText()")

    host = visit.blank()
    host.restore_window()
    page = host.page
    page.add_init_script(WATCH_STORAGE)
    body = f'<!doctype html><link rel="icon" href="data:,">{code}<div style="height: 4000px"></div>'
    page.route("**/host.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    host.open("host.html", ready=False)
    entries = page.evaluate("history.length")
    frame = page.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-engine", "ready", timeout=90_000)
    expect(frame.locator("#population")).to_have_attribute("data-value", "5")
    expect(frame.get_by_role("button")).to_have_text(["Reset", "Step back", "Play Life", "Step"])
    expect(frame.get_by_role("link")).to_have_attribute("href", "/#lexicon=glider")

    page.mouse.move(100, 200)
    page.mouse.wheel(0, 50)
    page.wait_for_function("() => scrollY === 50")
    page.mouse.click(100, 100)
    expect(frame.locator("#population")).to_have_attribute("data-value", "6")
    inner = page.frames[1]
    inner.evaluate("addEventListener('wheel', (event) => (window.zoomed = event.defaultPrevented))")
    page.mouse.wheel(0, 50)
    inner.wait_for_function("() => window.zoomed")

    frame.locator("#file").set_input_files({"name": "a.rle", "mimeType": "text/plain", "buffer": b"3o!"})
    expect(frame.locator("#population")).to_have_attribute("data-value", "3")
    page.locator("iframe").evaluate("(frame) => Object.assign(frame, { width: 280, height: 200 })")
    frame.get_by_role("button", name="Step", exact=True).click()
    expect(frame.locator("#generation")).to_have_attribute("data-value", "1")
    for control in ("#reset", "#play", "#speed"):
        expect(frame.locator(control)).to_be_in_viewport(ratio=1)
    assert inner.evaluate("touched") == []
    assert page.evaluate("history.length") == entries
