"""Collects the facts that explain a cell's next state. The engine computes that state."""

from playlife.app.board.learn.forecast import Forecast
from playlife.app.messages.learn import Reason
from playlife.engine.seams import extent
from playlife.quadtree import Rect
from playlife.render.viewport import Cell
from playlife.rules import ParsedRule
from playlife.rules.neighbourhood import COUNTED, Counts

_LONGEST_LISTED_REACH = 10  # Beyond this, marks on the neighbours would bury the pattern.


def neighbours(rule: ParsedRule, cell: Cell) -> list[Cell | None]:
    """A cell's neighbours, with None for one beyond a plane's edge. On a tiny torus, a cell can repeat."""
    return [rule.grid.seen_at(*place) for place in _around(rule, cell)]


def explain(forecast: Forecast, cell: Cell) -> Reason:
    rule, universe, spot = forecast.rule, forecast.universe, Rect(*cell, 1, 1)
    if not extent(rule.grid, spot).holds(*cell):
        return _uncounted("outside", 0, 0)
    now, after, counts = universe.state_at(*cell), int(forecast.next(spot)[0, 0]), rule.transition.counts
    if not counts:
        return _uncounted(_general_cause(rule, now), now, after)
    around = neighbours(rule, cell)
    negative = [_negative(counts, universe.generation), _negative(counts, universe.generation + 1)]
    count = sum(bool(each and universe.state_at(*each)) != negative[0] for each in around)
    alive, lives = bool(now) != negative[0], bool(after) != negative[1]
    wanted = sorted(counts.survival if alive else counts.birth)
    joined = any(seen not in (None, place) for seen, place in zip(around, _around(rule, cell), strict=True))
    cause = _cause(alive, lives, count, wanted)
    return Reason(
        cause=cause, now=now, next=after, live=count, wanted=wanted, negative=negative, joined=joined
    )


def _uncounted(cause: str, now: int, after: int) -> Reason:
    return Reason(cause=cause, now=now, next=after, live=0, wanted=[], negative=[False, False], joined=False)


def _around(rule: ParsedRule, cell: Cell) -> list[Cell]:
    if rule.traits.reach > _LONGEST_LISTED_REACH:
        return []
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in rule.transition.neighbours(rule.points_up(x, y))]


def _negative(rule: Counts, generation: int) -> bool:
    """Whether a B0 rule's background is alive, so that the board shows the dead cells."""
    surrounded = COUNTED[rule.neighbourhood].bit_count()
    return 0 in rule.birth and (surrounded in rule.survival or generation % 2 == 1)


def _cause(alive: bool, lives: bool, count: int, wanted: list[int]) -> str:
    if not alive:
        return "birth" if lives else "barren"
    if lives:
        return "survival"
    if wanted and count < wanted[0]:
        return "loneliness"
    return "crowding" if wanted and count > wanted[-1] else "mismatch"


def _general_cause(rule: ParsedRule, state: int) -> str:
    if rule.traits.fades and state > 1:
        return "ageing"
    if rule.traits.ranged:
        return "range"
    if rule.traits.fades:
        return "generations"
    return "arrangement" if rule.transition.two_state else "table"
