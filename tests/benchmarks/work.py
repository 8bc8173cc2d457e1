"""Soups to measure with, and the two places to time them."""

import base64
from pathlib import Path

import numpy as np

from benchmarks import stopwatch
from playlife import formats
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

STOPWATCH = Path(stopwatch.__file__).read_text(encoding="utf-8")


def soup(side, rule="B3/S23"):
    """A centred square with half its cells alive, as RLE."""
    states = np.random.default_rng(1).integers(0, 2, (side, side))
    cells = Quadtree.from_array(states, -(side // 2), -(side // 2))
    return formats.write(Snapshot(cells, parse_rule(rule)), "rle").encode()


def in_browser(app, content, generations, algorithm):
    arguments = [base64.b64encode(content).decode(), generations, algorithm]
    return app.python(STOPWATCH + "timed(*arguments)", arguments=arguments)


def on_desktop(content, generations, algorithm):
    return stopwatch.timed(base64.b64encode(content), generations, algorithm)
