"""Everyday calls on small patterns against lifelib, then every other call and command on a tiny and a large input.

Last comes Identify on some of Golly's large machines.

PLAYLIFE_LIFELIB names a Python that has python-lifelib and our dependencies. Without it there are no ratios.
"""

import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

import playlife

SOURCE = str(Path(playlife.__file__).parents[1])
GLIDER = "bo$2bo$3o!"
HALO = "3o$3o$3o!"
COMMANDS = [("run", "-g", "100"), ("link",), ("census",)]
MACHINES = (
    "fermat-primes",
    "Turing-Machine-3-state",
    "7-in-a-row-Cordership-V-gun",
    "Cordership-gun-p784",
    "2c5-spaceship-rake-p240",
    "slide-breeder",
    "DRH-oscillators",
    "Unit-Life-Cell-512x512",
)


def rle_of(cells):
    rows = "$".join("".join("bo"[cell] for cell in row).rstrip("b") for row in cells)
    return re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", rows) + "!"


def soup(rng, side=16):
    return rle_of([[rng.getrandbits(1) for _ in range(side)] for _ in range(side)])


def placed(rng, name):
    """A well-known object, somewhere new."""
    margins = (rng.randrange(50), 0), (rng.randrange(50), 0)
    return rle_of(np.pad(playlife.read(name).to_array(), margins))


def scene(rng):
    """Gliders and blocks, in some of 25 places."""
    cells = np.zeros((30, 30), int)
    for x, y in itertools.product(range(0, 30, 6), repeat=2):
        part = rng.choice([[[0, 1, 0], [0, 0, 1], [1, 1, 1]], [[1, 1, 0], [1, 1, 0], [0, 0, 0]], 0])
        cells[y : y + 3, x : x + 3] = part
    return rle_of(cells)


def contests(tree):
    """Each row: its name, the calls in a run, its inputs, our call, lifelib's, and whether their results agree."""
    glider = playlife.read(GLIDER)
    their_glider = tree and tree.pattern(GLIDER)
    their_border = tree and their_glider.convolve(tree.pattern(HALO).shift(-1, -1))

    def one(rng):
        return [soup(rng)]

    def same_cells(ours, theirs):
        return sorted(ours.cells()[:, :2].tolist()) == sorted(theirs.coords().tolist())

    yield "`read` a 16×16 RLE", 200, one, playlife.read, tree and tree.pattern, same_cells
    yield "`after(1)`", 200, one, lambda p: p.after(1), lambda p: p[1], same_cells
    yield "`a \\| b`", 200, lambda r: [soup(r), soup(r)], lambda a, b: a | b, lambda a, b: a | b, same_cells
    yield "`hash`", 200, one, hash, lambda p: p.digest(), None
    yield (
        "`find` gliders in 30×30",
        100,
        lambda rng: [scene(rng)],
        lambda p: p.find(glider),
        lambda p: p.match(their_glider, their_border).coords(),
        lambda ours, theirs: sorted(ours) == sorted(map(tuple, theirs.tolist())),
    )
    yield (
        "`identify` a pulsar",
        20,
        lambda rng: [placed(rng, "pulsar")],
        playlife.identify,
        lambda p: p.oscar(eventual_oscillator=False, verbose=False, return_apgcode=True),
        lambda ours, theirs: (ours.apgcode, ours.period) == (theirs["apgcode"], theirs["period"]),
    )
    yield "`shift`", 200, one, lambda p: p.shift(5, -3), lambda p: p.shift(5, -3), same_cells
    yield "`turn`", 200, one, lambda p: p.turn(), lambda p: p("rcw"), same_cells
    yield "`dumps`", 200, one, lambda p: p.dumps(), lambda p: p.rle_string(), None
    yield "`after(100)`", 50, one, lambda p: p.after(100), lambda p: p[100], same_cells
    yield "`after(4096)`", 20, one, lambda p: p.after(4096), lambda p: p[4096], same_cells


def timed(call, inputs):
    """The results, and the processor's seconds for each."""
    start = time.process_time()
    results = [call(*arguments) for arguments in inputs]
    return results, (time.process_time() - start) / len(inputs)


def against_lifelib(runs):
    try:
        import lifelib

        tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    except ImportError:
        tree = None
    rng, ratios = random.Random(), []
    print("| Call | First call, µs | Ours, µs | lifelib, µs | lifelib ÷ ours |\n|---|--:|--:|--:|--:|")
    for name, count, make, ours, theirs, agree in contests(tree):
        our_times, their_times = [], []
        for size in (1, *[count] * runs):
            texts = [make(rng) for _ in range(size)]
            readers = (str, str) if ours is playlife.read else (playlife.read, tree and tree.pattern)
            results, seconds = timed(ours, [[*map(readers[0], each)] for each in texts])
            our_times.append(seconds * 1e6)
            if tree:
                expected, seconds = timed(theirs, [[*map(readers[1], each)] for each in texts])
                their_times.append(seconds * 1e6)
                assert not agree or all(map(agree, results, expected)), (name, texts)
        mine, peer = median(our_times[1:]), "| |"
        if tree:
            ratios.append(median(their_times[1:]) / mine)
            peer = f"{median(their_times[1:]):,.1f} | {ratios[-1]:.2f}× |"
        print(f"| {name} | {our_times[0]:,.0f} | {mine:,.1f} | {peer}", flush=True)
    if ratios:
        print(f"\nGeometric mean: {geometric_mean(ratios):.2f}×")


