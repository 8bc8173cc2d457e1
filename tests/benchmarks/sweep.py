"""What a user gets on other people's patterns: all of Golly's, with the engine choosing for itself.

`python tests/benchmarks/run.py sweep` times the desktop and the page.
`PYTHONPATH=tests:py python -m benchmarks.sweep` leaves out the page.

PLAYLIFE_ROWS keeps only the files with that in their path.
PLAYLIFE_EVERY=10 keeps only one file in ten.
PLAYLIFE_JOBS names a JSON file that keeps Golly's results, so that a later sweep need not run Golly.
PLAYLIFE_LIFELIB names a Python that has python-lifelib, which adds its row.
PLAYLIFE_RACE=1 also times each fixed algorithm, to show what choosing costs.
"""

import base64
import contextlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple
from unittest import mock

from benchmarks import corpus, stopwatch
from benchmarks.work import STOPWATCH
from playlife import formats

MOST_SECONDS = 20
LIFE = "B3/S23"
LIFELIB = """
import sys, time, lifelib
pattern = lifelib.load_rules("b3s23").lifetree(memory=512, n_layers=1).load(sys.argv[1])
start = time.process_time()
pattern = pattern.advance(int(sys.argv[2]))
seconds = time.process_time() - start
print(pattern.population, seconds)
"""


class Result(NamedTuple):
    """Seconds. `fixed` is the best of the warm run and, in a race, of the fixed algorithms."""

    job: corpus.Job
    first: float
    warm: float
    fixed: float


def arguments_for(job):
    content = base64.b64encode(Path(job.path).read_bytes()).decode()
    # Larger than Life and bounded grids have one algorithm.
    race = bool(os.environ.get("PLAYLIFE_RACE")) and job.kind != corpus.RANGED and ":" not in job.rule
    return [content, job.rule_file, job.generations, MOST_SECONDS, race]


def in_new_process(function, *arguments):
    """This process never runs a kernel, so each child starts with none loaded."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(function, arguments)


def on_desktop(job):
    return in_new_process(stopwatch.timed_twice, *arguments_for(job))


def in_new_tab(visit, job):
    app = visit()
    with contextlib.closing(app.page):
        return app.python(STOPWATCH + "timed_twice(*arguments)", arguments=arguments_for(job))


def in_lifelib(python, job):
    """It is given macrocell, since it reads few of the formats in Golly's folder."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pattern.mc"
        path.write_text(formats.write(formats.read(Path(job.path).read_bytes()), "mc"), encoding="utf-8")
        command = [python, "-c", LIFELIB, str(path), str(job.generations)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True, cwd=folder).stdout
    population, seconds = printed.split()[-2:]
    assert int(population) == job.population, (job.path, "lifelib", population)
    return job._replace(kind=f"{LIFE}, against lifelib", seconds=float(seconds))


def measure(timer, job):
    population, *seconds = timer(job)
    assert population == job.population, (job.path, population, job.population)
    print(name(job), power(job), *(f"{each * 1000:.1f}" for each in (job.seconds, *seconds)), file=sys.stderr)
    return Result(job, *seconds)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def times(ratio):
    return f"{ratio:.{2 if ratio < 1 else 1 if ratio < 10 else 0}f}×"


def name(job):
    return f"`{Path(job.path).name}`"


def power(job):
    return f"2^{job.generations.bit_length() - 1}"


def report_kinds(results):
    row("Kind of work", "Files", "Warm", "Worst", "Losses", "First run", "Worst", "Losses")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind in dict.fromkeys([*corpus.KINDS, *(result.job.kind for result in results)]):
        if chosen := [result for result in results if result.job.kind == kind]:
            cells = [kind, str(len(chosen))]
            for run in ("warm", "first"):
                ratios = [result.job.seconds / getattr(result, run) for result in chosen]
                cells += [times(geometric_mean(ratios)), times(min(ratios)), str(sum(r < 1 for r in ratios))]
            row(*cells)
    print()


def report_choosing(results):
    choosing = {name(result.job): result.warm / result.fixed for result in results}
    worst = max(choosing, key=choosing.get)
    print(
        f"Choosing takes {geometric_mean(choosing.values()):.2f} times as long as our better algorithm, "
        f"and at worst {choosing[worst]:.1f} times ({worst}).\n"
    )


def report_losses(results):
    row("Slower than Golly when warm", "Rule", "Generations", "Golly, ms", "Warm")
    print("|---|---|--:|--:|--:|")
    for job, _, warm, _ in sorted(results, key=lambda result: result.job.seconds / result.warm):
        if job.seconds < warm:
            row(name(job), job.rule, power(job), f"{job.seconds * 1000:,.0f}", times(job.seconds / warm))
    print()


def report_quick(results):
    def spread(seconds):
        return f"a median of {median(seconds) * 1000:,.0f} ms, and at most {max(seconds) * 1000:,.0f}"

    print(
        f"Golly takes {len(results)} more files to 2^40 in {spread([each.job.seconds for each in results])}. "
        f"We take {spread([each.warm for each in results])}. "
        f"A first run takes {spread([each.first for each in results])}.\n"
    )


def report_place(timer, jobs, lifelib_jobs):
    results = [measure(timer, job) for job in jobs]
    if busy := [result for result in results if result.job.seconds >= corpus.BUSY_SECONDS]:
        again = [
            each._replace(job=lifelib_jobs[each.job.path]) for each in busy if each.job.path in lifelib_jobs
        ]
        report_kinds(busy + again)
        report_losses(busy)
        if os.environ.get("PLAYLIFE_RACE"):
            report_choosing(busy)
    if quick := [result for result in results if result not in busy]:
        report_quick(quick)


def report(visit=None, _runs=1):
    kept_in, python = os.environ.get("PLAYLIFE_JOBS"), os.environ.get("PLAYLIFE_LIFELIB")
    wanted, every = os.environ.get("PLAYLIFE_ROWS", ""), int(os.environ.get("PLAYLIFE_EVERY", "1"))
    found = in_new_process(corpus.jobs, kept_in and Path(kept_in), wanted, every)
    jobs = list(filter(None, found))
    lifelib_jobs = {
        job.path: in_new_process(in_lifelib, python, job)
        for job in jobs
        if python and job.rule == LIFE and job.seconds >= corpus.BUSY_SECONDS
    }
    print("On the desktop:\n")
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PLAYLIFE_CACHE=empty):
        report_place(on_desktop, jobs, lifelib_jobs)
    if visit:
        print("In the page:\n")
        report_place(lambda job: in_new_tab(visit, job), jobs, lifelib_jobs)
    print(f"We lack the rules of {len(found) - len(jobs)} files.\n")


if __name__ == "__main__":
    report()
