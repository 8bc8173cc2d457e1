"""A smoke test in an ordinary Firefox, which Playwright cannot drive."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from e2e.actions import PIXEL_IS_CELL_COLOURED
from e2e.support import START_TIMEOUT, serving

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture
def firefox(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # lets the driver turn off calls to Mozilla
    driver = Marionette(
        bin=FIREFOX,
        headless=True,
        port=0,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "gecko.log"),
        prefs={"intl.accept_languages": "en-US"},
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=880)
        yield driver
    finally:
        driver.cleanup()


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH.")
def test_firefox_plays_draws_and_opens_a_lab(firefox, site):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(selector):
        Wait(firefox, START_TIMEOUT / 1000).until(
            lambda _: firefox.find_elements(By.CSS_SELECTOR, selector), message=selector
        )
        return find(selector)

    def mouse_at(x, y):
        return firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(x, y)

    with serving(site) as url:
        firefox.navigate(url)
        wait_for("html:not([data-engine=loading])")
        assert find("html").get_attribute("data-engine") == "ready", find("#failure-reason").text

        find("#play").click()
        wait_for("#generation:not([data-value='0'])")
        find("#play").click()

        find("#clear").click()
        wait_for("#population[data-value='0']")
        point = [400, 300]
        mouse_at(*point).click().perform()
        wait_for("#population[data-value='1']")
        drawn = f"return ({PIXEL_IS_CELL_COLOURED})(arguments[0])"
        mouse_at(600, 20).perform()  # off the board, so that no cursor tints the cell
        Wait(firefox, 15).until(lambda _: firefox.execute_script(drawn, [point], sandbox=None))

        wait_for("html[data-offline=ready]")
        find("#tab-labs").click()
        wait_for("#pane-labs [data-lab=wolfram]:enabled").click()
        wait_for("#lab-wolfram .wolfram-families button")
        wait_for("#generation:not([data-value='0'])")  # the lab plays by itself
        assert not find("#error").is_displayed()
