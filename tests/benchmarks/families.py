"""The rules that Golly 5 adds, each against the family that it extends and the nearest rule that bgolly has."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

import golly
from benchmarks.work import in_browser
from playlife import formats
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.rules.shapes import Shape
from playlife.snapshot import Snapshot

SIDE, GENERATIONS, RANGE = 256, 200, 5
TORUS = f":T{SIDE},{SIDE}"
MOORE = f"R{RANGE},C3,M0,S120..120,B1..120,NM{TORUS}"


class Row(NamedTuple):
    name: str
    content: bytes
    extended: bytes
    """The same soup in the family that it extends."""
    peer: bytes
    algorithm: str
    """Of bgolly."""


def soup(rule, states, stray=0, alive=1):
    """`stray` is the state of one more cell, far away."""
    cells = Quadtree.from_array(
        alive * np.random.default_rng(1).integers(0, states, (SIDE, SIDE)), -SIDE // 2, -SIDE // 2
    )
    if stray:
        cells = cells.combined(Quadtree.from_cells([(4 * SIDE, 0, stray)]), "or")
    return formats.write(Snapshot(cells, parse_rule(rule)), "rle").encode()


def rows():
    """In the rows of Larger than Life no part of the torus ever settles."""
    moore, life, history = soup(MOORE, 3), soup("B3/S23", 2), soup("LifeHistory", 2)
    digits = "".join(f"{digit:x}" for digit in np.random.default_rng(1).integers(1, 8, (2 * RANGE + 1) ** 2))
    shapes = [Shape(letter, RANGE) for letter in "MNC2BD+X*#HA3LG"]
    for shape in (*shapes, Shape("@", RANGE, digits[: RANGE * (RANGE + 1)]), Shape("W", RANGE, digits)):
        rule = f"R{RANGE},C3,S,B1-{shape.largest_count},{shape}{TORUS}"
        yield Row(f"`N{shape.letter}`", soup(rule, 3), moore, moore, "Larger than Life")
    runs = ",".join(f"{first}-{first + 4}" for first in range(0, 120, 10))
    yield Row(
        "B0, 12 runs in each list",
        soup(f"R{RANGE},C2,S{runs},B{runs}{TORUS}", 2),
        moore,
        moore,
        "Larger than Life",
    )
    yield Row("B38/S23History", soup("B38/S23History", 2), history, history, "RuleLoader")
    yield Row("LifeSuper, states to 6", soup("LifeSuper", 2), history, history, "RuleLoader")
    yield Row("LifeSuper, one higher state", soup("LifeSuper", 2, stray=16), history, history, "RuleLoader")
    yield Row("LifeSuper, all in state 9", soup("LifeSuper", 2, alive=9), history, history, "RuleLoader")
    yield Row("LifeInvestigator, two states", soup("LifeInvestigator", 2), life, history, "RuleLoader")
    yield Row(
        "LifeInvestigator, one higher state",
        soup("LifeInvestigator", 2, stray=5),
        life,
        history,
        "RuleLoader",
    )
    yield Row("LifeInvestigator, all states", soup("LifeInvestigator", 21), life, history, "RuleLoader")


def report(visit, runs):
    app, peers = visit(), {}

    def seconds(content):
        return in_browser(app, content, GENERATIONS, None)[1]

    print("| Rule | Worker, ms | Against the family it extends | Against bgolly's nearest |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for row in rows():
            if row.peer not in peers:
                (path := Path(folder) / "pattern.rle").write_bytes(row.peer)
                results = [golly.run(path, GENERATIONS, row.algorithm) for _ in range(runs)]
                assert results[0][0] == in_browser(app, row.peer, GENERATIONS, None)[0], row.name
                peers[row.peer] = min(taken for _, taken in results)
            seconds(row.content)  # Compiles its kernels.
            rounds = [(seconds(row.content), seconds(row.extended)) for _ in range(runs)]
            # These runs are so short that any disturbance outweighs them, so the best counts.
            ours, extended = map(min, zip(*rounds, strict=True))
            print(
                f"| {row.name} | {ours * 1000:.1f} | {extended / ours:.2f}× | {peers[row.peer] / ours:.1f}× |",
                flush=True,
            )
    print()
