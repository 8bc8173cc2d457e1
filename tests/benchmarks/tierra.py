"""Tierra's instructions a second in the worker: the kernels, and the plain twin on the same history."""

from pathlib import Path
from statistics import median

TWIN = (Path(__file__).parents[1] / "tierra_twin.py").read_text(encoding="utf-8")
COMPARED, EVOLVING = 500_000, 30_000_000
MEASURE = """
from time import perf_counter

def rate(machine, instructions):
    start = perf_counter()
    machine.advance(instructions)
    return instructions / (perf_counter() - start)

def measure():
    from playlife.labs.tierra import ANCESTOR, Soup

    Soup(seed).advance(compared)  # Compiling is not timed.
    soup, twin = Soup(seed), Twin(seed)
    twin.bear(30_000, ANCESTOR)
    compiled, interpreted = rate(soup, compared), rate(twin, compared)
    assert soup.cells == twin.cells
    return compiled, interpreted, compiled / interpreted, rate(soup, evolving)

measure()
"""


def report(visit, runs):
    app = visit()
    rounds = [
        app.python(TWIN + MEASURE, seed=run + 1, compared=COMPARED, evolving=EVOLVING) for run in range(runs)
    ]
    compiled, interpreted, ratio, evolving = (median(column) for column in zip(*rounds, strict=True))
    print(
        "| Tierra, millions of instructions a second | Compiled | Interpreted twin | Ratio |\n|---|--:|--:|--:|"
    )
    print(f"| The first {COMPARED:,} | {compiled / 1e6:.1f} | {interpreted / 1e6:.2f} | {ratio:.0f}× |")
    print(f"| The next {EVOLVING:,} | {evolving / 1e6:.1f} | | |\n", flush=True)
