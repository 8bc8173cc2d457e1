"""The functions in `playlife` that open a pattern, or answer a question about one."""

import math
import operator
from collections.abc import Iterable

from playlife.analysis.fate import LIMIT
from playlife.analysis.identity import Identity, identity_of
from playlife.analysis.objects import Splitter, tally
from playlife.analysis.sat.limits import within
from playlife.engine.simulation import Simulation, origin_of
from playlife.errors import PatternError
from playlife.public.pattern import Pattern, public_pattern
from playlife.public.rule import parsed_rule
from playlife.public.sources import File, Source, snapshot_of
from playlife.public.universe import Universe
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish


def read(
    source: Source, rule_files: Iterable[File] = (), *, pick: int | None = None, rule: str | None = None
) -> Pattern:
    """The pattern in a source.

    A source is a Lexicon name, a link, a
    file's text, bytes or pathlib.Path, an
    array or a list of rows, a pattern or a
    universe. A string is never a file name.

    `rule` replaces the source's rule.
    `rule_files` are Golly .rule files.
    `pick` chooses one of several patterns,
    counting from 1.

    >>> playlife.read("glider").population
    5
    >>> playlife.read([[1, 1]], rule="Seeds").rule
    Rule('B2/S')
    """
    return public_pattern(snapshot_of(source, rule_files, pick, rule))


def load(
    source: Source, rule_files: Iterable[File] = (), *, pick: int | None = None, rule: str | None = None
) -> Universe:
    """A universe that runs what `read` takes.

    >>> u = playlife.load("diehard")
    >>> u.advance(130)
    >>> u.population
    0
    """
    return Universe(snapshot_of(source, rule_files, pick, rule))


def identify(source: Source, limit: int = LIMIT) -> Identity:
    """What a pattern is and what becomes of it.

    It takes any source, and watches a copy
    for `limit` generations at most.

    >>> found = playlife.identify("glider")
    >>> found.kind, found.period
    ('spaceship', 4)
    """
    if operator.index(limit) < 1:
        raise PatternError("The limit is a number of generations, 1 or more, not {limit}.", limit=limit)
    running = source._simulation if isinstance(source, Universe) else source
    origin = origin_of(running) if isinstance(running, Simulation) else None
    return finish(identity_of(snapshot_of(source), limit, origin))


def census(source: Source) -> dict[str, int]:
    """How many objects there are of each kind.

    It takes any source. An object is listed
    by its name or its apgcode, and what is
    still changing counts as "unsettled".

    >>> playlife.census("2o5b3o$2o!")["block"]
    1
    """
    pattern = snapshot_of(source)
    return tally(finish(Splitter(pattern.rule).split(pattern)), pattern.rule)


def metafy(source: Source, margin: int | None = None) -> Pattern:
    """The pattern rebuilt out of metapixels.

    Each is a Life machine, 2,048 cells wide,
    that takes 35,328 generations a step.
    They reach `margin` beyond the pattern,
    or else cover what it soon visits.

    >>> playlife.metafy("block", 0).bounds.width
    4096
    """
    from playlife.catalogue import metafier

    margin = None if margin is None else operator.index(margin)
    return public_pattern(metafier.metafy(snapshot_of(source), margin))


def parent(source: Source, generations: int = 1, *, seconds: float = math.inf) -> Pattern | None:
    """A pattern that becomes exactly this one.

    None if there is none in the box that is
    searched. Raises TimeoutError if there
    is no answer after `seconds`.

    >>> past = playlife.parent("acorn", 2)
    >>> past.after(2) == playlife.read("acorn")
    True
    """
    from playlife.analysis.sat.parents import PastSearch

    found = finish(within(seconds, PastSearch(snapshot_of(source), operator.index(generations)).run()))
    return public_pattern(found) if found else None


def search(
    size: tuple[int, int],
    period: int = 1,
    displacement: tuple[int, int] = (0, 0),
    rule: str = "B3/S23",
    *,
    seconds: float = math.inf,
) -> Pattern | None:
    """A pattern that repeats within a box.

    It has exactly this period, and moves by
    `displacement`. The box starts at (0, 0).
    None if there is none. Raises TimeoutError
    if there is no answer after `seconds`.

    >>> p = playlife.search((3, 3), period=2)
    >>> playlife.identify(p).name
    'blinker'
    """
    from playlife.analysis.sat.boxes import BoxSearch

    (width, height), (dx, dy) = map(operator.index, size), map(operator.index, displacement)
    box = BoxSearch(Rect(0, 0, width, height), operator.index(period), (dx, dy), parsed_rule(rule))
    found = finish(within(seconds, box.another()))
    return public_pattern(found) if found else None
