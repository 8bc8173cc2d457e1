"""The main path in Firefox and in WebKit, which is Safari's engine."""

import pytest

from e2e import other_browsers
from e2e.actions import CELL, GLIDER, PIXEL_IS_CELL_COLOURED
from e2e.other_browsers import until
from e2e.storage.test_on_disk import soup
from e2e.support import serving
from playlife.app.site import offline
from playlife.formats.links.patterns import parse_link

BROWSERS = [
    pytest.param("firefox", marks=pytest.mark.skipif(not other_browsers.FIREFOX, reason="No Firefox.")),
    pytest.param("webkit", marks=pytest.mark.skipif(not other_browsers.HAS_WEBKIT, reason="No WebKitGTK.")),
]
# Neither driver passes on the console, so the page and its worker get a script that keeps their problems.
WATCH = b"""(() => {
    const channel = new BroadcastChannel("problems"), log = console.error;
    const keep = (problem) => (sessionStorage.problems = (sessionStorage.problems ?? "") + problem + "\\n");
    const report = (problem) => (self.document ? keep(problem) : channel.postMessage(String(problem)));
    if (self.document) channel.onmessage = ({ data }) => keep(data);
    console.error = (...values) => (report(values.join(" ")), log(...values));
    addEventListener("error", (event) => report(event.message ?? event.target.outerHTML), true);
    addEventListener("unhandledrejection", (event) => report(event.reason));
    addEventListener("securitypolicyviolation", (event) => report(`forbidden: ${event.blockedURI}`));
})();
"""
# It would download the whole site, and the main path has tried it.
NO_SERVICE_WORKER = b"navigator.serviceWorker.register = () => new Promise(() => {});"
PROBLEMS = "() => sessionStorage.problems ?? ''"
MIDDLE = """() => {
    const { x, y, width, height } = document.getElementById("clear-view").getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
}"""
TOGGLE_A_CELL = """() => {
    const board = document.getElementById("board");
    board.focus();
    for (const key of ["k", "Enter"]) board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}"""
RELOAD = """() => {
    window.leaving = document.documentElement.dataset.old = true;
    setTimeout(() => location.reload(), 300);
}"""
# It asks again at each call, and gives the answer to an earlier one, since WebKit's `run` cannot wait.
IS_STORED = """() => {
    indexedDB.open("playlife").onsuccess = ({ target: { result: database } }) => {
        const request = database.transaction("boards").objectStore("boards").count(history.state.slot);
        request.onsuccess = () => (window.stored = request.result > 0);
        database.close();
    };
    return !!window.stored;
}"""
POPUP_SIZES = """() => [...document.querySelectorAll("[popover]")].flatMap((popup) => {
    if (getComputedStyle(popup).display === "contents") return []; // at this width it is part of a bar
    popup.showPopover();
    popup.getAnimations().forEach((animation) => animation.finish());
    const { left, top, right, bottom, height } = popup.getBoundingClientRect();
    const overflows = popup.scrollWidth > popup.clientWidth;
    popup.style.cssText = "top: 0; bottom: auto; height: auto";
    const needed = popup.getBoundingClientRect().height;
    popup.style.cssText = "";
    popup.hidePopover();
    const inside = !overflows && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return [{ id: popup.id, height, needed, inside }];
})"""


def watched(site, more=b""):
    changed = {
        "watch.js": WATCH + more,
        "index.html": site["index.html"].replace(b"<title>", b'<script src="watch.js"></script><title>', 1),
        "static/worker.js": WATCH + b"console.error('The worker is heard.');" + site["static/worker.js"],
    }
    return offline.make_installable(site | changed)


@pytest.fixture(scope="module")
def watched_url(site):
    with serving(watched(site)) as url:
        yield url


def wait_until_ready(tab):
    state = tab.find("html:not([data-engine=loading])").get_attribute("data-engine")
    assert state == "ready", (tab.find("#failure-reason").text, tab.run(PROBLEMS))


def misshapen_popups(tab, expected):
    sizes = tab.run(POPUP_SIZES)
    assert {size["id"] for size in sizes} >= expected
    return [size for size in sizes if not (size["inside"] and size["height"] and is_snug(size))]


def is_snug(size):
    """On a phone the Rule pop-up has a set height, so that the pattern above it stays put."""
    return size["id"] == "rule-box" or size["height"] <= size["needed"] + 1


