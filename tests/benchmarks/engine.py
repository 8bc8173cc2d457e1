"""Stepping: the page's worker against native bgolly, row by row and in turn."""

import os
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import golly
from benchmarks.corpus import SAME_MEMORY
from benchmarks.work import in_browser, on_desktop, soup


class Row(NamedTuple):
    name: str
    content: bytes
    generations: int
    ours: str
    theirs: str
    race: bool
    """Whether the other algorithm is near enough to be worth waiting for."""


def installed(name, *rest):
    return Row(name, next((golly.HOME / "Patterns").rglob(name)).read_bytes(), *rest)


def rows():
    return [
        Row("1024² random torus", soup(1024, "B3/S23:T1024,1024"), 1000, "tiles", "QuickLife", False),
        Row("1000² random torus", soup(1000, "B3/S23:T1000,1000"), 1000, "tiles", "QuickLife", False),
        Row("1024² soup, open plane", soup(1024), 1000, "tiles", "QuickLife", True),
        installed("lidka-predecessor.rle", 30_000, "tiles", "QuickLife", True),
        installed("breeder.lif", 10_000, "tiles", "QuickLife", True),
        Row("256² soup", soup(256), 2**14, "hashlife", "HashLife", True),
        installed("Turing-Machine-3-state.rle", 2**20, "hashlife", "HashLife", False),
        installed("metapixel-galaxy.mc.gz", 2**20, "hashlife", "HashLife", False),
        installed("gotts-dots.mc", 2**32, "hashlife", "HashLife", False),
        Row("512² soup of B2-a/S12", soup(512, "B2-a/S12"), 1000, "tiles", "QuickLife", True),
        Row("512² soup of B3/S2-i34q", soup(512, "B3/S2-i34q"), 1000, "tiles", "QuickLife", True),
        Row("256² soup of Brian's Brain", soup(256, "/2/3"), 500, "tiles", "Generations", False),
        installed("primes.mc", 2**17, "hashlife", "RuleLoader", False),
        Row(
            "512² soup of Bugs",
            soup(512, "R5,C0,M1,S34..58,B34..45,NM"),
            500,
            None,
            "Larger than Life",
            False,
        ),
    ]


def one_round(app, row, path):
    """Seconds for each contestant, who must all agree on the population."""
    results = {
        "golly": golly.run(path, row.generations, row.theirs, *SAME_MEMORY),
        "ours": in_browser(app, row.content, row.generations, row.ours),
        "automatic": in_browser(app, row.content, row.generations, None),
        "desktop": on_desktop(row.content, row.generations, row.ours),
    }
    if row.race:
        other = "tiles" if row.ours == "hashlife" else "hashlife"
        results["other"] = in_browser(app, row.content, row.generations, other)
        their_other = "QuickLife" if row.theirs == "HashLife" else "HashLife"
        results["golly's other"] = golly.run(path, row.generations, their_other, *SAME_MEMORY)
    assert len({population for population, _ in results.values()}) == 1, (row.name, results)
    seconds = {name: seconds for name, (_, seconds) in results.items()}
    seconds["our best"] = min(seconds["ours"], seconds.get("other", float("inf")))
    seconds["golly's best"] = min(seconds["golly"], seconds.get("golly's other", float("inf")))
    return seconds


def ratio(rounds, slow, fast):
    return median(seconds[slow] / seconds[fast] for seconds in rounds)


def report(visit, runs):
    app, hashlife_ratios = visit(), []
    comparisons = (
        ("golly", "ours"),
        ("golly", "desktop"),
        ("golly's best", "automatic"),
        ("automatic", "our best"),
    )
    print("| Work | Generations | Peer | Golly, ms | Worker, ms | Worker | Desktop | Automatic | Choosing |")
    print("|---|--:|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for row in rows():
            if os.environ.get("PLAYLIFE_ROWS", "") not in row.name:
                continue
            path = Path(folder) / ("pattern.gz" if row.name.endswith(".gz") else "pattern")
            path.write_bytes(row.content)
            rounds = [one_round(app, row, path) for _ in range(runs)]
            times = (
                f"{median(seconds[name] for seconds in rounds) * 1000:,.0f}" for name in ("golly", "ours")
            )
            ratios = (f"{ratio(rounds, *pair):.1f}×" for pair in comparisons)
            print(
                "|",
                " | ".join([row.name, f"{row.generations:,}", row.theirs, *times, *ratios]),
                "|",
                flush=True,
            )
            if row.theirs == "HashLife":
                hashlife_ratios.append(ratio(rounds, "golly", "ours"))
    if hashlife_ratios:
        print(f"\nGeometric mean against HashLife: {geometric_mean(hashlife_ratios):.1f}×\n")
