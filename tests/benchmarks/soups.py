"""Soups a second: in the worker, on the desktop, in a plain loop, and in each apgsearch of PLAYLIFE_APGSEARCH.

That lists paths as PATH does. Each must be a build that does not use the network, configured for b3s23 and C1.
PLAYLIFE_SOUPS sets the number of soups. With other than 100,000, the census and the memory are not reported.

Without the worker's row it needs no browser: PYTHONPATH=py:tests python -m benchmarks.soups
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

import playlife
from paths import PROJECT
from playlife.analysis.names import named
from playlife.analysis.soups.searcher import Searcher
from playlife.rules import LIFE

HAUL = json.loads((PROJECT / "tests/data/soups.json").read_bytes())[-1]
COUNT, ROOT = int(os.environ.get("PLAYLIFE_SOUPS", HAUL["soups"])), HAUL["root"]
LOOPED, LOOP_GENERATIONS = min(COUNT // 100 + 1, 300), 20_000
DISPUTED = (3803, 40358, 40582, 98337)  # Found by comparing the two searches soup by soup.
IN_WORKER = """
import time, playlife
start = time.perf_counter()
found = playlife.soups(count, root)
time.perf_counter() - start, found.counts
"""
MEMORY = """
import psutil
from playlife.public.soups import new_search, run_search
for found in run_search(new_search("memory", "B3/S23", "C1"), 1_000_000, None):
    if found.soups in (102_400, 1_000_000):
        print(f"After {found.soups:,} soups: {psutil.Process().memory_info().rss >> 20} MiB")
"""
ENVIRONMENT = os.environ | {"PYTHONPATH": str(PROJECT / "py")}


def timed(*command, **options):
    """From the start of a process to its end, as a user waits for it."""
    start = time.perf_counter()
    output = subprocess.run(
        command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options
    ).stdout
    return time.perf_counter() - start, output


def on_desktop(jobs):
    arguments = ["soups", "-n", str(COUNT), "--root", ROOT, "--jobs", str(jobs), "--json"]
    seconds, output = timed(sys.executable, "-m", "playlife", *arguments, env=ENVIRONMENT)
    return seconds, json.loads(output)["counts"]


def in_apgsearch(path):
    """Its name and version, and its seconds. `-t 1` is its test mode, and `-v 0` stops it fetching others' hauls."""
    with tempfile.TemporaryDirectory() as folder:  # It writes its results there.
        seconds, output = timed(path, "-n", str(COUNT), "-s", ROOT, "-t", "1", "-v", "0", cwd=folder)
    assert f"{COUNT} soups completed".encode() in output
    return re.search(r"apgluxe v[0-9.]+", output.decode())[0], seconds


def in_a_loop():
    search, start = playlife.soups(0, ROOT), time.perf_counter()
    for number in range(LOOPED):
        universe = playlife.load(search.soup(number))
        universe.advance(LOOP_GENERATIONS)
        playlife.census(universe)
    return (time.perf_counter() - start) * COUNT / LOOPED


def report(visit, runs):
    seconds = {}
    for _ in range(runs):
        ours = {}
        if visit:
            app = visit()
            ours["The worker"] = app.python(IN_WORKER, count=COUNT, root=ROOT)
            app.page.close()
        ours |= {"The desktop, one process": on_desktop(1), "The desktop, two processes": on_desktop(2)}
        (counts,) = {json.dumps(each) for _, each in ours.values()}
        paths = filter(None, os.environ.get("PLAYLIFE_APGSEARCH", "").split(os.pathsep))
        peers = {"A loop over `census`": in_a_loop()} | dict(map(in_apgsearch, paths))
        times = {name: each for name, (each, _) in ours.items()} | peers
        for name, each in times.items():
            seconds.setdefault(name, []).append(each)
    medians = {name: median(each) for name, each in seconds.items()}
    print(f"| {COUNT:,} soups | A second | {' | '.join(f'To {peer}' for peer in peers)} |")
    for name, each in medians.items():
        print(
            f"| {name} | {COUNT / each:,.0f} | {' | '.join(f'{medians[peer] / each:.2f}×' for peer in peers)} |"
        )
    if HAUL["soups"] == COUNT:
        explain(json.loads(counts))
        subprocess.run([sys.executable, "-c", MEMORY], env=ENVIRONMENT, check=True)


def explain(counts):
    """apgsearch also counts the ash of a soup that grows, and differs from a plain run on a few others."""
    theirs = HAUL["counts"]
    print("Soups that grow:", {code: HAUL["first_soup"][code] for code in theirs if code.startswith("yl")})
    codes = [code for code in counts | theirs if not code.startswith("yl")]
    missing = {code: theirs.get(code, 0) - counts.get(code, 0) for code in codes}
    print(
        "Objects that apgsearch counts besides ours:", {code: each for code, each in missing.items() if each}
    )
    search = playlife.soups(0, ROOT)
    for number in DISPUTED:
        ours = named(Searcher(LIFE).search(ROOT, "C1", range(number, number + 1)).counts)
        plain = playlife.census(search.soup(number).after(2 * LOOP_GENERATIONS))
        print(f"Soup {number}: ours {'equals' if ours == plain else 'DIFFERS FROM'} a plain run's census")


if __name__ == "__main__":
    report(None, 1)
