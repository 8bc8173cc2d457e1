"""How the worker's stepping time grows with ten times the area, and with ten times the generations."""

from pathlib import Path
from statistics import median

from benchmarks.work import in_browser, soup

KINDS = (
    ("Life on a torus, tiles", "B3/S23:T{side},{side}", "tiles", 500, 500),
    ("B34/S34 on a torus, which never settles, tiles", "B34/S34:T{side},{side}", "tiles", 500, 500),
    ("Life on the open plane, tiles", "B3/S23", "tiles", 500, 500),
    ("Life on the open plane, HashLife", "B3/S23", "hashlife", 200, 256),
)
# For a tile's 8 vectors: 10 row summaries of 6 shifts and merges and 5 gates, 6 shuffles, and then for each vector
# the 18 gates left of B34/S34 and 2 that note changes. Loads, stores and waking neighbours are taken as free.
INSTRUCTIONS_A_CELL = (10 * 11 + 6 + 8 * 20) / 1024
INSTALL_PEAK = """
import pathlib, sys
sys.path.append("/tmp")
pathlib.Path("/tmp/peak_kernels.py").write_text(text)
"""


def report(visit, runs):
    app = visit()
    print("| Soup | Start | Ten times the area | Ten times the generations |\n|---|---|--:|--:|")
    for name, rule, algorithm, side, generations in KINDS:
        small, large = (soup(size, rule.format(side=size)) for size in (side, round(side * 10**0.5)))
        jobs = (small, generations), (large, generations), (small, 10 * generations)
        rounds = [[in_browser(app, *job, algorithm)[1] for job in jobs] for _ in range(runs)]
        area, time = (median(seconds[job] / seconds[0] for seconds in rounds) for job in (1, 2))
        print(f"| {name} | {side}², {generations} generations | {area:.1f}× | {time:.1f}× |", flush=True)
    print()
    report_ceiling(app, runs)


def report_ceiling(app, runs):
    """A torus that never settles, against the rate at which this processor does bare vector instructions."""
    app.python(INSTALL_PEAK, text=Path(__file__).with_name("peak_kernels.py").read_text(encoding="utf-8"))
    busy, rounds = soup(1024, "B34/S34:T1024,1024"), []
    for _ in range(runs):
        ceiling = (
            app.python("import peak_kernels; peak_kernels.instructions_a_second()") / INSTRUCTIONS_A_CELL
        )
        rounds.append((1024**2 * 1000 / in_browser(app, busy, 1000, "tiles")[1], ceiling))
    reached, ceiling = (median(column) / 1e9 for column in zip(*rounds, strict=True))
    print(
        f"Every tile busy: {reached:.0f} of at most {ceiling:.0f} billion cells a second ({reached / ceiling:.0%})\n"
    )
