"""Checks an answer against a challenge's limits, and recognises ready-made parts from their cells."""

from functools import lru_cache
from itertools import product

from playlife.analysis.cycles import cycle_of
from playlife.challenges.cells import Cells, bounds_of, inside, moved, normalised, with_neighbours
from playlife.challenges.model import Terms
from playlife.challenges.verdict import Unsolved
from playlife.errors import sentence
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule
from playlife.rules.gates import circuit_of

_MOST_PHASES = 120
_MOST_TRIES = 2000


def check_limits(terms: Terms, answer: Cells) -> Work[None]:
    """Raise Unsolved if the answer breaks a limit."""
    limits, changed = terms.limits, answer ^ terms.start
    if limits.region and (outside := changed - inside(changed, limits.region)):
        raise Unsolved(
            sentence("Cells changed outside the region: {count}."), 0, bounds_of(outside), count=len(outside)
        )
    if (limits.only == "add" or limits.parts) and (removed := terms.start - answer):
        raise Unsolved(
            sentence("You may only add cells. Removed: {count}."), 0, bounds_of(removed), count=len(removed)
        )
    if limits.only == "remove" and (added := answer - terms.start):
        raise Unsolved(
            sentence("You may only remove cells. Added: {count}."), 0, bounds_of(added), count=len(added)
        )
    if limits.cells is not None and len(changed) > limits.cells:
        raise Unsolved(
            sentence("Cells changed: {count}. The limit is {limit}."),
            0,
            bounds_of(changed),
            count=len(changed),
            limit=limits.cells,
        )
    if not limits.parts:
        return
    counts = yield from parts_placed(terms, answer)
    if counts is None:
        raise Unsolved(
            sentence(
                "The added cells are not the given parts. Place each whole, touching nothing, and no extra ones."
            ),
            0,
            bounds_of(changed),
        )
    if missing := _missing(terms, counts):
        raise Unsolved(sentence("Parts still to place: {count}."), 0, count=missing)


def parts_placed(terms: Terms, answer: Cells) -> Work[tuple[int, ...] | None]:
    """How many of each part the answer adds to the start. None if the added cells are not such parts."""
    parts, shapes = terms.limits.parts, []
    for part in parts:
        shapes.append(forms(part.cells, terms.rule))
        yield
    found, pending = None, [(answer - terms.start, (0,) * len(parts))]
    for _ in range(_MOST_TRIES):
        if not pending:
            break
        left, counts = pending.pop()
        if not left:
            found = counts
            if not _missing(terms, counts):
                break
            continue
        x, y = min(left)
        for index, part in enumerate(parts):
            for form in shapes[index] if counts[index] < part.most else ():
                if all((x + dx, y + dy) in left for dx, dy in form):
                    placed = moved(form, x, y)
                    if with_neighbours(placed) & answer == placed:
                        pending.append(
                            (left - placed, (*counts[:index], counts[index] + 1, *counts[index + 1 :]))
                        )
        yield
    return found


@lru_cache(maxsize=32)
def forms(cells: Cells, rule: ParsedRule) -> frozenset[Cells]:
    """Every turn, mirror image and phase of a part, each with its first cell at (0, 0)."""
    transition = rule.transition.two_state
    assert transition
    cycle = cycle_of(cells, circuit_of(transition.table))
    return frozenset(
        normalised(frozenset((sx * y, sy * x) if swap else (sx * x, sy * y) for x, y in phase))
        for phase in (cycle.phases[:_MOST_PHASES] if cycle else (cells,))
        for sx, sy, swap in product((1, -1), (1, -1), (False, True))
    )


def _missing(terms: Terms, counts: tuple[int, ...]) -> int:
    return sum(max(part.least - count, 0) for part, count in zip(terms.limits.parts, counts, strict=True))
