"""Reuses Chromium's contexts from test to test, which makes a page about 15% cheaper to start and to use.

With FLAGS, all the pages of a context that are on 127.0.0.1 share a process. One idle page there holds the
runtime's WebAssembly, so V8 compiles and optimises it only once. Storage and the HTTP cache are by origin, and
a context is never lent twice for one origin, so each visit still starts with both empty.
"""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Page

from e2e.support import CONTEXT, DEVICES, App, Visitor

FLAGS = ("--disable-gpu", "--process-per-site")  # An emulated GPU is slower than none.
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
    device: str
    context: BrowserContext
    idle_page: Page
    origins: set = field(default_factory=set)
    crashed: bool = False


class ContextPool:
    def __init__(self, browser, site, site_url):
        self.browser, self.site_url, self.free = browser, site_url, []
        self.webassembly = [path for path in site if path.endswith(".wasm.pack")]

    def take(self, device, url):
        origin = urlsplit(url).netloc
        pooled = next(
            (each for each in self.free if each.device == device and origin not in each.origins), None
        )
        if pooled:
            self.free.remove(pooled)
        else:
            pooled = self._new(device)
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

    def _new(self, device):
        context = self.browser.new_context(**CONTEXT, **DEVICES[device])
        pooled = Pooled(device, context, context.new_page())
        pooled.idle_page.on("crash", lambda _page: setattr(pooled, "crashed", True))
        pooled.idle_page.goto(self.site_url + "licences.txt")
        pooled.idle_page.evaluate(HOLD_COMPILED, self.webassembly)
        return pooled


class PooledVisitor(Visitor):
    """A Visitor that borrows its contexts. An option that only a whole context can have gets a new one."""

    def __init__(self, pool, url):
        super().__init__(pool.browser, url)
        self.pool, self.borrowed = pool, {}

    def blank(self, device="desktop", **options):
        if options.keys() - {"viewport", *MEDIA_OPTIONS}:
            return super().blank(device, **options)
        pooled = self.pool.take(device, self.url)
        app = App(pooled.context, self.url)
        self.apps.append(app)
        self.borrowed[app] = pooled
        if viewport := options.pop("viewport", None):
            app.page.set_viewport_size(viewport)
        app.page.emulate_media(**options)
        return app

    def _release(self, app):
        if app in self.borrowed:
            app.stop_listening()
            self.pool.give_back(self.borrowed[app])
        else:
            super()._release(app)
