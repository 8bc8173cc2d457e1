"""The page's soup search: soups a second with one worker and with two, as the page counts them."""

import statistics

from playwright.sync_api import expect

from e2e.support import START_TIMEOUT
from playlife.formats.links.labs import write_lab_link

WARM_UP_SECONDS, SECONDS = 10, 6  # The first soups teach each worker its shapes.
# From one rise of the count to another, since it rises a batch at a time.
RATE = """async (seconds) => {
    const figure = document.getElementById("generation");
    const rise = () => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            resolve([performance.now() / 1000, Number(figure.dataset.value)]);
        });
        observer.observe(figure, { attributes: true });
    });
    const [then, before] = await rise();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const [now, after] = await rise();
    return (after - before) / (now - then);
}"""


def measure(visit, workers, runs):
    app = visit.blank()
    page = app.page
    page.add_init_script(f'Object.defineProperty(navigator, "hardwareConcurrency", {{ value: {workers} }})')
    app.open("#" + write_lab_link("soups", {"soups": 10**8}) + "&play")
    expect(page.locator("#soup-state")).to_contain_text(f"cores: {workers}", timeout=START_TIMEOUT)
    page.wait_for_timeout(1000 * WARM_UP_SECONDS)
    rate = statistics.median(page.evaluate(RATE, SECONDS) for _ in range(runs))
    heap = max(worker.evaluate("pyodide._module.HEAP8.length / 2 ** 20") for worker in page.workers[1:])
    page.close()
    return rate, heap


def report(visit, runs):
    (one, _), (two, heap) = measure(visit, 1, runs), measure(visit, 2, runs)
    print(
        f"Soup search in the page: {one:,.0f} soups a second with one worker, "
        f"{two:,.0f} with two ({two / one:.2f}×); a worker's heap is {heap:.0f} MiB"
    )
