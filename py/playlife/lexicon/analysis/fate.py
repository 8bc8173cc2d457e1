"""What becomes of a pattern. Its population hints at a period, and its cells must then bear that out."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from playlife.engine import Universe
from playlife.errors import MEMORY_BUDGET
from playlife.lexicon.analysis import Work
from playlife.lexicon.analysis.objects import MAX_CELLS, Piece, Splitter, has_objects, tally
from playlife.lexicon.analysis.shapes import Cell, Picture, apgcode, rhythm_key
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules.circuits import circuits_for

LIMIT = 60_000
"""Generations: enough for every methuselah in the Lexicon to settle and be seen to."""

_WORK = 4 * 10**9  # The sum of the populations, after which a growing pattern is given up on.
_MULTIPLES = 64
_CODED_CELLS = 10**7  # The area of all phases together, beyond which there is no apgcode.


@dataclass(frozen=True)
class Fate:
    kind: str
    """One of: empty, still life, oscillator, spaceship, gun, puffer, rake, grows, dies, settles, unknown."""
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in a period."""
    apgcode: str | None = None
    generation: int | None = None
    """When it dies or settles; if unknown, how many generations were watched."""
    output: dict[str, int] = field(default_factory=dict)
    """What a gun, puffer or rake adds in each period, or what a pattern settles into."""
    rhythm: str | None = field(default=None, repr=False)


def fate_of(pattern: Pattern, limit: int = LIMIT) -> Work[Fate]:
    return _Watch(pattern, limit).run()


