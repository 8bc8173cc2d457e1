"""Start-up from an empty cache, in turn with a stock Pyodide that only imports NumPy: here, and over slow lines."""

import json
from statistics import median

from benchmarks.slow_line import slow_line
from e2e.support import START_TIMEOUT, serving
from playlife.app.site import builder, cache, runtime

# The wheel downloads while Pyodide loads, and is only unpacked: the quickest way that stock Pyodide offers.
STOCK_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.runPython("import numpy");
document.documentElement.dataset.engine = "ready";
</script>"""

LINK = "#lexicon=queen-bee-shuttle&play"  # Not a classic, so its cells are one more download.
# Megabits a second, milliseconds a round trip, and the seconds in which the link's pattern should be running.
LINES = ((9, 60, 1.5), (1.6, 150, 4))
SLOW_RUNS = 3  # At most: each takes over a minute.

# Milliseconds since navigation began. The picker's cards are the last thing that the page's Python adds.
STOPWATCH = """
window.finished = new Promise((resolve) => {
  const times = {};
  new MutationObserver(() => {
    if (document.querySelector("#picker .picker-grid button")) times.page ??= performance.now();
    if (document.getElementById("generation")?.dataset.value > 0) times.running ??= performance.now();
    const state = document.documentElement?.dataset.engine;
    if (state && state !== "loading") times.engine ??= performance.now();
    const waiting = state === "ready" && !times.page && document.getElementById("picker");
    if (times.engine && !waiting) resolve(times);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-engine", "data-value"] });
});
"""


def stock_site():
    pins = builder.PROJECT / "package.json"
    files = runtime.fetch(pins).pyodide.files
    wheel = cache.cached(f"download-{json.loads(pins.read_bytes())['sha256']['numpy']}", bytes)
    return files | {"numpy.whl": wheel, "index.html": STOCK_PAGE}


def cold_start(visit, url):
    """The stopwatch's times, in a new context that nothing listens to: listeners slow a page down."""
    with visit.browser.new_context(
        viewport={"width": 1280, "height": 800}, service_workers="block"
    ) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        times = page.wait_for_function("window.finished", timeout=START_TIMEOUT).json_value()
        assert page.get_attribute("html", "data-engine") == "ready"
        return times


def bytes_to_first_generation(visit):
    app = visit()
    app.button("Step").click()
    app.expect(generation=1)
    addresses = {address for address in app.requested if address.startswith(visit.url)}
    total = sum(int(app.page.request.head(address).headers["content-length"]) for address in addresses)
    app.page.close()
    return total


def report_slow_lines(visit, stock_url, runs):
    print("\n| Line | Pattern running, s | Reach | Engine ready, s | Stock, s | Ours ÷ stock |")
    print("|---|---|---|---|---|---|")
    for megabits, latency, reach in LINES:
        with slow_line(visit.url, megabits, latency) as url, slow_line(stock_url, megabits, latency) as stock:
            pairs = [(cold_start(visit, stock)["engine"], cold_start(visit, url + LINK)) for _ in range(runs)]
        running, engine = (median(ours[key] for _, ours in pairs) / 1000 for key in ("running", "engine"))
        theirs = median(taken for taken, _ in pairs) / 1000
        figures = f"{running:.2f} | {reach} | {engine:.1f} | {theirs:.1f} | {engine / theirs:.2f}"
        print(f"| {megabits} Mbit/s, {latency} ms | {figures} |")


def report(visit, runs):
    size = bytes_to_first_generation(visit)
    with serving(stock_site()) as stock_url:
        cold_start(visit, stock_url)  # so that both servers have compressed their files
        pairs = [(cold_start(visit, stock_url)["engine"], cold_start(visit, visit.url)) for _ in range(runs)]
        report_slow_lines(visit, stock_url, min(runs, SLOW_RUNS))
    print("\n| Start-up | ms | Ours ÷ stock | Reach |\n|---|---|---|---|")
    print(f"| Stock Pyodide and NumPy | {median(stock for stock, _ in pairs):,.0f} | | |")
    for title, key, reach in [("Page and picker usable", "page", 0.2), ("Engine ready", "engine", 0.5)]:
        taken = median(ours[key] for _, ours in pairs)
        ratio = median(ours[key] / stock for stock, ours in pairs)
        print(f"| {title} | {taken:,.0f} | {ratio:.2f} | {reach} |")
    print(f"\nCompressed, before the first generation: {size / 1e6:.2f} MB (reach: 8).")
