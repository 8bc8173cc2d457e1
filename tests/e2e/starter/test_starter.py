"""The first seconds: what the page shows and plays while the engine is on its way."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import playlife
from e2e.actions import expect_running, hold, pause
from e2e.support import NEXT_FRAME
from playlife.formats.links.patterns import View, write_link
from playlife.public.sources import snapshot_of

ENGINE = "**/pyodide.asm.wasm.pack"
SHADOW = 12  # Of 255: that of the progress card, which goes. A grid line differs from the ground by more.
LOG_FIGURES = """
window.figures = [];
new MutationObserver(() => {
    const [generation, population] = ["generation", "population"].map((id) => document.getElementById(id));
    if (generation && population && generation.textContent !== "…")
        figures.push([+generation.dataset.value, +population.dataset.value]);
}).observe(document, { subtree: true, attributeFilter: ["data-value"] });
"""


def open_without_engine(visit, link, device="desktop", **options):
    app = visit.blank(device, **options)
    app.page.add_init_script(LOG_FIGURES)
    release = hold(app, ENGINE)
    app.open(link, ready=False)
    return app, release


def picture(app):
    app.page.evaluate(NEXT_FRAME)
    png = app.page.screenshot(clip=app.page.locator("#clear-view").bounding_box())
    return np.asarray(Image.open(io.BytesIO(png)), int)


def test_a_link_plays_with_true_figures_and_the_engine_goes_on_from_there(visit):
    app, release = open_without_engine(visit, "#lexicon=r-pentomino&play")
    app.page.wait_for_function("generation.dataset.value > 100")
    expect(app.page.locator("#pattern-name")).to_have_text("R-pentomino")
    for name in ("Share", "Random", "Reset", "Fit"):
        expect(app.button(name)).to_be_disabled()
    release()
    app.wait_until_ready()
    expect_running(app)
    pause(app)
    figures, universe = app.page.evaluate("figures"), playlife.load("b2o$2o$bo!")
    assert figures == sorted(figures, key=lambda pair: pair[0])
    for generation, population in figures:
        universe.advance(generation - universe.generation)
        assert population == universe.population
    app.button("Reset").click()
    app.expect(generation=0, population=5)


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_the_engine_takes_over_a_shared_board_in_the_same_pixels(own_browser, device):
    universe = playlife.load("#N Replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!")
    universe.advance(7)
    app, release = open_without_engine(own_browser, "#" + write_link(snapshot_of(universe)), device)
    app.expect(generation=7, population=universe.population)
    expect(app.page.locator("#rule")).to_have_text("B36/S23")
    for _ in range(3):
        app.button("Step").click()
    universe.advance(3)
    app.expect(generation=10, population=universe.population)
    before = picture(app)
    assert np.ptp(before) > 100  # It shows cells.
    release()
    app.wait_until_ready()
    app.expect(generation=10, population=universe.population)
    expect(app.page.locator("#poster")).to_be_hidden()
    assert abs(picture(app) - before).max() <= SHADOW


def test_an_entry_that_is_picked_meanwhile_plays_and_stays(visit):
    app, release = open_without_engine(visit, "#rle=bo$2bo$3o!")
    app.expect(population=5)
    expect(app.page.locator("#pattern-name")).to_have_text("Untitled")
    app.page.get_by_role("searchbox").fill("queen bee shuttle")
    app.page.get_by_role("searchbox").press("Enter")
    expect(app.page.locator("#entry-name")).to_have_text("queen bee shuttle")
    app.button("Play Life").click()
    expect_running(app)
    release()
    app.wait_until_ready()
    expect_running(app)
    expect(app.page.locator("#pattern-name")).to_have_text("queen bee shuttle")


def test_what_it_cannot_play_has_its_name_and_waits(visit):
    pattern = playlife.load("#N On a torus\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!").snapshot()
    app, release = open_without_engine(visit, "#" + write_link(snapshot_of(pattern)), "phone")
    expect(app.page.locator("#pattern-name")).to_have_text("On a torus")
    app.button("Play Life").click()
    expect(app.page.locator("#loading-text")).to_be_visible()
    expect(app.page.locator("#poster")).to_be_hidden()
    expect(app.button("Step")).to_be_disabled()
    assert app.page.evaluate("figures") == []
    release()
    app.wait_until_ready()
    expect_running(app)


def test_a_reload_shows_the_users_own_board_and_reduced_motion_keeps_it_paused(visit):
    app = visit("#rle=bo$2bo$3o!&play", reduced_motion="reduce")
    expect(app.button("Play Life")).to_be_visible()
    app.button("Step").click()
    app.page.mouse.click(200, 200)
    app.expect(generation=1, population=6)
    app.page.wait_for_function("location.hash === ''")
    release = hold(app, ENGINE)
    app.page.reload()
    app.expect(generation=1, population=6)
    expect(app.page.locator("#poster")).to_be_visible()
    release()
    app.wait_until_ready()


def test_an_early_click_is_refused_and_a_pattern_out_of_view_can_be_brought_back(visit):
    lost = write_link(snapshot_of("bo$2bo$3o!"), View(500, 500, 80, 50))
    app, release = open_without_engine(visit, "#" + lost, "phone")
    expect(app.page.locator("#population")).to_have_text("5")
    app.page.locator("#clear-view").click()
    expect(app.page.locator("#notice")).to_contain_text("still loading")
    release()
    app.wait_until_ready()
    way_back = app.page.locator(".way-back")
    expect(way_back).to_be_hidden()
    app.page.locator("#board").dispatch_event("wheel", {"deltaX": 5000})
    expect(way_back).to_be_visible()
    way_back.click()
    expect(way_back).to_be_hidden()
    app.expect(generation=0, population=5)