class _Watch:
    def __init__(self, pattern: Pattern, limit: int) -> None:
        self._start, self._limit, self._rule = pattern, limit, pattern.rule
        self._populations = [pattern.cells.population]
        self._splitter = (
            Splitter(self._rule) if has_objects(self._rule) and not self._rule.grid.kind else None
        )
        # A rule whose background alternates can only repeat after an even number of generations.
        self._beat = max(len(circuits_for(self._rule.transition)), 1)
        self._runner, self._probe = (Universe(pattern, memory_budget=MEMORY_BUDGET // 4) for _ in range(2))

    def run(self) -> Work[Fate]:
        populations, look_at, work = self._populations, 16, 0
        if not populations[0]:
            return Fate("empty")
        while True:
            wanted = min(look_at, self._limit) + 1 - len(populations)
            populations += (counts := self._runner.trace(wanted))
            work += sum(counts)
            if not populations[-1]:
                return Fate("dies", generation=self._start.generation + populations.index(0))
            last = len(populations) > self._limit or work > _WORK
            if last or len(counts) == wanted:
                look_at += look_at // 2
                if fate := (yield from self._judge()):
                    return fate
            if last:
                return Fate("unknown", generation=len(populations) - 1)
            yield self._progress

    @property
    def _progress(self) -> float:
        return min(len(self._populations) / self._limit, 1)

    def _judge(self) -> Work[Fate | None]:
        counts = self._populations
        changes = np.array([(b - a) % 2**63 for a, b in zip(counts, counts[1:], strict=False)], np.int64)
        period = _period(changes[len(changes) // 3 :])
        if not period:
            return None
        period = math.lcm(period, self._beat)
        irregular = np.flatnonzero(changes[period:] != changes[:-period])
        steady = int(irregular[-1]) + 1 if len(irregular) else 0
        growth = counts[-1] - counts[-1 - period]
        if growth > 0:
            return (yield from self._growing(period))
        if growth < 0:
            return None
        if not steady and (fate := (yield from self._repeating(0, period))):
            return fate
        return (yield from self._settling(steady, period))

    def _go(self, generation: int) -> Work[Pattern]:
        """The pattern that many generations after the start."""
        target, probe = self._start.generation + generation, self._probe
        if probe.generation > target:
            probe.restore(self._runner.snapshot() if self._runner.generation <= target else self._start)
        while probe.generation < target:
            probe.advance_within(target - probe.generation, 0.005)
            yield self._progress
        return probe.snapshot()

    def _repeating(self, since: int, step: int) -> Work[Fate | None]:
        """Whether the whole pattern comes back, after some multiple of `step`."""
        first = (yield from self._go(since)).cells
        for period in range(step, min(step * _MULTIPLES, len(self._populations)) + 1, step):
            later = (yield from self._go(since + period)).cells
            if first.bounds and later.bounds and first.bounds[2:] == later.bounds[2:]:
                dx, dy = later.bounds.x - first.bounds.x, later.bounds.y - first.bounds.y
                if first.moved(dx, dy) == later:
                    kind = "spaceship" if dx or dy else "oscillator" if period > 1 else "still life"
                    code = None if since else (yield from self._code(first, period, kind == "spaceship"))
                    return Fate(kind, period, (dx, dy), code)
        return None

    def _code(self, first: Quadtree, period: int, moves: bool) -> Work[str | None]:
        if not has_objects(self._rule) or period * math.prod((first.bounds or (0,) * 4)[2:]) > _CODED_CELLS:
            return None
        phases: list[Picture] = []
        for generation in range(period):
            cells = (yield from self._go(generation)).cells
            if not cells.bounds or math.prod(cells.bounds[2:]) > _CODED_CELLS:
                return None
            phases.append(cells.to_array(cells.bounds))
        return apgcode(phases, moves)

    def _settling(self, steady: int, step: int) -> Work[Fate | None]:
        now = len(self._populations) - 1
        if not self._splitter or self._populations[-1] > MAX_CELLS:
            return (yield from self._settling_whole(steady, step))
        pieces = yield from self._pieces(self._runner.snapshot())
        if not all(piece.cycle for piece in pieces):
            return (yield from self._settling_whole(steady, step))
        period = math.lcm(*(piece.cycle.period for piece in pieces if piece.cycle))
        ahead = now + min(period, 1000) + 1
        if _will_meet(pieces) or (yield from self._go(ahead)).cells != _foreseen(pieces, ahead - now):
            return None
        # It has settled from the first generation that is just these objects, wound back.
        while steady < now and (yield from self._go(steady)).cells != _foreseen(pieces, steady - now):
            steady += 1
        return Fate("settles", period, None, None, self._start.generation + steady, tally(pieces, self._rule))

    def _settling_whole(self, steady: int, step: int) -> Work[Fate | None]:
        now = len(self._populations) - 1
        last = yield from self._repeating(now, step)
        if not (last and last.period and last.displacement):
            return None
        early = steady - 1
        while now - early > 1:
            middle = (early + now) // 2
            before = (yield from self._go(middle)).cells.moved(*last.displacement)
            early, now = (
                (early, middle)
                if before == (yield from self._go(middle + last.period)).cells
                else (middle, now)
            )
        if not now:
            return replace(
                last,
                apgcode=(yield from self._code(self._start.cells, last.period, last.kind == "spaceship")),
            )
        return Fate("settles", last.period, last.displacement, generation=self._start.generation + now)

    def _growing(self, step: int) -> Work[Fate | None]:
        now, size = len(self._populations) - 1, max((self._start.cells.bounds or (0,) * 4)[2:])
        # What is fired must have had time to cross the pattern, and to meet anything in its way.
        if now < min(max(8 * size, 6 * step, 300), self._limit):
            return None
        rhythm = rhythm_key(self._populations[-1 - step :])
        if self._splitter and self._populations[-1] < MAX_CELLS // 20:
            for phase in range(0, step, max(step // 4, 1)):
                if fate := (yield from self._engine(now + phase, step)):
                    return replace(fate, rhythm=rhythm)
        return Fate("grows", step, rhythm=rhythm) if now >= min(4000, self._limit) else None

    def _engine(self, since: int, step: int) -> Work[Fate | None]:
        """Whatever does not repeat alone is the engine. It must come back, and the rest shows what it made."""
        before = yield from self._pieces((yield from self._go(since)))
        engine = _fragments(before)
        for period in range(step, 5 * step, step) if engine else ():
            after = yield from self._pieces((yield from self._go(since + period)))
            later = _fragments(after)
            if len(later) != len(engine):
                continue
            dx, dy = later[0][0] - engine[0][0], later[0][1] - engine[0][1]
            if later == [(x + dx, y + dy) for x, y in engine]:
                made = Counter(tally(after, self._rule))
                made.subtract(tally(before, self._rule))
                ships = {piece.label(self._rule) for piece in after if piece.cycle and piece.cycle.moves}
                only_ships = all(label in ships for label, count in made.items() if count)
                kind = ("rake" if only_ships else "puffer") if dx or dy else "gun" if only_ships else "grows"
                return Fate(kind, period, (dx, dy), output={} if -made else dict((+made).most_common()))
        return None

    def _pieces(self, pattern: Pattern) -> Work[list[Piece]]:
        assert self._splitter
        work = self._splitter.split(pattern)
        try:
            while True:
                next(work)
                yield self._progress
        except StopIteration as stop:
            pieces: list[Piece] = stop.value
            return pieces


def _period(changes: "np.ndarray[tuple[int], np.dtype[np.int64]]") -> int | None:
    """The shortest period of a series that holds at least three of them."""
    text, size = changes.tobytes(), changes.itemsize
    opening, at = text[: len(changes) * 2 // 3 * size], 0
    while (at := text.find(opening, at + 1)) > 0:
        if at % size == 0 and text[at:] == text[:-at]:
            return at // size
    return None


def _fragments(pieces: list[Piece]) -> list[Cell]:
    return sorted(cell for piece in pieces if not piece.cycle for cell in piece.at())


def _foreseen(pieces: list[Piece], generations: int) -> Quadtree:
    return Quadtree.from_cells([cell for piece in pieces for cell in piece.at(generations)])


def _will_meet(pieces: list[Piece]) -> bool:
    """Whether a spaceship may yet come near anything that moves differently."""
    cycles = [(piece, piece.cycle) for piece in pieces if piece.cycle]
    x, y = pieces[0].x, pieces[0].y
    boxes = np.array([np.add(c.box, [float(p.x - x)] * 2 + [float(p.y - y)] * 2) for p, c in cycles]).reshape(
        -1, 2, 2
    )
    velocities = np.array([(cycle.dx / cycle.period, cycle.dy / cycle.period) for _, cycle in cycles])
    for ship in np.flatnonzero(velocities.any(axis=1)):
        speeds = velocities[ship] - velocities
        # On each axis the two overlap during one stretch of time. They meet if the stretches share a moment.
        with np.errstate(divide="ignore"):
            ends = [
                (boxes[:, :, 0] - boxes[ship, :, 1] - 2.5) / speeds,
                (boxes[:, :, 1] - boxes[ship, :, 0] + 2.5) / speeds,
            ]
        begin, end = np.minimum(*ends).max(axis=1), np.maximum(*ends).min(axis=1)
        if ((begin <= end) & (end >= 0) & (begin < np.inf) & speeds.any(axis=1)).any():
            return True
    return False
