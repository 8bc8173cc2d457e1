"""Ordinary Firefox and WebKit, which Playwright cannot drive. Each is a driver with WebDriver's usual methods."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import time
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable

from e2e.support import START_TIMEOUT

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
HAS_WEBKIT = bool(MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"))


def until(condition, what):
    deadline = time.monotonic() + START_TIMEOUT / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


class Tab:
    """What the two drivers share. A subclass adds `open`, `run` and `click_at`."""

    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        """The first match, once there is one."""
        return until(lambda: self.driver.find_elements("css selector", selector), selector)[0]

    def click(self, selector):
        self.find(f"{selector}:enabled").click()

    def resize(self, width, height):
        self.driver.set_window_rect(width=width, height=height)
        until(lambda: self.run("() => outerWidth") == width, "the window's new size")


class FirefoxTab(Tab):
    def open(self, url):
        self.driver.navigate(url)

    def run(self, function, *values):
        return self.driver.execute_script(f"return ({function})(...arguments)", values, sandbox=None)

    def click_at(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().pointer_move(0, 0).perform()

    def restart(self, url):
        self.driver.restart(in_app=True)
        self.open(url)


class WebKitTab(Tab):
    def open(self, url):
        self.driver.get(url)

    def run(self, function, *values):
        return self.driver.execute_script(f"return ({function})(...arguments)", *values)

    def click_at(self, x, y):
        actions = webdriver.ActionChains(self.driver, duration=0).w3c_actions
        actions.pointer_action.move_to_location(x, y).click().move_to_location(0, 0)
        actions.perform()


@contextlib.contextmanager
def firefox(folder):
    os.environ["MOZ_REMOTE_SETTINGS_DEVTOOLS"] = "1"  # lets the driver turn off calls to Mozilla
    driver = Marionette(
        bin=FIREFOX,
        headless=True,
        port=0,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs={
            "intl.accept_languages": "en-US",
            "javascript.options.wasm_optimizingjit": False,  # these pages are gone before optimising pays
            "dom.ipc.processPrelaunch.enabled": False,
        },
    )
    try:
        driver.start_session()
        yield FirefoxTab(driver)
    finally:
        driver.cleanup()


@contextlib.contextmanager
def _on_a_screen(folder, *command):
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    settings = {
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # an emulated GPU is slower than none
        "JSC_useOMGJIT": "0",  # these pages are gone before optimising their WebAssembly pays
    }
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    process = subprocess.Popen([*screen, *command], env=inherited | settings, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)  # the screen too
        process.wait()


@contextlib.contextmanager
def webkit(folder):
    port = free_port()
    with _on_a_screen(folder, "WebKitWebDriver", f"--port={port}"):
        until(lambda: is_connectable(port, "127.0.0.1"), "WebKitWebDriver")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(MINI_BROWSER)
        options.add_argument("--automation")
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield WebKitTab(driver)


class PolledSite(dict):
    """A site's files, and two more addresses: where a page with POLL in it gets commands, and where it answers."""

    POLL = b"""(async () => {
        while (!window.leaving) {
            await import(`./test-command.js?${Math.random()}`);
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
    })();"""

    def __init__(self, files):
        super().__init__(files)
        self.commands, self.answers = queue.Queue(), queue.Queue()

    def __contains__(self, path):
        return (path.startswith("test-") and not path.endswith("/index.html")) or super().__contains__(path)

    def __missing__(self, path):
        if path.startswith("test-answer/"):
            self.answers.put(json.loads(path.removeprefix("test-answer/")))
        else:
            with contextlib.suppress(queue.Empty):
                return self.commands.get_nowait().encode()
        return b""


class UndrivenWebKit(contextlib.ExitStack):
    """WebKit with a profile on disk. Under WebDriver it keeps storage in memory, so this has only `run`."""

    def __init__(self, folder, site):
        super().__init__()
        self.folder, self.site = folder, site

    def restart(self, url):
        self.close()
        self.enter_context(_on_a_screen(self.folder, MINI_BROWSER, "--geometry=1280x880", url))

    open = restart

    def run(self, function, *values):
        self.site.commands.put(f"""
            let answer;
            try {{
                answer = {{ value: ({function})(...{json.dumps(values)}) }};
            }} catch (error) {{
                answer = {{ error: String(error) }};
            }}
            await fetch("test-answer/" + encodeURIComponent(JSON.stringify(answer)), {{ cache: "no-store" }});
        """)
        answer = self.site.answers.get(timeout=START_TIMEOUT / 1000)
        assert "error" not in answer, answer
        return answer.get("value")
