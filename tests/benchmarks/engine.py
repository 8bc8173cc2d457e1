"""Stepping: the page's worker against native bgolly."""

import base64
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

import golly
from benchmarks import stopwatch
from playlife import formats
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule

STOPWATCH = Path(stopwatch.__file__).read_text(encoding="utf-8")


class Row(NamedTuple):
    name: str
    content: bytes
    generations: int


def soup(side, rule="B3/S23"):
    cells = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (side, side)), -(side // 2), -(side // 2))
    return formats.write(Pattern(cells, parse_rule(rule)), "rle").encode()


def report(visit, runs):
    app = visit()
    row = Row("1024² random torus", soup(1024, "B3/S23:T1024,1024"), 1000)
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pattern.rle"
        path.write_bytes(row.content)
        for _ in range(runs):
            expected, theirs = golly.run(path, row.generations, "QuickLife")
            values = {"content": base64.b64encode(row.content).decode(), "generations": row.generations}
            population, ours = app.python(STOPWATCH + "timed(content, generations)", **values)
            assert population == expected, (row.name, population, expected)
            ratios.append(theirs / ours)
    print(f"{row.name}, {row.generations:,} generations: {statistics.median(ratios):.1f}× QuickLife")
