"""Larger than Life's rule strings: the HROT spelling, the older one with limits, and five bare numbers."""

import re
from dataclasses import replace

from playlife.errors import PatternError
from playlife.rules.grid import Grid, parse_grid
from playlife.rules.larger import LargerThanLife, Lists, Spans, holds, spans_of
from playlife.rules.multistate import MAX_STATES
from playlife.rules.shapes import CUSTOM, LETTERS, WEIGHTED, Shape
from playlife.rules.spelling import NUMBER, birth_from_nothing, check_range, too_many_neighbours
from playlife.text.excerpt import excerpt

_MAX_RANGE, _MAX_RANGE_OF = 500, {"L": 250, "G": 50}
_LIMITS = rf"{NUMBER}\.\.{NUMBER}"
_OLDER = f"M([01]),S{_LIMITS},B{_LIMITS}"
_RULE = re.compile(
    f"R(?P<range>{NUMBER}),C(?P<states>{NUMBER}),"
    f"(?:(?P<limits>{_OLDER})(?=,N)|S(?P<survival>[-,0-9]*),B(?P<birth>[-,0-9]*))(?:,N(?P<shape>.+?))?,?",
    re.IGNORECASE | re.ASCII,
)
_SPELLED_OUT = re.compile(
    f"([{CUSTOM}{WEIGHTED}])([0-9A-F]*)(?:,([0-9A-F]+))?([HL]?)", re.IGNORECASE | re.ASCII
)


def parse_larger(text: str) -> LargerThanLife:
    short = re.fullmatch(",".join([NUMBER] * 5), text)
    match = _RULE.fullmatch("R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*short.groups()) if short else text)
    if match is None:
        raise _misspelled(text)
    check_range("C", int(match["states"]), 0, MAX_STATES, text)
    states = max(int(match["states"]), 2)
    shape = _shape(match["shape"] or "M", int(match["range"]), states, text)
    if match["limits"]:
        rule = _with_limits(shape, states, match["limits"], text)
    else:
        birth, survival = (_list(match[name], shape.largest_count, text) for name in ("birth", "survival"))
        rule = LargerThanLife(shape, states, Lists(birth, survival))
    if holds(rule.lists.birth, 0) and states > 2:
        raise birth_from_nothing(text)
    if any(holds(phase.birth, shape.empty_count) for phase in rule.phases):
        raise PatternError(
            "In the rule {rule}, the weight of state 0 would bring all of empty space to life.",
            rule=excerpt(text),
        )
    return rule


def grid_for(rule: LargerThanLife, suffix: str) -> Grid:
    """The grid that follows the rule's colon, with each side raised to twice the reach."""
    grid = Grid() if suffix.upper() in ("P", "T") else parse_grid(suffix)
    if grid.kind not in ("", "P", "T") or grid.shift:
        raise PatternError(
            "Larger than Life runs only on a plane or a plain torus, not on {grid}.", grid=str(grid)
        )
    if not grid.kind and not rule.limits and suffix.upper().startswith(("P0", "T0")):
        grid = Grid(suffix[0].upper())  # Stored patterns rely on the older spelling's :T0,0 being unbounded.
    least = 2 * rule.shape.reach if grid.kind else 0
    return replace(grid, width=max(grid.width, least), height=max(grid.height, least))


def _shape(text: str, size: int, states: int, rule: str) -> Shape:
    letter = text[0].upper()
    spelled_out = _SPELLED_OUT.fullmatch(text)
    if not spelled_out and text.upper() not in LETTERS:
        raise PatternError(
            "The rule {rule} has the unknown neighbourhood N{name}. After N comes one of {letters}.",
            rule=excerpt(rule),
            name=excerpt(text),
            letters=" ".join(LETTERS),
        )
    check_range("R", size, 1, _MAX_RANGE_OF.get(letter, _MAX_RANGE), rule)
    if not spelled_out:
        return Shape(letter, size)
    _, digits, state_digits, lattice_letter = spelled_out.groups("")
    offsets = (2 * size + 1) ** 2
    lengths = [size * (size + 1)] if letter == CUSTOM else [offsets, 2 * offsets]
    if len(digits) not in lengths:
        raise PatternError(
            "The rule {rule} has {count} digits after N{letter}, and its range needs {wanted}.",
            rule=excerpt(rule),
            count=len(digits),
            letter=letter,
            wanted=" / ".join(map(str, lengths)),
        )
    if state_digits and (letter != WEIGHTED or len(state_digits) != states):
        raise PatternError(
            "The rule {rule} has the wrong state weights: NW may have one digit for each of the {states} states.",
            rule=excerpt(rule),
            states=states,
        )
    return Shape(letter, size, digits, state_digits, lattice_letter.upper())


def _with_limits(shape: Shape, states: int, limits: str, rule: str) -> LargerThanLife:
    middle, *numbers = map(int, re.findall("[0-9]+", limits))
    fewest, most, *birth = numbers
    if middle and not birth[0]:
        raise birth_from_nothing(rule)
    itself = middle if shape.letter != WEIGHTED else 0
    runs = (birth[0], birth[1]), (fewest - itself, most - itself)
    lists = Lists(*(spans_of([run], 0, shape.largest_count) for run in runs))
    return LargerThanLife(shape, states, lists, "M{},S{}..{},B{}..{}".format(middle, *numbers))


def _list(text: str, most: int, rule: str) -> Spans:
    runs = []
    for item in filter(None, text.split(",")):
        match = re.fullmatch(f"{NUMBER}(?:-{NUMBER})?", item)
        if match is None:
            raise _misspelled(rule)
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            raise PatternError(
                "The rule {rule} has the counts {run} backwards.", rule=excerpt(rule), run=item
            )
        if last > most:
            raise too_many_neighbours(rule, last, most)
        runs.append((first, last))
    return spans_of(runs, 0, most)


def _misspelled(rule: str) -> PatternError:
    return PatternError(
        "The rule {rule} cannot be read. Write Larger than Life like R5,C2,S33-57,B34-45,NM.",
        rule=excerpt(rule),
    )
