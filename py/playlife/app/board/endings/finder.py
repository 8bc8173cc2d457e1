"""Finds the generation at which a run dies out or settles, and what it leaves. Identify's tests decide."""

from playlife.analysis.collision_forecast import will_meet
from playlife.analysis.fate import watch
from playlife.analysis.history_rules import walls_of, without_marks
from playlife.analysis.names import name_of_code
from playlife.analysis.objects import MAX_CELLS, Piece, codes_of, has_objects
from playlife.analysis.settling import are_objects, settled_at
from playlife.analysis.trajectory import Trajectory
from playlife.app.messages.endings import Remains
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot

_ENDED = ("dies", "settles", "still life", "oscillator", "spaceship")
_MOST_NAMED = 3


def find_ending(
    start: Snapshot, earlier: Snapshot | None, present: Snapshot, look_ahead: int
) -> Work[tuple[int, Remains | None] | None]:
    """Return the generation and the remains, or None if no ending is proved within `look_ahead` generations.

    The ending may lie ahead of `present`. `earlier` is any generation since `start`, and shortens the search.
    """
    walls, trajectory = walls_of(present).population, Trajectory(without_marks(present), look_ahead)
    fate = yield from watch(trajectory, walls)
    if fate.kind not in _ENDED:
        return None
    period, last = fate.period or 1, (yield from trajectory.at(trajectory.now))
    pieces = [] if fate.kind == "dies" else (yield from trajectory.pieces(trajectory.now, MAX_CELLS))
    # With no output, the board repeats only as a whole, and its pieces may act on one another.
    independent = pieces if fate.output else []
    for origin in map(without_marks, filter(None, (earlier, start))):
        generation = yield from settled_at(
            origin, last, period, independent, last.generation - origin.generation
        )
        if generation != origin.generation:
            break
    if generation is None or fate.kind == "dies":
        return None if generation is None else (generation, None)
    same_phase = yield from trajectory.at(trajectory.now + (generation - last.generation) % period)
    return generation, _remains(same_phase.cells.population - walls, period, pieces, present.rule)


def _remains(population: int, period: int, pieces: list[Piece], rule: ParsedRule) -> Remains:
    counts = codes_of(pieces) if are_objects(pieces) and not will_meet(pieces) else {}
    named = [[name, f"{count:,}"] for code, count in counts.items() if (name := name_of_code(code, rule))]
    objects = named[:_MOST_NAMED]
    return Remains(
        population=f"{population:,}",
        period=f"{period:,}",
        objects=objects,
        more=len(counts) > len(objects),
        countable=has_objects(rule),
    )
