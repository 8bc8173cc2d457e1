import numpy as np
import pytest

from playlife.render.edges import edges_of
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot


def beside(grid, edge, offset, outside):
    """The cell that far along the edge's arrow from its middle."""
    sides, corner = (grid.width, grid.height), (grid.left, grid.top)
    length, breadth = sides[edge.axis], sides[1 - edge.axis]
    along = (length // 2 + edge.shift + (-1 - offset if edge.backwards else offset)) % length
    level = breadth - 1 + outside if edge.far else -outside
    x, y = (level, along) if edge.axis else (along, level)
    return corner[0] + x, corner[1] + y


@pytest.mark.parametrize(
    "suffix", ["T12,8", "T12+3,8", "T12,8-2", "K12*,8", "K12,8*", "K12*+1,8", "K12,8*+1", "C12,8", "S10"]
)
def test_matching_arrows_lie_on_joined_cells(suffix):
    grid = parse_rule(f"B3/S23:{suffix}").grid
    for heads in (1, 2):
        first, second = (edge for edge in edges_of(grid) if edge.heads == heads)
        for offset in (-1, 0, 1):
            assert grid.seen_at(*beside(grid, first, offset, True)) == beside(grid, second, offset, False)


def marks(page, rule, name):
    page.load(Snapshot(rule=parse_rule(rule)))
    page.send("fit")
    page.run(0.1)
    return (page.pixels[..., :3] == page.colours[name]).all(axis=2)


@pytest.mark.parametrize(("suffix", "twisted"), [("T10,10", False), ("K10*,10", True)])
def test_a_twisted_edge_has_its_arrow_reversed(page, suffix, twisted):
    arrows = marks(page, f"B3/S23:{suffix}", "cell")
    top, bottom = arrows[:220, 380:421].sum(axis=0), arrows[380:, 380:421].sum(axis=0)
    assert top.tolist() != top[::-1].tolist()
    assert top.tolist() == (bottom[::-1] if twisted else bottom).tolist()
    assert arrows[:, :320].sum() == arrows[:, 480:].sum() > top.sum()


def test_dead_edges_are_hatched_and_have_no_arrows(page):
    assert not marks(page, "B3/S23:P10,10", "cell").any()
    assert marks(page, "B3/S23:P10,10", "edge")[:217].any()
    assert not marks(page, "B3/S23:T10,10", "edge")[:217].any()


def test_arrows_are_in_sight_anywhere_along_a_vast_edge(page):
    marks(page, f"B3/S23:T{10**15}+5,{10**15}", "cell")
    page.context.viewport.centre_on(10**14 << 16, -(10**15 // 2) << 16)
    page.run(0.1)
    ys, _ = np.nonzero((page.pixels[..., :3] == page.colours["cell"]).all(axis=2))
    assert 280 < ys.min() < ys.max() < 298
