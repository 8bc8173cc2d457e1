"""Loading, from bytes to a universe that is ready to run: against bgolly, and at two sizes of each format."""

import base64
import gzip
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

import golly
from playlife import formats
from playlife.quadtree import Quadtree
from playlife.snapshot import Snapshot

KEEP = """
import base64, sys
sys.benchmark_input = base64.b64decode(content)
"""
LOAD = """
import gc, sys, time
from playlife import formats
from playlife.engine import Simulation
def timed():
    gc.collect()
    start = time.perf_counter()
    universe = Simulation(formats.read(sys.benchmark_input))
    seconds = time.perf_counter() - start
    return universe.population, seconds
timed()
"""


def scattered(side, density):
    """A square in which each cell is alive with that chance, or nearly so."""
    chance = np.random.default_rng(1)
    if density > 0.1:
        return Snapshot(Quadtree.from_array(chance.random((side, side), np.float32) < density))
    return Snapshot(Quadtree.from_cells(chance.integers(0, side, (round(side * side * density), 2))))


def rows_of(pattern, dead, alive, separator=""):
    states = pattern.cells.to_array(pattern.cells.bounds)
    return [separator.join(row) for row in np.array([dead, alive])[states].tolist()]


def written(format):
    return lambda pattern: formats.write(pattern, format).encode()


WRITERS = {
    "RLE": written("rle"),
    "gzip of RLE": lambda pattern: gzip.compress(written("rle")(pattern), 1),
    "Macrocell": written("mc"),
    "Plaintext": written("cells"),
    "Life 1.06": written("life106"),
    "Life 1.05": lambda pattern: "\n".join(["#Life 1.05", "#P 0 0", *rows_of(pattern, ".", "*")]).encode(),
    "MCell": lambda pattern: "$\n#L ".join(
        ["#MCell 4.20\n#RULE 23/3\n#L ", *rows_of(pattern, ".", "A")]
    ).encode(),
    "Matrix": lambda pattern: "\n".join(rows_of(pattern, "0", "1", ",")).encode(),
}


def in_golly(path):
    """The population, and the seconds that bgolly's own clock shows when it has loaded the file."""
    command = [golly.BGOLLY, "-b", "-a", "QuickLife", "-m", "0", str(path)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    loaded, counted = (line.split() for line in output.splitlines() if line[:1].isdigit())
    return int(counted[-1].replace(",", "")), float(loaded[0])


def hand_over(app, content):
    app.python(KEEP + "None", content=base64.b64encode(content).decode())


def against_golly(visit, runs):
    print("| RLE | MB | bgolly, ms | Worker, ms | Ours ÷ bgolly | The first time | Reach |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, side, density in [("Half alive", 3630, 0.5), ("1% alive", 15_300, 0.01)]:
        app, content = visit(), written("rle")(scattered(side, density))
        hand_over(app, content)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "pattern.rle").write_bytes(content)
            rounds = [(*in_golly(path), *app.python(LOAD)) for _ in range(runs)]
        app.page.close()
        assert all(theirs == ours for theirs, _, ours, _ in rounds), (name, rounds)
        ratios = [ours / theirs for _, theirs, _, ours in rounds]
        times = (f"{median(each[column] for each in rounds) * 1000:,.0f}" for column in (1, 3))
        figures = f"{len(content) / 1e6:.1f}", *times, f"{median(ratios):.1f}", f"{ratios[0]:.1f}"
        print("|", " | ".join([name, *figures]), "| 2 |", flush=True)


def growth(visit, runs):
    print("\n| Format | MB | ms | Ten times the cells: MB | ms | Cost |\n|---|--:|--:|--:|--:|--:|")
    app, patterns = visit(), [scattered(side, 0.5) for side in (640, 2024)]
    for name, write in WRITERS.items():
        figures, times = [], []
        for pattern in patterns:
            hand_over(app, content := write(pattern))
            rounds = [app.python(LOAD) for _ in range(runs)]
            assert {population for population, _ in rounds} == {pattern.cells.population}, name
            times.append(median(seconds for _, seconds in rounds))
            figures += [f"{len(content) / 1e6:.2f}", f"{times[-1] * 1000:,.0f}"]
        print("|", " | ".join([name, *figures]), f"| {times[1] / times[0]:.1f}× |", flush=True)


def report(visit, runs):
    against_golly(visit, runs)
    growth(visit, runs)
