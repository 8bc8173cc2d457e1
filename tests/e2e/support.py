"""Drive the real site in Chromium: shared by the browser tests and the benchmarks."""

import contextlib
import functools
import gzip
import json
import os
import shutil
import threading
from urllib.parse import urljoin

from playwright.sync_api import expect, sync_playwright

from playlife.app.site.server import listen

TIMEOUT = 15_000  # milliseconds
START_TIMEOUT = 90_000  # milliseconds; generous, for a busy machine
V8_FLAGS = (
    "--wasm-tiering-budget=500000000 --no-wasm-inlining --no-wasm-loop-unrolling --no-opt",  # Optimise less.
    "--min-semi-space-size=32 --initial-old-space-size=300 --no-memory-reducer",  # Collect garbage less often.
)
# A test's page is gone before much optimising pays, and an emulated GPU is slower than none.
SHORT_VISITS = ("--disable-gpu", "--js-flags=" + " ".join(V8_FLAGS))
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "touch": {"viewport": {"width": 1280, "height": 800}, "has_touch": True},
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "has_touch": True,
        "is_mobile": True,
    },
}
CONTEXT = {
    "locale": "en-US",
    "permissions": ["clipboard-read", "clipboard-write"],
    "service_workers": "block",  # one would download the whole site, and hide requests from routes
}
RUN_PYTHON = """([source, values]) => pyodide.runPython(`
    import json, pyodide.code
    lambda source, values: json.dumps(pyodide.code.eval_code(source, json.loads(values)))
`)(source, values)"""
NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"

expect.set_options(timeout=TIMEOUT)


def installed_chromium():
    """The browser named by PLAYLIFE_CHROMIUM or found on PATH. None means Playwright's own."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("PLAYLIFE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(browser_type, flags=()):
    browser = browser_type.launch(executable_path=installed_chromium(), args=["--disable-quic", *flags])
    return contextlib.closing(browser)


def launch_on_disk(browser, folder, flags, options):
    """Another browser like this one, with its profile in a folder. Gives its one context."""
    return browser.browser_type.launch_persistent_context(
        folder, executable_path=installed_chromium(), args=["--disable-quic", *flags], **options
    )


@contextlib.contextmanager
def chromium(flags=()):
    with sync_playwright() as playwright, launch(playwright.chromium, flags) as browser:
        yield browser


@contextlib.contextmanager
def serving(site):
    """Serve a site's files on a free port, and give its address."""
    with listen(0) as server:
        server.site = site
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


def packed_like(original, content):
    """Gzip that is padded, by its file name, to the size that the page expects of the original."""
    packed = gzip.compress(content)
    flags_and_header = packed[:3] + b"\x08" + packed[4:10]
    return flags_and_header + b"x" * (len(original) - len(packed) - 1) + b"\0" + packed[10:]


