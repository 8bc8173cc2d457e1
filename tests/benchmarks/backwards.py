"""Run backwards in the page, beside the desktop, and how soon Cancel answers."""

import statistics
import time

import numpy as np

import playlife
from playlife.formats.links.patterns import write_link
from playlife.public.sources import snapshot_of

# 38 × 12
TEXT = (
    "2o4b2o9b2o2b2o10b2o3b$2o4b2o9b2o2b2o10b2o$2o4b2o9b2o2b2o10b2o$2o4b2o3b4o2b2o2b2o3b4o3b2ob2o$"
    "2o4b2o2b2o2b2ob2o2b2o2b2o2b2o2b2ob2o$8o2b2o2b2ob2o2b2o2b2o2b2o2b2ob2o$8o2b6ob2o2b2o2b2o2b2o2b2ob2o$"
    "2o4b2o2b2o5b2o2b2o2b2o2b2o2b2ob2o$2o4b2o2b2o5b2o2b2o2b2o2b2o2b2o$2o4b2o2b2o3bob2o2b2o2b2o2b2o$"
    "2o4b2o2b6ob2o2b2o2b6o2b2ob2o$2o4b2o3b4o2b2o2b2o3b4o3b2ob2o!"
)
_UNTIL_ANSWERED = """async (button) => {
  const began = performance.now();
  document.getElementById(button).click();
  while (!document.getElementById("solving-progress").hidden) await new Promise((go) => setTimeout(go, 5));
  return (performance.now() - began) / 1000;
}"""


def _opened(visit, pattern):
    page = visit("#" + write_link(snapshot_of(pattern))).page
    page.click("#tab-inspect")
    page.click("#run-backwards summary")
    page.wait_for_selector("#past-begin:enabled")
    return page


def _first_parent(visit):
    """It includes fetching the solver."""
    page = _opened(visit, playlife.read(TEXT))
    seconds = page.evaluate(_UNTIL_ANSWERED, "past-begin")
    assert "Found" in page.text_content("#solving-said")
    page.close()
    return seconds


def _slowest_cancel(visit, pattern, generations):
    page, waits = _opened(visit, pattern), []
    page.fill("#past-generations", str(generations))
    for seconds in (1, 2, 4, 8):
        page.click("#past-begin")
        page.wait_for_timeout(seconds * 1000)
        waits.append(page.evaluate(_UNTIL_ANSWERED, "solving-cancel"))
        assert "cancelled" in page.text_content("#solving-said")
    page.close()
    return max(waits)


def report(visit, runs):
    text, desktop = playlife.read(TEXT), []
    for _ in range(runs):
        began = time.perf_counter()
        playlife.parent(text)
        desktop.append(time.perf_counter() - began)
    in_page = statistics.median(_first_parent(visit) for _ in range(runs))
    print(f"A parent of {text.bounds.width} × {text.bounds.height} text")
    print(f"  page {in_page:.2f} s, desktop {statistics.median(desktop):.2f} s")
    largest = playlife.read(np.random.default_rng(1).random((92, 92)) < 0.3)
    print(f"Slowest Cancel, the text 4 generations back: {_slowest_cancel(visit, text, 4):.2f} s")
    print(f"Slowest Cancel, at the size limit: {_slowest_cancel(visit, largest, 1):.2f} s")
