"""Placing a challenge's ready-made parts, and picking them up again."""

from playlife.app.board.tools.ghost import Ghost, middle
from playlife.app.board.tools.tool_state import ToolState
from playlife.challenges.cells import Cell, Cells, bounds_of, moved, tree_of, with_neighbours
from playlife.challenges.limits import forms, parts_placed
from playlife.challenges.model import Terms
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish


def parts_left(terms: Terms, answer: Cells) -> list[int]:
    if not (parts := terms.limits.parts):
        return []
    placed = finish(parts_placed(terms, answer))
    if placed is None:  # Some cells are no part, so count the parts that can be recognised.
        found = {each for cell in answer - terms.start if (each := _part_at(terms, answer, cell))}
        placed = tuple(sum(index == at for at, _ in found) for index in range(len(parts)))
    return [max(0, part.most - count) for part, count in zip(parts, placed, strict=True)]


def offer(tool_state: ToolState, terms: Terms, index: int, view: Rect) -> None:
    """Float a part over the middle of the region."""
    tool_state.float(
        _ghost(terms, terms.limits.parts[index].cells).centred(*middle(terms.limits.region or view))
    )
    tool_state.announce("The pattern is floating. Arrows move it, Enter places it, Escape cancels.")


def pick_up(tool_state: ToolState, terms: Terms, answer: Cells, pressed: Cell) -> bool:
    """Float the placed part that is at or beside a cell, and say whether there was one."""
    for cell in sorted(with_neighbours(frozenset([pressed])) & (answer - terms.start)):
        if found := _part_at(terms, answer, cell):
            tool_state.write(tree_of(answer - found[1]))
            tool_state.float(_ghost(terms, found[1]))
            return True
    return False


def _part_at(terms: Terms, answer: Cells, cell: Cell) -> tuple[int, Cells] | None:
    added = answer - terms.start
    for index, part in enumerate(terms.limits.parts):
        for form in forms(part.cells, terms.rule):
            for dx, dy in form:
                x, y = cell[0] - dx, cell[1] - dy
                if all((x + across, y + down) in added for across, down in form):
                    return index, moved(form, x, y)
    return None


def _ghost(terms: Terms, cells: Cells) -> Ghost:
    box = bounds_of(cells)
    assert box
    return Ghost.of(tree_of(cells), box, terms.rule)
