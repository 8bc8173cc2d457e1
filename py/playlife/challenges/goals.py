"""The test for each kind of goal. Each returns if the goal is met, and raises Unsolved with what happened if not."""

from collections import Counter
from collections.abc import Callable

from playlife.analysis.names import name_of_code
from playlife.analysis.repeating import shift_between
from playlife.challenges.cells import Cells, bounds_of, cells_of, inside, normalised, with_neighbours
from playlife.challenges.model import Goal, Terms
from playlife.challenges.run import GROWING, Run, Window
from playlife.challenges.verdict import Unsolved
from playlife.errors import sentence
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work


def _match(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    cells, picture = cells_of((yield from run.cells_at(goal.after))), goal.picture
    if goal.region:
        cells, picture = inside(cells, goal.region), inside(picture, goal.region)
    if goal.anywhere and normalised(cells) != normalised(picture):
        raise Unsolved(
            sentence("At generation {generation} it has a different shape from the picture."),
            goal.after,
            bounds_of(cells),
        )
    if not goal.anywhere and cells != picture:
        raise Unsolved(
            sentence(
                "At generation {generation} it differs from the picture. Cells missing: {missing}. Extra: {extra}."
            ),
            goal.after,
            bounds_of(cells ^ picture),
            missing=len(picture - cells),
            extra=len(cells - picture),
        )


def _predict(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    right, cells = (
        cells_of((yield from Run(terms, terms.start).cells_at(goal.after))),
        cells_of(run.start.cells),
    )
    if cells != right:
        raise Unsolved(
            sentence("That is not what comes next. Missing cells: {missing}. Extra cells: {extra}."),
            0,
            bounds_of(cells ^ right),
            missing=len(right - cells),
            extra=len(cells - right),
        )


def _population(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    cells = yield from run.cells_at(goal.after)
    if cells.population < (goal.least or 0):
        template = sentence(
            "At generation {generation} the population is {count}. It must be at least {limit}."
        )
        raise Unsolved(template, goal.after, cells.bounds, count=cells.population, limit=goal.least)
    if goal.most is not None and cells.population > goal.most:
        template = sentence(
            "At generation {generation} the population is {count}. It must be at most {limit}."
        )
        raise Unsolved(template, goal.after, cells.bounds, count=cells.population, limit=goal.most)


def _die(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    if goal.within is None:
        if (yield from run.fate()).kind != "dies":
            raise (yield from _what_happens(run))
    elif (cells := (yield from run.cells_at(goal.within))).population:
        template = sentence("Cells still alive at generation {generation}: {count}.")
        raise Unsolved(template, goal.within, cells.bounds, count=cells.population)


def _still(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    since = goal.within or 0
    cells, later = (yield from _living(run, since)), (yield from run.cells_at(since + 1))
    if changed := cells_of(cells) ^ cells_of(later):
        template = sentence("It is not still. Cells that change at generation {generation}: {count}.")
        raise Unsolved(template, since + 1, bounds_of(changed), count=len(changed))


def _repeat(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    period, (dx, dy) = yield from _cycle(goal, run)
    if dx or dy or (period == 1 and goal.period != 1):
        raise (yield from _what_happens(run))
    _check_period(goal, period)


def _travel(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    period, (dx, dy) = yield from _cycle(goal, run)
    if not (dx or dy):
        raise (yield from _what_happens(run))
    x, y = goal.direction or (dx, dy)
    if dx * y != dy * x or dx * x + dy * y < 0:
        raise Unsolved(sentence("It travels, but in another direction."), (goal.within or 0) + 4 * period)
    _check_period(goal, period)


def _gun(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    fate = yield from run.fate()
    if fate.kind != "gun":
        raise (yield from _what_happens(run))
    _check_period(goal, fate.period or 1)


def _census(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    fate = yield from run.fate()
    if fate.kind in GROWING or (fate.kind == "dies" and any(goal.objects.values())):
        raise (yield from _what_happens(run))
    named = {_plain(name): count for name, count in goal.objects.items()}
    found: Counter[str] = Counter()
    for piece in (yield from run.objects()):
        code = piece.cycle.apgcode if piece.cycle else ""
        found[code if code in named else name_of_code(code, run.rule) or code] += 1
    counts = Counter({_plain(name): count for name, count in found.items()})
    if not (counts >= Counter(named) if goal.others else counts == Counter(named)):
        since = yield from run.since()
        listed = ", ".join(f"{count} × {name}" for name, count in found.most_common(6))
        raise Unsolved(
            sentence("From generation {generation} it leaves something else: {objects}."),
            since,
            (yield from run.cells_at(since)).bounds,
            objects=listed + (", …" if len(found) > 6 else ""),
        )


def _plain(name: str) -> str:
    """The same for a Lexicon entry's name and its slug."""
    return name.casefold().replace("-", " ")


def _intact(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    surroundings = with_neighbours(goal.picture)
    box, around = bounds_of(goal.picture), bounds_of(surroundings)
    assert box
    assert around
    since, period = yield from run.horizon(around)
    if goal.always:
        alone = Run(terms, goal.picture)
        yield from run.cells_at(since + 2 * period)
        yield from alone.cells_at(since + 2 * period)
        seen, expected = Window(run.start.cells, run, box), Window(alone.start.cells, run, box)
        for generation in range(since + 2 * period + 1):
            if seen.next() != expected.next():
                template = sentence("What you must keep is disturbed at generation {generation}.")
                raise Unsolved(template, generation, box)
            yield
        return
    wanted = (goal.picture, goal.picture | surroundings & terms.start)
    window = Window((yield from run.cells_at(since)), run, around)
    for _ in range(period):
        if window.next() & surroundings in wanted:
            return
        yield
    template = sentence("What you must keep is damaged by generation {generation}, and never recovers.")
    raise Unsolved(template, (yield from run.since()), box)


def _stop(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    if (yield from run.fate()).kind in GROWING:
        raise (yield from _what_happens(run))
    if goal.escapes is not None:
        ships = sum(bool(piece.cycle and piece.cycle.moves) for piece in (yield from run.objects()))
        if ships > goal.escapes:
            template = sentence("Spaceships that escape: {count}. The limit is {limit}.")
            raise Unsolved(template, (yield from run.since()), count=ships, limit=goal.escapes)


def _reach(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    generation, cells = yield from _arrival(goal, run)
    if not cells:
        template = (
            sentence("Nothing ever reaches the target.")
            if goal.within is None
            else sentence("Nothing has reached the target by generation {generation}.")
        )
        raise Unsolved(template, generation, goal.region)


def _avoid(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    generation, cells = yield from _arrival(goal, run)
    if cells:
        template = sentence("At generation {generation} something enters the area that must stay empty.")
        raise Unsolved(template, generation, bounds_of(cells))


def _live(goal: Goal, run: Run, terms: Terms) -> Work[None]:
    if (span := (yield from lifespan(run))) < (goal.least or 0):
        template = sentence("It dies out or settles at generation {generation}. It must last until {limit}.")
        raise Unsolved(template, span, limit=goal.least)


def lifespan(run: Run) -> Work[int]:
    """The generation at which it dies or settles."""
    if (yield from run.fate()).kind in GROWING:
        raise (yield from _what_happens(run))
    return (yield from run.since())


def _arrival(goal: Goal, run: Run) -> Work[tuple[int, Cells]]:
    """The first generation with live cells in the goal's region, and those cells. Or else the last one, and none."""
    assert goal.region
    last, undecided = goal.within, None
    if last is None:
        try:
            since, period = yield from run.horizon(goal.region)
            last = max(since, goal.after) + period
            yield from run.cells_at(last)
        except Unsolved as end:  # An arrival before the run gave up still decides it.
            last, undecided = min(end.verdict.generation or 0, run.limit) - 1, end
    else:
        yield from run.cells_at(last)
    window = Window((yield from run.cells_at(goal.after)), run, goal.region)
    for generation in range(goal.after, last + 1):
        if cells := window.next():
            return generation, cells
        yield generation / (last + 1)
    if undecided:
        raise undecided
    return last, frozenset()


def _living(run: Run, generation: int) -> Work[Quadtree]:
    cells = yield from run.cells_at(generation)
    if not cells.population:
        raise (yield from _what_happens(run))
    return cells


def _cycle(goal: Goal, run: Run) -> Work[tuple[int, tuple[int, int]]]:
    """The least period, and the move in it, with which the whole board repeats from the goal's generation."""
    since = goal.within or 0
    first = yield from _living(run, since)
    if goal.period and (cycle := (yield from _least_cycle(run, first, since, goal.period))):
        return cycle
    try:
        fate = yield from run.fate()
    except Unsolved:
        if not goal.period:
            raise
        template = sentence("At generation {generation} it has not come back to its shape.")
        raise Unsolved(template, since + goal.period, first.bounds) from None
    if fate.kind in (*GROWING, "dies") or (yield from run.since()) > since:
        raise (yield from _what_happens(run))
    period = fate.period or 1
    if cycle := (yield from _least_cycle(run, first, since, period)):
        return cycle
    raise Unsolved(sentence("Its parts move apart, so it never repeats as a whole."), since + 8 * period)


def _least_cycle(
    run: Run, first: Quadtree, since: int, period: int
) -> Work[tuple[int, tuple[int, int]] | None]:
    for step in (step for step in range(1, min(period, 2 * run.limit) + 1) if period % step == 0):
        if shift := shift_between(first, (yield from run.cells_at(since + step)), run.rule.grid):
            return step, shift
    return None


def _check_period(goal: Goal, period: int) -> None:
    if goal.period not in (None, period):
        template = sentence("Its period is {period}, not {wanted}.")
        raise Unsolved(template, (goal.within or 0) + period, period=period, wanted=goal.period)


def _what_happens(run: Run) -> Work[Unsolved]:
    """Describe the run's fate, for a goal that wanted another."""
    fate, since = (yield from run.fate()), (yield from run.since())
    place: Rect | None = (yield from run.cells_at(max(since - (fate.kind == "dies"), 0))).bounds
    if fate.kind == "dies":
        return Unsolved(sentence("It dies out at generation {generation}."), since, place)
    if fate.kind == "gun":
        return Unsolved(sentence("A stream of spaceships flows for ever."), since, place)
    if fate.kind in GROWING:
        return Unsolved(sentence("It grows for ever."), since, place)
    if fate.kind == "still life":
        return Unsolved(sentence("It is a still life: it never changes."), 1, place)
    if fate.kind == "oscillator":
        return Unsolved(
            sentence("It stays in place, with period {period}."), fate.period, place, period=fate.period
        )
    if fate.kind == "spaceship":
        return Unsolved(
            sentence("It travels away, with period {period}."), fate.period, place, period=fate.period
        )
    template = sentence("It settles at generation {generation}, with period {period}. Cells left: {count}.")
    return Unsolved(
        template, since, place, period=fate.period, count=(yield from run.cells_at(since)).population
    )


TESTS: dict[str, Callable[[Goal, Run, Terms], Work[None]]] = {
    "match": _match,
    "predict": _predict,
    "population": _population,
    "die": _die,
    "still": _still,
    "repeat": _repeat,
    "travel": _travel,
    "gun": _gun,
    "census": _census,
    "intact": _intact,
    "stop": _stop,
    "reach": _reach,
    "avoid": _avoid,
    "live": _live,
}
