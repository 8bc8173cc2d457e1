"""A seeded sample of Golly's Patterns folder, each file with as many generations as keep Golly busy."""

import contextlib
import random
import subprocess
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import golly
from playlife import PatternError, formats
from playlife.rules.multistate import VON_NEUMANN, Diagram, Generations

SAME_MEMORY = "-M", "512"
BUSY_SECONDS = 0.25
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

    path: Path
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


def longest_run(path, algorithm, start, generations):
    """Double the generations until they take BUSY_SECONDS: the count, the population and the seconds."""
    while True:
        population, seconds = golly.run(path, generations, algorithm, *SAME_MEMORY, start=start)
        if seconds >= BUSY_SECONDS or generations == MOST_GENERATIONS:
            return generations, population, seconds
        # Far from the goal, skipping a doubling saves loading the file once more.
        generations = min(generations * (4 if seconds < BUSY_SECONDS / 32 else 2), MOST_GENERATIONS)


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
    best = longest_run(path, first, pattern.generation, 1)
    for algorithm in others:
        began = time.perf_counter()
        golly.run(path, 1, algorithm, *SAME_MEMORY, start=pattern.generation)
        patience = time.perf_counter() - began + best[2]
        try:
            _, seconds = golly.run(
                path, best[0], algorithm, *SAME_MEMORY, start=pattern.generation, timeout=patience
            )
        except subprocess.TimeoutExpired:
            continue
        if seconds < best[2]:
            best = longest_run(path, algorithm, pattern.generation, best[0])
    return Job(path, kind, str(pattern.rule), pattern.rule.file, *best)


def sample(seed):
    """A fifth of the pattern files of each subfolder, and at least two."""
    folders = {}
    for path in sorted((golly.HOME / "Patterns").rglob("*")):
        if path.suffix in SUFFIXES:
            folders.setdefault(path.parent, []).append(path)
    for folder, paths in folders.items():
        random.Random(f"{seed} {folder.name}").shuffle(paths)
        yield from paths[: max(2, round(len(paths) / 5))]
