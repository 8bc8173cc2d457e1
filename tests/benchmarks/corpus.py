"""Golly's Patterns folder, each file with as many generations as keep Golly busy."""

import contextlib
import json
import resource
import subprocess
import time
from functools import cache
from typing import NamedTuple

import golly
from playlife import PatternError, formats
from playlife.rules.multistate import VON_NEUMANN, Diagram, Generations

SAME_MEMORY = "-M", "512"
BUSY_SECONDS = 0.1
MOST_GENERATIONS = 2**40
SUFFIXES = ".rle", ".mc", ".mcl", ".lif", ".gz"

TWO_STATE, TABLES, LAYERED, RANGED = KINDS = (
    "Two-state rules",
    "Rule tables",
    "Generations, WireWorld, LifeHistory",
    "Larger than Life",
)


class Job(NamedTuple):
    """What Golly's best algorithm did with a file."""

    path: str
    kind: str
    rule: str
    rule_file: str
    generations: int
    population: int
    seconds: float


@cache
def installed_rules():
    return [path.read_text(encoding="latin-1") for path in (golly.HOME / "Rules").glob("*.rule")]


def kind_and_algorithms(rule):
    if not rule.transition.circuits():
        return RANGED, ["Larger than Life"]
    if isinstance(rule.transition, Generations):
        return LAYERED, ["Generations"]
    if rule.name == VON_NEUMANN:
        return TABLES, ["JvN"]
    if rule.states > 2 or rule.file:
        return TABLES if isinstance(rule.transition, Diagram) else LAYERED, ["RuleLoader"]
    # Golly's HashLife refuses rules that alternate.
    return TWO_STATE, ["QuickLife", "HashLife"][: 3 - len(rule.transition.circuits())]


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Peer:
    """One of Golly's algorithms on one file."""

    def __init__(self, path, algorithm, start):
        self.path, self.algorithm, self.start = path, algorithm, start
        self.loading = self._run(0, None)[2]

    def _run(self, generations, timeout):
        began, before = time.perf_counter(), children_seconds()
        population, seconds = golly.run(
            self.path, generations, self.algorithm, *SAME_MEMORY, start=self.start, timeout=timeout
        )
        self.wait = time.perf_counter() - began
        """How long the latest run took by the clock, which is longer on a busy machine."""
        return population, seconds, children_seconds() - before

    def run(self, generations, timeout=None):
        """The population, and the processor seconds of stepping.

        Golly's own clock also counts waiting for a core, and its processor time also counts ending the process.
        So the smaller is the nearer.
        """
        population, by_clock, in_all = self._run(generations, timeout)
        return population, max(min(by_clock, in_all - self.loading), 1e-4)

    def longest_run(self, generations):
        """Double the generations until they take BUSY_SECONDS: the count, the population and the seconds."""
        while True:
            population, seconds = self.run(generations)
            if seconds >= BUSY_SECONDS or generations == MOST_GENERATIONS:
                return generations, population, seconds
            # Far from the goal, skipping doublings saves loading the file again.
            factor = 8 if seconds < BUSY_SECONDS / 64 else 4 if seconds < BUSY_SECONDS / 6 else 2
            generations = min(generations * factor, MOST_GENERATIONS)


def read(path):
    """As a visitor opens it: alone, or else with its rule file."""
    for rule_files in ([], installed_rules()):
        with contextlib.suppress(PatternError):
            return formats.read(path.read_bytes(), rule_files)
    return None


def job_for(path):
    """None if we lack the file's rule."""
    pattern = read(path)
    if pattern is None:
        return None
    kind, (first, *others) = kind_and_algorithms(pattern.rule)
    if others and path.name.endswith((".mc", ".mc.gz")):
        first, others = others[0], []  # QuickLife cannot read macrocell.
    leader = Peer(path, first, pattern.generation)
    best = leader.longest_run(1)
    for algorithm in others:
        peer = Peer(path, algorithm, pattern.generation)
        with contextlib.suppress(subprocess.TimeoutExpired):
            if peer.run(best[0], timeout=peer.wait + 1.5 * leader.wait)[1] < best[2]:
                best = peer.longest_run(best[0])
    return Job(str(path), kind, str(pattern.rule), pattern.rule.file, *best)


def paths():
    return [path for path in sorted((golly.HOME / "Patterns").rglob("*")) if path.suffix in SUFFIXES]


def jobs(kept_in, wanted, every):
    """A job, or None, for one in `every` files with `wanted` in its path. The JSON file `kept_in` remembers them."""
    known = json.loads(kept_in.read_text(encoding="utf-8")) if kept_in and kept_in.exists() else {}
    chosen = [path for path in paths() if wanted in str(path)][::every]
    for path in chosen:
        if str(path) not in known:
            known[str(path)] = job_for(path)
            if kept_in:
                kept_in.write_text(json.dumps(known), encoding="utf-8")
    return [known[str(path)] and Job(*known[str(path)]) for path in chosen]
