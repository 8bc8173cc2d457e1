"""Machines that build: Christopher Langton's loop, and a constructor in John von Neumann's 29 states."""

import re
from math import isqrt

from playlife import formats
from playlife.errors import PatternError
from playlife.public.universe import Universe
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.rules.gallery import LANGTONS_LOOP
from playlife.rules.multistate import LANGTONS_LOOPS, VON_NEUMANN
from playlife.rules.von_neumann import CONFLUENT, ORDINARY
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

__all__ = ["constructor", "loop"]

# A wire cannot cross itself, so each stroke of a letter is drawn out and back.
_LIFE = (
    "N11 E S8 E4 S W4 S2 E7 "
    "N11 E S11 E3 "
    "N11 E5 S W4 S3 E3 S W3 S6 E7 "
    "N11 E5 S W4 S3 E3 S W3 S3 E4 S W4 S2 E11"
)
_LONGEST_ROUTE = 10_000
_HEADINGS = {(1, 0): 0, (0, -1): 1, (-1, 0): 2, (0, 1): 3}
_PULSES = {"E": "10000", "N": "10001", "W": "1001", "S": "1010"}
"""What turns ground into an ordinary arrow that points that way."""
_EXCITED = 4


def loop() -> Universe:
    """Langton's loop. At generation 151 a copy of it lies 11 cells to its right.

    >>> colony = loop()
    >>> colony.advance(151)
    >>> colony.population
    171
    """
    cells = formats.read(f"x = 0, y = 0, rule = {LANGTONS_LOOPS}\n{LANGTONS_LOOP.start}").cells
    rule = parse_rule(LANGTONS_LOOPS)
    return Universe(Snapshot(cells, rule, name="Langton's loop", author="Christopher Langton"))


def constructor(route: str = _LIFE) -> Universe:
    """A tape that builds a wire along a route, such as "N3 E2 S3 E2", again and again.

    The wire starts at (0, -2) and the tape lies below it, from (0, 0). The usual route spells LIFE.

    >>> machine = constructor("N3 E2 S3 E2")
    >>> machine.advance(400)
    >>> machine.bounds.y < -3  # The wire has grown north.
    True
    """
    pulses = "".join(_PULSES[step] for step in _steps(route))
    track = _track(len(pulses) + 1)
    # The confluent at the corner passes each pulse both to the wire and back to the tape.
    cells = [(0, 0, CONFLUENT), (0, -1, ORDINARY + _HEADINGS[0, -1])]
    ahead = track[0]
    for (x, y), pulse in zip(track[:0:-1], pulses.ljust(len(track) - 1, "0"), strict=True):
        cells.append((x, y, ORDINARY + _HEADINGS[ahead[0] - x, ahead[1] - y] + _EXCITED * int(pulse)))
        ahead = x, y
    return Universe(Snapshot(Quadtree.from_cells(cells), parse_rule(VON_NEUMANN), name="Tape constructor"))


def _steps(route: str) -> str:
    """A letter for each cell of the route."""
    if not re.fullmatch(r"(?>\s*+[NESW](?:[1-9][0-9]{0,8})?)++\s*", route.upper()):
        raise PatternError(
            "A route is steps north, east, south and west, such as N3 E2 S3 E2, not “{route}”.",
            route=excerpt(route),
        )
    legs = [(way, int(count or 1)) for way, count in re.findall(r"([NESW])([0-9]*)", route.upper())]
    if (length := sum(count for _, count in legs)) > _LONGEST_ROUTE:
        raise PatternError(
            "A route has at most {limit} steps, not {count}.",
            limit=f"{_LONGEST_ROUTE:,}",
            count=f"{length:,}",
        )
    return "".join(way * count for way, count in legs)


def _track(least: int) -> list[tuple[int, int]]:
    """A closed path from (0, 0) that fills a rectangle: to and fro downwards, then up its left side."""
    height = max(2, isqrt(least // 5) * 2)
    width = -(-least // height)
    rows = [(width - x if y % 2 else x, y) for y in range(height) for x in range(1, width)]
    return [(0, 0), *rows, *((0, y) for y in range(height - 1, 0, -1))]
