"""On a huge board, the snapshot behind Play, Go to and Save takes several frames. Small batches make one here."""

import numpy as np
import pytest

from playlife import formats
from playlife.quadtree import Quadtree, slices
from playlife.snapshot import Snapshot


@pytest.fixture
def stepped(page, monkeypatch):
    """The pattern on a board that has run since its last snapshot."""
    soup = Snapshot(Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (100, 100))))
    page.load(soup)
    page.context.document.advance(1, float("inf"))
    twin = type(page.context.document.universe)(soup)
    twin.advance(1)
    expected = twin.snapshot()
    monkeypatch.setattr(slices, "BATCH", 10)
    return expected


def test_go_to_answers_before_its_undo_step_is_made(page, stepped):
    history = page.context.document.history
    before = history.latest
    page.send("go-to", text="+5")
    assert history.latest is before
    page.arrive()
    assert page.context.document.universe.generation == 6
    page.send("undo")
    assert page.context.document.universe.snapshot() == stepped


def test_a_file_holds_the_generation_at_which_save_was_pressed(page, stepped):
    assert "file" not in [answer["type"] for answer in page.send("save", format="mc")]
    page.go_to("+5")
    while page.board.wait(page.now) is not None:
        page.run(0.1)
    (file,) = (answer for answer in page.received if answer["type"] == "file")
    saved = formats.read(file["data"])
    assert (saved.generation, saved.cells) == (1, stepped.cells)
