"""The machines' tours, walked by Next and by Play. test_machine_tours.py checks their facts."""

from itertools import combinations, groupby

import pytest

from playlife.app.board.present.label_layout import box_of
from playlife.catalogue import machines
from playlife.scripts import reader, syntax
from playlife.snapshot import Snapshot

DESKTOP, PHONE = (640, 540), (375, 190)  # What the bars and the card leave of 1280×800 and 375×553.


def assert_labels_are_clear(page, width, height):
    boxes = [box_of(label) for label in page.status["labels"]]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    for x, y, across, down in boxes:
        assert abs(2 * x - width) <= width - across + 1 and abs(2 * y - height) <= height - down + 1


def next_step(page):
    page.send("turn-step", change=1)
    page.arrive()
    page.run(1.5, hertz=5)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("machine", machines.entries(), ids=lambda machine: machine.slug)
def test_next_and_play_show_each_caption_once_with_clear_labels(page, machine, screen):
    """The tour runs over a block, which costs nothing to compute."""
    lines = tuple(machine.tour.splitlines())
    script = reader.read(syntax.split(lines).commands)
    captions = list(dict.fromkeys(waypoint.caption for waypoint in script.waypoints))
    page.resize(*screen)
    page.paste("2o$2o!")
    page.load(Snapshot(page.context.document.start.cells, comments=lines))
    page.run(0.1)
    assert page.status["card"]["steps"] == len(captions)
    for caption in captions:
        assert page.status["caption"] == caption
        assert_labels_are_clear(page, *screen)
        next_step(page)
    if screen == DESKTOP:
        return  # Playing takes many frames, so it is done only where labels are most crowded.
    page.send("reset")
    page.send("play")
    seen = []
    while page.status["step"] < len(captions):
        page.run(0.25, hertz=4)
        seen.append(page.status["caption"])
        assert_labels_are_clear(page, *screen)
        assert page.now < 300
        if script.loop and seen[-1] == captions[-1]:
            break
    assert [caption for caption, _ in groupby(seen)] == captions


def test_the_metacatacryst_has_the_populations_that_its_captions_give(page):
    page.paste("#machine=metacatacryst")
    next_step(page)
    page.send("turn-step", change=-1)
    page.send("play")
    page.run(3)
    assert ("just 52 cells" in page.status["caption"], page.population) == (True, 52)
    page.send("go-to-step", step=3)
    page.arrive()
    assert "80 million cells" in page.status["caption"]
    assert 80e6 < page.population < 90e6


def test_every_pair_of_twins_is_labelled_on_a_phone(page):
    page.resize(*PHONE)
    page.paste("#machine=twin-primes")
    for pairs in (["5, 7"], ["5, 7", "11, 13", "17, 19", "29, 31"]):
        next_step(page)
        shown = {label["text"]: label["opacity"] for label in page.status["labels"]}
        assert [shown[pair] for pair in pairs] == [1] * len(pairs)
