"""`playlife.read` and `playlife.load`, and what can be asked of what they give."""

import math
import operator
import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife import engine, formats
from playlife import snapshot as plain
from playlife.analysis.fate import LIMIT
from playlife.analysis.identity import Identity, identity_of
from playlife.analysis.objects import Splitter, tally
from playlife.analysis.sat.limits import within
from playlife.catalogue import lexicon, machines, metafier
from playlife.engine.simulation import origin_of
from playlife.errors import PatternError
from playlife.formats.links.patterns import Link, parse_link
from playlife.formats.standard.tables import as_rule_file
from playlife.public import Pattern, as_value
from playlife.public.universe import Universe, with_array
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish
from playlife.rules.rule import RULE_FILE_NAME, ParsedRule, parse_rule
from playlife.scripts import reader, syntax
from playlife.scripts.warnings import warnings_about_cells
from playlife.text.slugs import MACHINE

Source = str | bytes | os.PathLike[str]
AnySource = Source | NDArray[Any] | plain.Snapshot | engine.Simulation

_FILE_NAME = re.compile(
    r"(?!https?:|www\.)[^\n!$=]{1,200}\.(?:rle|lif|life|cells|mc|mcl|txt|csv|rule|table|tree|zip|gz)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^\n!#=]{1,80}")


def read(source: AnySource, rule_files: Iterable[Source] = (), *, pick: int | None = None) -> Pattern:
    """The pattern in a file's text, a link or a Lexicon name, given as text, as bytes or at a `pathlib.Path`.

    A NumPy array of 0 and 1, indexed [y, x], gives those cells in B3/S23. A universe gives its present
    generation, and a pattern is taken as it is.
    `rule_files` are Golly .rule files, given in the same ways, whose rules the pattern may name.
    Of a text with several patterns, `pick` chooses one, counting from 1.
    """
    return _read(source, rule_files, pick)


def load(source: AnySource, rule_files: Iterable[Source] = (), *, pick: int | None = None) -> Universe:
    """A universe that runs whatever `read` takes."""
    return Universe(_read(source, rule_files, pick))


def identify(universe: engine.Simulation | plain.Snapshot, limit: int = LIMIT) -> Identity:
    """What the pattern is and what becomes of it. A copy is watched, for `limit` generations at most."""
    if operator.index(limit) < 1:
        raise PatternError("The limit is a number of generations, 1 or more, not {limit}.", limit=limit)
    origin = origin_of(universe) if isinstance(universe, engine.Simulation) else None
    return finish(identity_of(_pattern_of(universe), limit, origin))


def census(universe: engine.Simulation | plain.Snapshot) -> dict[str, int]:
    """How many objects there are of each name, or apgcode. What is still changing counts as "unsettled"."""
    pattern = _pattern_of(universe)
    return tally(finish(Splitter(pattern.rule).split(pattern)), pattern.rule)


def metafy(source: AnySource, margin: int | None = None) -> Pattern:
    """The pattern rebuilt in Life out of OTCA metapixels, 2,048 cells a side, which take 35,328 generations a step.

    The array reaches `margin` metapixels beyond the pattern, or else covers what the pattern soon visits.
    """
    return as_value(metafier.metafy(_read(source), None if margin is None else operator.index(margin)))


def parent(source: AnySource, generations: int = 1, *, seconds: float = math.inf) -> Pattern | None:
    """A pattern that becomes exactly this one after so many generations, or None if its box holds none.

    Raises TimeoutError if that is still open after `seconds`.
    """
    from playlife.analysis.sat.parents import PastSearch

    found = finish(within(seconds, PastSearch(_read(source), operator.index(generations)).run()))
    return as_value(found) if found else None