@pytest.mark.parametrize("name", BROWSERS)
def test_the_main_path(name, watched_url, tmp_path):
    with getattr(other_browsers, name)(tmp_path) as tab:
        tab.resize(1280, 880)
        tab.open(f"{watched_url}#rle={GLIDER}")
        wait_until_ready(tab)
        tab.find("#population[data-value='5']")

        tab.click("#play")
        tab.find("#generation:not([data-value='0'])")
        tab.click("#play")

        tab.click("#clear")
        tab.find("#population[data-value='0']")
        x, y = tab.run(MIDDLE)
        for count, point in enumerate([(x, y), (x + 4 * CELL, y)], 1):
            tab.click_at(*point)
            tab.find(f"#population[data-value='{count}']")
        until(lambda: tab.run(PIXEL_IS_CELL_COLOURED, [x, y]), "the cell to be drawn")

        tab.click("#share")
        assert until(lambda: tab.find("#share-result").text, "the copy").startswith("Link copied.")
        tab.find("#share-squares[d]")
        link = tab.find("#share-url").get_property("value")
        assert parse_link(link).pattern.cells.population == 2
        tab.click("#share-box [popovertargetaction=hide]")

        tab.find("html[data-offline=ready]")
        tab.driver.refresh()
        wait_until_ready(tab)
        tab.find("#population[data-value='2']")

        tab.click("#tab-labs")
        tab.click("#pane-labs [data-lab=wolfram]")
        tab.find("#lab-wolfram .wolfram-families button")
        tab.find("#generation:not([data-value='0'])")  # the lab plays by itself
        tab.driver.refresh()
        wait_until_ready(tab)
        tab.find("#lab-wolfram .wolfram-families button")
        tab.click("#leave-lab")
        tab.find("#population[data-value='2']")

        misshapen = misshapen_popups(tab, {"menu", "share-box", "help"})
        tab.resize(700, 700)
        misshapen += misshapen_popups(tab, {"menu", "share-box", "help", "shape-tools"})
        tab.resize(520, 700)
        misshapen += misshapen_popups(tab, {"menu", "share-box", "help", "shape-tools"})
        assert not misshapen

        assert not tab.find("#error").is_displayed()
        tab.run("() => console.error('The page is heard.')")
        assert set(tab.run(PROBLEMS).splitlines()) == {"The worker is heard.", "The page is heard."}


@pytest.mark.parametrize("name", BROWSERS)
def test_small_and_large_boards_outlast_the_browser_in_a_profile_on_disk(name, site, tmp_path):
    def wait_for(selector):
        until(lambda: tab.run("(selector) => !!document.querySelector(selector)", selector), selector)

    def click(selector):
        wait_for(f"{selector}:enabled")
        tab.run("(selector) => document.querySelector(selector).click()", selector)

    def wait_for_cells(population):
        wait_for(f"html[data-engine=ready]:not([data-old]) #population[data-value='{population}']")

    def open_text(text):
        tab.run("(text) => engine.send(JSON.stringify({ type: 'open-text', text }))", text)

    def check_problems():
        assert tab.run("() => document.getElementById('error-text').textContent") == ""
        assert set(tab.run(PROBLEMS).splitlines()) == {"The worker is heard."}

    script = NO_SERVICE_WORKER + other_browsers.PolledSite.POLL * (name == "webkit")
    files = other_browsers.PolledSite(watched(site, script))
    browser = (
        other_browsers.UndrivenWebKit(tmp_path, files)
        if name == "webkit"
        else other_browsers.firefox(tmp_path)
    )
    with serving(files) as url, browser as tab:
        tab.open(url)
        wait_for_cells(36)
        saved = []
        for text in (soup(8), soup(640)):
            open_text(text)
            wait_for_cells(text.count("o"))
            click("#play")
            wait_for("#generation:not([data-value='0'])")
            click("#reset")
            wait_for("#generation[data-value='0']")
            tab.run(TOGGLE_A_CELL)
            wait_for(f"#population:not([data-value='{text.count('o')}'])")
            saved.append(tab.run("() => document.getElementById('population').dataset.value"))
            click("#tab-mine")
            click("#mine-save")
            wait_for(f"#mine-patterns li:nth-child({len(saved)})")
            tab.run(RELOAD)
            wait_for_cells(saved[-1])
            wait_for("#mine-save:disabled")  # Until its tab has loaded, a click on it would be lost.

            click("#share")
            until(lambda: tab.run("() => document.getElementById('share-url').value.length"), "the link")
            click("#clear")
            wait_for_cells(0)
            tab.run("() => void (location.hash = new URL(document.getElementById('share-url').value).hash)")
            wait_for_cells(saved[-1])
            tab.run(RELOAD)
            wait_for_cells(saved[-1])
        check_problems()

        until(
            lambda: tab.run(IS_STORED), "the autosave"
        )  # A board that was only opened is stored by a timer.
        tab.restart(url)
        wait_for_cells(saved[-1])
        click("#tab-mine")
        for row, population in zip((2, 1), saved, strict=True):
            click(f"#mine-patterns li:nth-child({row}) [name=open]")
            wait_for_cells(population)
        check_problems()
