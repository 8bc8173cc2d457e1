"""What a visitor gets on other people's patterns: a sample of Golly's, with the engine choosing for itself.

PLAYLIFE_SEED draws another sample. PLAYLIFE_ROWS keeps only the files with that in their path.
PLAYLIFE_LIFELIB names a Python that has python-lifelib.
"""

import base64
import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from benchmarks import corpus, stopwatch
from benchmarks.work import STOPWATCH
from playlife import formats

MOST_SECONDS = 20
LIFE = "B3/S23"
LIFELIB = """
import sys, time, lifelib
pattern = lifelib.load_rules("b3s23").lifetree(memory=512, n_layers=1).load(sys.argv[1])
start = time.perf_counter()
pattern = pattern.advance(int(sys.argv[2]))
seconds = time.perf_counter() - start
print(pattern.population, seconds)
"""


class Result(NamedTuple):
    """Seconds."""

    job: corpus.Job
    worker: float
    fixed: float
    desktop: float
    lifelib: float | None


def arguments_for(job, race):
    return [
        base64.b64encode(job.path.read_bytes()).decode(),
        job.rule_file,
        job.generations,
        MOST_SECONDS,
        race,
    ]


def in_worker(app, job, race):
    return app.python(STOPWATCH + "timed_twice(*arguments)", arguments=arguments_for(job, race))


def in_lifelib(job):
    """It is given macrocell, since it reads few of the formats in Golly's folder."""
    python = os.environ.get("PLAYLIFE_LIFELIB")
    if not python or job.rule != LIFE:
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pattern.mc"
        path.write_text(formats.write(formats.read(job.path.read_bytes()), "mc"), encoding="utf-8")
        command = [python, "-c", LIFELIB, str(path), str(job.generations)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True, cwd=folder).stdout
    population, seconds = printed.split()[-2:]
    assert int(population) == job.population, (job.path, "lifelib", population)
    return float(seconds)


def has_choice(job):
    """Larger than Life and bounded grids have one algorithm."""
    return job.kind != corpus.RANGED and ":" not in job.rule


def measure(app, job):
    busy = job.seconds >= corpus.BUSY_SECONDS
    population, _, worker, fixed = in_worker(app, job, busy and has_choice(job))
    on_desktop, _, desktop, _ = stopwatch.timed_twice(*arguments_for(job, False))
    assert population == on_desktop == job.population, (job.path, population, on_desktop, job.population)
    return Result(job, worker, fixed, desktop, in_lifelib(job) if busy else None)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def times(ratio):
    return f"{ratio:.{2 if ratio < 1 else 1 if ratio < 10 else 0}f}×"


def power(job):
    return f"2^{job.generations.bit_length() - 1}"


def summary(kind, results, peer):
    cells = [kind, str(len(results))]
    for place in ("worker", "desktop"):
        ratios = [peer(result) / getattr(result, place) for result in results]
        cells += [times(geometric_mean(ratios)), times(min(ratios)), str(sum(ratio < 1 for ratio in ratios))]
    row(*cells)


def report_kinds(results):
    row("Kind of work", "Files", "Worker", "Worst", "Losses", "Desktop", "Worst", "Losses")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for kind in corpus.KINDS:
        if chosen := [result for result in results if result.job.kind == kind]:
            summary(kind, chosen, lambda result: result.job.seconds)
    if chosen := [result for result in results if result.lifelib]:
        summary(f"{LIFE}, against lifelib", chosen, lambda result: result.lifelib)
    choosing = {
        result.job.path.name: result.worker / result.fixed for result in results if has_choice(result.job)
    }
    if not choosing:
        return
    worst = max(choosing, key=choosing.get)
    print(
        f"\nChoosing takes {geometric_mean(choosing.values()):.2f} times as long as our better algorithm, "
        f"and at worst {choosing[worst]:.1f} times (`{worst}`).\n"
    )


def report_losses(results):
    row("Slower than Golly", "Rule", "Generations", "Golly, ms", "Worker", "Desktop")
    print("|---|---|--:|--:|--:|--:|")
    for job, worker, _, desktop, _ in sorted(results, key=lambda result: result.job.seconds / result.worker):
        if job.seconds < max(worker, desktop):
            ratios = times(job.seconds / worker), times(job.seconds / desktop)
            row(f"`{job.path.name}`", job.rule, power(job), f"{job.seconds * 1000:,.0f}", *ratios)
    print()


def report_first_runs(visit, results):
    """The first file of each kind, and of Life, whose kernels the site ships. Each gets a new tab."""
    firsts = {}
    for job in (result.job for result in results):
        firsts.setdefault(LIFE if job.rule == LIFE else job.kind, job)
    row("First run of", "File", "Golly, ms", "First, ms", "Second, ms")
    print("|---|---|--:|--:|--:|")
    for kind in filter(firsts.__contains__, (LIFE, *corpus.KINDS)):
        job, app = firsts[kind], visit()
        with contextlib.closing(app.page):
            _, first, second, _ = in_worker(app, job, False)
        row(kind, f"`{job.path.name}`", *(f"{each * 1000:,.0f}" for each in (job.seconds, first, second)))
    print()


def report(visit, _runs):
    app, results, unread = visit(), [], 0
    for path in corpus.sample(os.environ.get("PLAYLIFE_SEED", "1")):
        if os.environ.get("PLAYLIFE_ROWS", "") not in str(path):
            continue
        if job := corpus.job_for(path):
            results.append(measure(app, job))
            milliseconds = (f"{each * 1000:,.0f}" for each in (job.seconds, *results[-1][1:]) if each)
            print(path.name, power(job), *milliseconds, file=sys.stderr)
        else:
            unread += 1
    busy = [result for result in results if result.job.seconds >= corpus.BUSY_SECONDS]
    if busy:
        report_kinds(busy)
        report_losses(busy)
        report_first_runs(visit, busy)
    if quick := [result for result in results if result not in busy]:
        golly, ours = (
            [result.job.seconds * 1000 for result in quick],
            [result.worker * 1000 for result in quick],
        )
        print(
            f"Golly takes {len(quick)} more files to 2^40 in a median of {median(golly):,.0f} ms, and at most "
            f"{max(golly):,.0f}. The worker takes {median(ours):,.0f} ms, and at most {max(ours):,.0f}."
        )
    print(f"We lack the rules of {unread} files in the sample.\n")
