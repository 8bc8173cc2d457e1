"""Reuses Chromium's contexts from test to test, which makes a page cheaper to start and to use.

With FLAGS, all the pages of a context that are on 127.0.0.1 share a process. One idle page there holds the
runtime's WebAssembly, so V8 compiles and optimises it only once. Storage and the HTTP cache are by origin, and
a context is never lent twice for one origin, so each visit still starts with both empty.
"""

import contextlib
import tempfile
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Page

from e2e.support import CONTEXT, DEVICES, SHORT_VISITS, App, Visitor, launch_on_disk

FLAGS = (
    *SHORT_VISITS,
    "--process-per-site",
    "--force-gpu-mem-available-mb=1",  # With no room for tiles, little is rasterised. Screenshots need `own_browser`.
)
MEDIA_OPTIONS = ("color_scheme", "reduced_motion")
HOLD_COMPILED = """async (paths) => {
    const compile = async (path) => {
        const body = (await fetch(path)).body.pipeThrough(new DecompressionStream("gzip"));
        return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
    };
    window.compiled = await Promise.all(paths.map(compile));
}"""


@dataclass
class Pooled:
    kind: tuple  # The device, and whether the profile is on disk.
    context: BrowserContext
    idle_page: Page
    origins: set = field(default_factory=set)
    crashed: bool = False


class ContextPool(contextlib.ExitStack):
    def __init__(self, browser, site, site_url):
        super().__init__()
        self.browser, self.site_url, self.free = browser, site_url, []
        self.webassembly = [path for path in site if path.endswith(".wasm.pack")]

    def take(self, device, on_disk, url):
        kind, origin = (device, on_disk), urlsplit(url).netloc
        pooled = next((each for each in self.free if each.kind == kind and origin not in each.origins), None)
        if pooled:
            self.free.remove(pooled)
        else:
            pooled = self._new(device, on_disk)
        pooled.origins.add(origin)
        return pooled

    def give_back(self, pooled):
        for page in pooled.context.pages:
            if page != pooled.idle_page:
                page.close()
        pooled.context.unroute_all(behavior="ignoreErrors")
        if pooled.crashed:
            pooled.context.close()
        else:
            self.free.append(pooled)

    def _new(self, device, on_disk):
        options = CONTEXT | DEVICES[device]
        if on_disk:
            folder = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            context = self.enter_context(launch_on_disk(self.browser, folder, FLAGS, options))
        else:
            context = self.browser.new_context(**options)
        pooled = Pooled((device, on_disk), context, context.new_page())
        pooled.idle_page.on("crash", lambda _page: setattr(pooled, "crashed", True))
        pooled.idle_page.goto(self.site_url + "licences.txt")
        pooled.idle_page.evaluate(HOLD_COMPILED, self.webassembly)
        return pooled


class PooledVisitor(Visitor):
    """A Visitor that borrows its contexts. An option that only a whole context can have gets a new one.

    With `on_disk`, every call opens another tab of one context, whose profile is on disk.
    """

    def __init__(self, pool, url, on_disk=False):
        super().__init__(pool.browser, url)
        self.pool, self.on_disk, self.borrowed = pool, on_disk, []

    def blank(self, device="desktop", **options):
        if not self.on_disk and options.keys() - {"viewport", *MEDIA_OPTIONS}:
            app = super().blank(device, **options)
        else:
            app = self._borrowed_tab(device, **options)
        app.draw_less()
        return app

    def _borrowed_tab(self, device, viewport=None, **media):
        if not (self.on_disk and self.borrowed):
            self.borrowed.append(self.pool.take(device, self.on_disk, self.url))
        app = App(self.borrowed[-1].context, self.url)
        self.apps.append(app)
        if viewport:
            app.page.set_viewport_size(viewport)
        app.page.emulate_media(**media)
        return app

    def _release(self):
        for app in self.apps:
            app.stop_listening()
        for pooled in self.borrowed:
            self.pool.give_back(pooled)
        super()._release()
