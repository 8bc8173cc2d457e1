"""The rules that Golly 5 adds, each against the family that it extends and the nearest rule that bgolly has."""

import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

import golly
from benchmarks.work import in_browser
from playlife import formats
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.rules.shapes import Shape

SIDE, GENERATIONS, RANGE = 256, 200, 5
TORUS = f":T{SIDE},{SIDE}"
MOORE = f"R{RANGE},C3,M0,S999..999,B1..120,NM{TORUS}"


class Row(NamedTuple):
    name: str
    content: bytes
    extended: bytes
    """The same soup in the family that it extends."""
    peer: bytes
    algorithm: str
    """Of bgolly."""


def soup(rule, states, stray=0):
    """`stray` is the state of one more cell, far away."""
    cells = Quadtree.from_array(
        np.random.default_rng(1).integers(0, states, (SIDE, SIDE)), -SIDE // 2, -SIDE // 2
    )
    if stray:
        cells = cells.combined(Quadtree.from_cells([(4 * SIDE, 0, stray)]), "or")
    return formats.write(Pattern(cells, parse_rule(rule)), "rle").encode()


def rows():
    """In the rows of Larger than Life every cell changes in every generation, so that nothing sleeps."""
    moore, life, history = soup(MOORE, 3), soup("B3/S23", 2), soup("LifeHistory", 2)
    digits = "".join(f"{digit:x}" for digit in np.random.default_rng(1).integers(1, 8, (2 * RANGE + 1) ** 2))
    shapes = [Shape(letter, RANGE) for letter in "MNC2BD+X*#HA3LG"]
    for shape in (*shapes, Shape("@", RANGE, digits[: RANGE * (RANGE + 1)]), Shape("W", RANGE, digits)):
        rule = f"R{RANGE},C3,S,B1-{shape.largest_count},{shape}{TORUS}"
        yield Row(f"`N{shape.letter}`", soup(rule, 3), moore, moore, "Larger than Life")
    for name, rule, states in (
        ("Six runs of counts", "R5,C3,S0,118,120,B1-99,101-110,112-120", 3),
        ("B0", "R5,C2,S0-30,B0-30,50-55", 2),
    ):
        yield Row(name, soup(rule + TORUS, states), moore, moore, "Larger than Life")
    yield Row("B38/S23History", soup("B38/S23History", 2), history, history, "RuleLoader")
    yield Row("LifeSuper, states to 6", soup("LifeSuper", 2), history, history, "RuleLoader")
    yield Row("LifeSuper, any state", soup("LifeSuper", 2, 16), history, history, "RuleLoader")
    yield Row("LifeInvestigator, two states", soup("LifeInvestigator", 2), life, history, "RuleLoader")
    yield Row("LifeInvestigator, any state", soup("LifeInvestigator", 2, 5), life, history, "RuleLoader")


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
                peers[row.peer] = median(taken for _, taken in results)
            seconds(row.content)  # Compiles its kernels.
            rounds = [(seconds(row.content), seconds(row.extended)) for _ in range(runs)]
            ours, ratio = median(own for own, _ in rounds), median(other / own for own, other in rounds)
            print(
                f"| {row.name} | {ours * 1000:.1f} | {ratio:.2f}× | {peers[row.peer] / ours:.1f}× |",
                flush=True,
            )
    print()