class App:
    """One tab. `page` is Playwright's; `problems` lists its errors and its requests to other hosts.

    `requested` lists the address of every request.
    """

    def __init__(self, context, url):
        self.url = url
        self.problems, self.requested = [], []
        self.page = context.new_page()
        self._listeners = {
            "console": self._on_console,
            "weberror": self._on_error,
            "request": self._on_request,
        }
        for event, listener in self._listeners.items():
            context.on(event, listener)

    def draw_less(self):
        """Save the work of showing the page, which nobody watches. Its layout stays the same.

        Chromium draws only what fits in the window, and the emulated viewport does not depend on that.
        """
        self._set_window({"width": 1, "height": 1})
        self._session.send("Animation.setPlaybackRate", {"playbackRate": 100})

    def restore_window(self):
        """Call it before using the wheel, or clicking in a sandboxed frame. Those work only inside the window."""
        self._set_window(self.page.viewport_size)

    def _set_window(self, size):
        window = self._session.send("Browser.getWindowForTarget")["windowId"]
        self._session.send("Browser.setWindowBounds", {"windowId": window, "bounds": size})

    @functools.cached_property
    def _session(self):
        return self.page.context.new_cdp_session(self.page)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.draw_less()  # Playwright has just fitted the window to the viewport.

    def another_tab(self):
        """A blank tab with the same storage. Its problems are listed with this one's."""
        tab = App(self.page.context, self.url)
        tab.stop_listening()
        tab.draw_less()
        return tab

    def stop_listening(self):
        for event, listener in self._listeners.items():
            self.page.context.remove_listener(event, listener)

    def _on_error(self, failure):
        self.problems.append(f"uncaught: {failure.error}")

    def _on_console(self, message):
        if message.type == "error" and not self._is_default_icon(message.location.get("url")):
            self.problems.append(f"console: {message.text} ({message.location.get('url')})")

    def _on_request(self, request):
        self.requested.append(request.url)
        own = request.url.startswith((self.url, "data:", "blob:" + urljoin(self.url, "/")))
        if not (own or self._is_default_icon(request.url)):
            self.problems.append(f"request to another host: {request.url}")

    def _is_default_icon(self, url):
        """Full Chromium, unlike the headless shell, asks for this for any page that names no icon, such as a text."""
        return url == urljoin(self.url, "/favicon.ico")

    def open(self, link="", ready=True):
        """Go to a whole address, or to what follows the site's own, such as "#lexicon=glider"."""
        self.page.goto(link if link.startswith("http") else self.url + link)
        if ready:
            self.wait_until_ready()

    def wait_until_ready(self):
        # Not `expect`, which describes the whole page each time that it looks and has to wait.
        root = self.page.locator("html:not([data-engine=loading])")
        root.wait_for(state="attached", timeout=START_TIMEOUT)
        if root.get_attribute("data-engine") != "ready":
            raise AssertionError((self.page.text_content("#failure-reason"), self.problems))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def generation(self):
        return int(self.page.get_attribute("#generation", "data-value"))

    @property
    def population(self):
        return int(self.page.get_attribute("#population", "data-value"))

    def expect(self, **figures):
        """Wait for figures, as in `app.expect(generation=4, population=5)`."""
        for name, value in figures.items():
            expect(self.page.locator(f"#{name}")).to_have_attribute("data-value", str(value))

    def python(self, source, **values):
        """Run Python in the page's worker, with `values` as its globals, and give the last expression.

        Both travel as JSON text, which keeps large integers exact.
        """
        return json.loads(self.page.workers[0].evaluate(RUN_PYTHON, [source, json.dumps(values)]))


class Visitor:
    """Call it to open the site with empty storage. Closing it asserts that no tab had a problem."""

    def __init__(self, browser, url):
        self.browser, self.url, self.apps, self.contexts = browser, url, [], []

    def __call__(self, link="", device="desktop", ready=True, **options):
        """`options` go to Playwright's context, such as `color_scheme="dark"`."""
        app = self.blank(device, **options)
        app.open(link, ready)
        if ready and link.startswith("#lexicon=") and not app.page.locator("#error-text").text_content():
            # The entry's card comes a moment later, and moves the middle of the board.
            app.page.locator("#entry").wait_for(timeout=TIMEOUT)
            app.page.evaluate(NEXT_FRAME)
        return app

    def blank(self, device="desktop", **options):
        """A tab that has not opened the site yet, for tests that first set up routes or scripts."""
        self.apps.append(App(self._context(CONTEXT | DEVICES[device] | options), self.url))
        return self.apps[-1]

    def _context(self, options):
        self.contexts.append(self.browser.new_context(**options))
        return self.contexts[-1]

    def close(self):
        problems = [problem for app in self.apps for problem in app.problems]
        self._release()
        assert not problems, "\n".join(problems)

    def _release(self):
        while self.contexts:
            self.contexts.pop().close()


class DiskVisitor(Visitor):
    """A Visitor whose storage is a profile on disk, as a user's is. Playwright's ordinary storage is in memory.

    Each call opens another tab of one browser, which keeps the first call's device and options. After `quit`,
    the next call starts the browser again with the same profile.
    """

    def __init__(self, browser, url, folder):
        super().__init__(browser, url)
        self.folder = folder

    def blank(self, device="desktop", **options):
        app = super().blank(device, **options)
        app.draw_less()
        return app

    def _context(self, options):
        self.contexts = self.contexts or [launch_on_disk(self.browser, self.folder, SHORT_VISITS, options)]
        return self.contexts[0]

    def quit(self):
        self._release()
