"""A search's finds: their order, their kinds, their cells and their pictures."""

import re
from dataclasses import replace

from playlife import formats
from playlife.analysis.names import name_of_code
from playlife.analysis.soups.result import EXPLOSIVE, LINEAR, SoupResult
from playlife.analysis.soups.seeds import soups_of
from playlife.app.board.labs.soups_plan import Plan
from playlife.app.messages.labs.soups import Description, Picture
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot
from playlife.text import svg_paths

_CODE = re.compile(rf"(x[spq](?=\d+_)|{LINEAR})(\d+)")
_OBJECTS = {"xq": "spaceship", "xp": "oscillator", "xs": "still life"}
_MOST_SURPRISING_FIRST = ("spaceship", "oscillator", "growing", "unsettled", "explosive", "still life")
_MOST_PHASES = 48
_SMALLEST_SIDE = 8  # Cells. A block should not fill its picture.
_LARGEST_SIDE = 128


def kind_of(code: str) -> tuple[str, int]:
    """The kind of object that a code names, and the number in that code."""
    if found := _CODE.match(code):
        return _OBJECTS.get(found[1], "growing"), int(found[2])
    return "explosive" if code == EXPLOSIVE else "unsettled", 0


def rarest_first(result: SoupResult) -> list[str]:
    def rank(code: str) -> tuple[int, int, int, str]:
        kind, size = kind_of(code)
        return result.counts[code], _MOST_SURPRISING_FIRST.index(kind), -size, code

    return sorted(result.counts, key=rank)


def soup(plan: Plan, number: int) -> Snapshot:
    (cells,) = soups_of(plan.root, plan.symmetry, range(number, number + 1))
    return Snapshot(Quadtree.from_array(cells), plan.rule)


def is_object(code: str) -> bool:
    """False for the codes that stand for a soup that was stopped before it settled."""
    return kind_of(code)[0] in _OBJECTS.values()


def found_object(plan: Plan, code: str) -> Snapshot:
    return replace(formats.read(code), rule=plan.rule, name=name_of_code(code, plan.rule) or code)


def describe(plan: Plan, code: str, first_soup: int) -> Description:
    kind, size = kind_of(code)
    if not is_object(code):
        return Description(name="", kind=kind, size=size, picture=picture([soup(plan, first_soup).cells]))
    pattern = found_object(plan, code)
    phases = _phases(pattern, size) if kind != "still life" and size <= _MOST_PHASES else [pattern.cells]
    if kind == "spaceship":  # Keep it centred, so that it animates in place.
        phases = [each.moved(-box.x, -box.y) for each in phases if (box := each.bounds)]
    return Description(
        name=name_of_code(code, plan.rule) or "", kind=kind, size=size, picture=picture(phases)
    )


def picture(phases: list[Quadtree]) -> Picture:
    boxes = [box for each in phases if (box := each.bounds)] or [Rect(0, 0, 1, 1)]
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    width = min(max(box.x + box.width for box in boxes) - left, _LARGEST_SIDE)
    height = min(max(box.y + box.height for box in boxes) - top, _LARGEST_SIDE)
    side, area = max(width, height, _SMALLEST_SIDE), Rect(left, top, width, height)
    x, y = (side - width) // 2, (side - height) // 2 + 0.5
    arrays = (each.to_array(area) for each in phases)
    return Picture(side=side, phases=[svg_paths.stroked(cells, x, y) for cells in arrays])


def _phases(pattern: Snapshot, period: int) -> list[Quadtree]:
    universe, phases = Simulation(pattern), [pattern.cells]
    for _ in range(period - 1):
        universe.advance(1)
        phases.append(universe.snapshot().cells)
    return phases
