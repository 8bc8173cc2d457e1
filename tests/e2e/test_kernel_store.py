"""Kernels compiled in one visit serve the next."""

# Gives a population in a rule whose kernels are not shipped, and whether any kernel was compiled for it.
RUN = """
from playlife.compiler import wasm
from playlife.engine import Simulation
from playlife.formats import read

compiled, module = [], wasm.module
wasm.module = lambda functions: compiled.append(1) or module(functions)
universe = Simulation(read("x = 5, y = 5, rule = B36/S23\\n2b3o$bo2bo$o3bo$o2bo$3o!"), algorithm="tiles")
universe.advance(12)
universe.population, bool(compiled)
"""
TWO_REPLICATORS = 24
WITH_CACHE = "async () => {{ const cache = await caches.open('playlife-compiled /'); {} }}"
KEYS = WITH_CACHE.format("return (await cache.keys()).map(({ url }) => url);")
# Truncates every entry, and adds one of another version and more than there is room for.
SPOIL = WITH_CACHE.format("""
    const keys = await cache.keys();
    for (const name of "abc") await cache.put(new URL(name, keys[0].url), new Response(new Uint8Array(3 * 2 ** 20)));
    for (const key of keys) await cache.put(key, new Response((await (await cache.match(key)).blob()).slice(0, -1)));
    await cache.put("compiled/older/d", new Response("old"));
""")
FULL = "Cache.prototype.put = () => Promise.reject(new DOMException('Full', 'QuotaExceededError')), 0"


def test_a_later_visit_compiles_only_what_was_damaged(own_browser):
    app = own_browser()
    assert app.python(RUN) == [TWO_REPLICATORS, True]
    app.page.wait_for_timeout(500)  # The worker does not say when its writes have ended.
    own_browser.quit()

    app = own_browser()
    assert app.python(RUN) == [TWO_REPLICATORS, False]

    app.page.evaluate(SPOIL)
    app.page.reload()
    app.wait_until_ready()
    app.page.workers[0].evaluate(FULL)
    assert app.python(RUN) == [TWO_REPLICATORS, True]
    assert {url.split("/")[-1] for url in app.page.evaluate(KEYS)} & set("abcd") == {"b", "c"}


def test_an_embedded_page_stores_no_kernel(visit):
    app = visit("?embed")
    assert app.python(RUN) == [TWO_REPLICATORS, True]
    assert app.page.evaluate("caches.keys()") == []