def search(
    size: tuple[int, int],
    period: int = 1,
    displacement: tuple[int, int] = (0, 0),
    rule: str | ParsedRule = "B3/S23",
    *,
    seconds: float = math.inf,
) -> Pattern | None:
    """A still life, oscillator or spaceship of exactly this period, all of whose phases fit in a box at (0, 0).

    None if there is none. Raises TimeoutError if that is still open after `seconds`.
    """
    from playlife.analysis.sat.boxes import BoxSearch

    (width, height), (dx, dy) = map(operator.index, size), map(operator.index, displacement)
    rule = rule if isinstance(rule, ParsedRule) else parse_rule(rule)
    box = BoxSearch(Rect(0, 0, width, height), operator.index(period), (dx, dy), rule)
    found = finish(within(seconds, box.another()))
    return as_value(found) if found else None


def _read(source: AnySource, rule_files: Iterable[Source] = (), pick: int | None = None) -> Pattern:
    if isinstance(source, engine.Simulation | plain.Snapshot):
        return _pattern_of(source)
    if isinstance(source, np.ndarray):
        return with_array(Pattern(), source)
    return open_source(source, rule_files, pick)[0]


def _pattern_of(given: object) -> Pattern:
    if not isinstance(given, engine.Simulation | plain.Snapshot):
        raise TypeError(
            f"Expected a universe from playlife.load or a pattern from playlife.read, not {type(given).__name__}."
        )
    return as_value(given.snapshot() if isinstance(given, engine.Simulation) else given)


def open_source(
    source: Source, rule_files: Iterable[Source] = (), pick: int | None = None
) -> tuple[Pattern, Link]:
    """The pattern, and the link that it came in: an empty one if it came in none."""
    if isinstance(rule_files, str | bytes | os.PathLike):
        raise TypeError("rule_files is a list of rule files. Put a single one in brackets.")
    rules = [_rule_file(file) for file in rule_files]
    content = _content(source)
    if isinstance(content, str) or not formats.is_zip(content := formats.unpack(content)):
        content = formats.decode(content)
    link = (parse_link(content, rules) if isinstance(content, str) else None) or Link()
    try:
        pattern = _entry(link.slug) if link.slug else link.pattern or formats.read(content, rules, pick)
    except PatternError as error:
        if pick is not None or not isinstance(source, str) or not _NAME.fullmatch(source):
            raise
        pattern = _named(source, error)
    script = reader.read(syntax.split(pattern.comments).commands)
    for warning in (*pattern.warnings, *warnings_about_cells(script)):
        warnings.warn(warning, stacklevel=4)
    if pattern.dropped:
        message = "Cells outside the grid {grid} were dropped: {count}."
        warnings.warn(message.format(grid=pattern.rule.grid, count=f"{pattern.dropped:,}"), stacklevel=4)
    return as_value(metafier.rebuild(pattern, Rect(*link.array)) if link.array else pattern), link


def _named(name: str, unreadable: PatternError) -> plain.Snapshot:
    """A text that is no pattern may be a name. If it is neither, the error says so of both."""
    try:
        return lexicon.get(name).pattern
    except PatternError as unknown:
        unreadable.add_note(str(unknown))
        raise unreadable from None


def _entry(slug: str) -> plain.Snapshot:
    if slug.startswith(MACHINE):
        return machines.get(slug.removeprefix(MACHINE)).pattern
    return lexicon.get(slug).pattern


def _rule_file(source: Source) -> str:
    text = as_rule_file(
        formats.decode(_content(source)), Path(source).name if isinstance(source, os.PathLike) else ""
    )
    if not RULE_FILE_NAME.search(text):
        raise PatternError("A rule file starts with “@RULE” and its name, but this one has no such line.")
    return text


def _content(source: Source) -> str | bytes:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            return formats.read_limited(file)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str):
        raise TypeError(f"A pattern is text, bytes or a pathlib.Path, not {type(source).__name__}.")
    if _FILE_NAME.fullmatch(source):
        raise PatternError(
            "“{name}” is a file name, not a file's text. Pass it as a pathlib.Path.", name=source
        )
    return source
