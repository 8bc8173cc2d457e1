"""Computes earlier generations of oscillators and spaceships from their periods."""

from dataclasses import replace

from playlife.analysis.fate import fate_of
from playlife.analysis.fate_result import REPEATING
from playlife.analysis.history_rules import plain_rule, without_marks
from playlife.analysis.objects import Splitter, has_objects
from playlife.analysis.running import after
from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_WATCHED = 30_000  # The most generations to run while looking for a period.
_TRAIL = 2  # The state that a cell leaves behind in History and Super.
_MOST_CELLS_SPLIT = 50_000


def rewound(pattern: Snapshot, generations: int) -> Work[Quadtree]:
    """Return the cells `generations` ago, assuming that they always repeated. The result is run forward as a check."""
    if plain_rule(pattern.rule) != pattern.rule:
        return (yield from _under_a_trail(pattern, generations))
    cells = yield from _by_objects(pattern, generations)
    if cells is None:
        cells = yield from _as_a_whole(pattern, generations)
    earlier = replace(pattern, cells=cells, generation=(pattern.generation - generations) % 2)
    if (yield from after(earlier, generations)).cells != pattern.cells:
        raise PatternError(
            "These cells cannot be rewound by {count}: on the way, their parts would have met.",
            count=f"{generations:,}",
        )
    return cells


def _under_a_trail(pattern: Snapshot, generations: int) -> Work[Quadtree]:
    """Rewind the live cells of a History pattern, and leave its trail unchanged."""
    if pattern.cells.highest_state > _TRAIL:
        raise PatternError("Marked cells cannot be rewound, since their marks have no past.")
    live = without_marks(pattern)
    trail = pattern.cells.combined(live.cells, "xor")
    return trail.combined((yield from rewound(live, generations)), "or")


def _by_objects(pattern: Snapshot, generations: int) -> Work[Quadtree | None]:
    rule = pattern.rule
    if not has_objects(rule) or rule.grid.kind or pattern.cells.population > _MOST_CELLS_SPLIT:
        return None
    pieces = yield from Splitter(rule).split(pattern)
    if not all(piece.cycle for piece in pieces):
        return None
    return Quadtree.from_cells([cell for piece in pieces for cell in piece.at(-generations)])


def _as_a_whole(pattern: Snapshot, generations: int) -> Work[Quadtree]:
    fate = yield from fate_of(pattern, _WATCHED)
    if fate.kind not in REPEATING or not fate.period:
        raise PatternError("Only oscillators and spaceships can be rewound, and these cells do not repeat.")
    (laps, phase), (dx, dy) = divmod(-generations, fate.period), fate.displacement or (0, 0)
    return (yield from after(pattern, phase)).cells.moved(laps * dx, laps * dy)