def other_calls(folder):
    block = playlife.read("block")
    return {
        "`read` an array": (np.asarray, playlife.read),
        "`read` RLE with a comment": (lambda p: "#C A soup.\n" + p.dumps(), playlife.read),
        "`read` macrocell": (lambda p: p.dumps("mc"), playlife.read),
        "`read` plaintext": (lambda p: p.dumps("cells"), playlife.read),
        "`load`": (None, playlife.load),
        "`advance(1)`": (playlife.load, lambda u: u.advance(1)),
        "`advance(1)`, `snapshot`": (playlife.load, lambda u: (u.advance(1), u.snapshot())),
        "`set_array`": (playlife.load, lambda u: u.set_array([[1, 1]])),
        "`after(1)`": (None, lambda p: p.after(1)),
        "`population`, `bounds`": (None, lambda p: (p.population, p.bounds)),
        "`cells`": (None, lambda p: p.cells()),
        "`to_array`": (None, lambda p: p.to_array()),
        "`at`": (None, lambda p: p.at(3, 4)),
        "`turn`, `flip`": (None, lambda p: p.turn().flip("x")),
        "`\\|`, `&`, `^`, `-`": (None, lambda p: ((p | block) & p ^ block) - block),
        "`==`": (lambda p: (p, p.turn(2).turn(2)), lambda pair: pair[0] == pair[1]),
        "`hash`": (None, hash),
        "`find`": (None, lambda p: p.find(block)),
        "`dumps`": (None, lambda p: p.dumps()),
        '`dumps("mc")`': (None, lambda p: p.dumps("mc")),
        "`save` a PNG": (None, lambda p: p.save(folder / "soup.png")),
        "`identify`, 100 generations": (None, lambda p: playlife.identify(p, 100)),
        "`census`": (None, playlife.census),
    }


def alone(runs, folder):
    rng = np.random.default_rng()

    def milliseconds(prepare, call, side):
        soups = (playlife.read(rng.integers(0, 2, (side, side))) for _ in range(runs + 1))
        return median([timed(call, [[prepare(p) if prepare else p]])[1] for p in soups][1:]) * 1e3

    print("\n| Call | 8×8 soup, ms | 512×512 soup, ms |\n|---|--:|--:|")
    for name, (prepare, call) in other_calls(folder).items():
        tiny, large = (milliseconds(prepare, call, side) for side in (8, 512))
        print(f"| {name} | {tiny:.3f} | {large:.3f} |", flush=True)
    objects = [playlife.read(name) for name in ("glider", "pulsar")]
    print("\n| Call | Tiny, ms | Larger, ms |\n|---|--:|--:|")
    for name, call, tiny, large in (
        ("`read` a name: glider, Gosper glider gun", playlife.read, "glider", "Gosper glider gun"),
        ("`Rule`: B36/S23, B2-a/S12", playlife.Rule, "B36/S23", "B2-a/S12"),
        ("`identify`, with figures: glider, pulsar", lambda p: playlife.identify(p).heat, *objects),
        ("`metafy`: glider, pulsar", playlife.metafy, "glider", "pulsar"),
        ("`parent`: glider, LWSS", playlife.parent, "glider", "LWSS"),
        ("`search` for period 2: 3×3, 8×8", lambda side: playlife.search((side, side), 2), 3, 8),
        ("`soups`: 10, 1,000", playlife.soups, 10, 1000),
    ):
        call(tiny)
        print(
            f"| {name} |", *(f"{timed(call, [[each]])[1] * 1e3:.2f} |" for each in (tiny, large)), flush=True
        )


def machines(patterns):
    print("\n| `identify` | Cells | Kind | s |\n|---|--:|---|--:|")
    playlife.identify("Gosper glider gun")  # This loads the kernels.
    for name in MACHINES:
        pattern = playlife.read(next(patterns.rglob(f"{name}.rle")))
        (found,), seconds = timed(playlife.identify, [[pattern]])
        print(f"| {name} | {pattern.population:,} | {found.kind} | {seconds:.2f} |", flush=True)


def commands(folder):
    def seconds(*arguments):
        before = os.times()
        command = [sys.executable, "-m", "playlife", *arguments]
        subprocess.run(command, check=True, capture_output=True, cwd=folder, env=environment())
        return sum(os.times()[2:4]) - sum(before[2:4])

    for side in (8, 512):
        playlife.read(np.random.default_rng().integers(0, 2, (side, side))).save(folder / f"{side}.rle")
    print("\n| Command | 8×8 soup, s | 512×512 soup, s |\n|---|--:|--:|")
    for command, *options in COMMANDS:
        times = (f"{seconds(command, f'{side}.rle', *options):.2f} |" for side in (8, 512))
        print(f"| `{' '.join([command, *options])}` |", *times, flush=True)
    print("\n| Command | s |\n|---|--:|")
    for command in ("parent glider", "search 3x3 --period 2", "identify R-pentomino", "soups -n 100"):
        print(f"| `{command}` | {seconds(*command.split()):.2f} |", flush=True)


def environment():
    return {**os.environ, "PYTHONPATH": SOURCE}


def report(visit, runs):
    python = os.environ.get("PLAYLIFE_LIFELIB", sys.executable)
    subprocess.run([python, __file__, str(runs)], check=True, env=environment())
    import golly  # Not at the top, since the Python that runs this file lacks the tests' helpers.

    machines(golly.HOME / "Patterns")


if __name__ == "__main__":
    against_lifelib(int(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        alone(int(sys.argv[1]), Path(scratch))
        commands(Path(scratch))
