import random
from itertools import pairwise

import pytest

import naive
from playlife.app.board.document import timeline
from playlife.app.board.document.checkpoints import Checkpoints, Schedule
from playlife.app.board.document.populations import MOST_SAMPLES, Populations
from playlife.app.board.document.timeline import Timeline, weight
from playlife.app.board.playback import graph
from playlife.app.messages.playback import SPEEDS
from playlife.errors import PatternError
from playlife.motion.camera import CELL
from playlife.quadtree import Quadtree
from playlife.rules import LIFE
from playlife.snapshot import Snapshot

GLIDER = "bo$2bo$3o!"
R_PENTOMINO = "b2o$2o$bo!"


def play(page, speed, seconds):
    page.send("speed", index=SPEEDS.index(speed))
    page.send("play")
    page.run(seconds)


def graphs(page):
    return [message for message in page.received if message["type"] == "graph"]


def test_stepping_back_and_scrubbing_are_exact_far_in_time(page):
    page.paste(GLIDER)
    start = page.cells

    def expected(generation):
        shift, phase = divmod(generation, 4)
        return generation, {(x + shift, y + shift) for x, y in naive.run(start, LIFE, phase)}

    page.go_to("1e12")
    for back in (1, 2, 3):
        page.send("step-back")
        assert (page.generation, page.cells) == expected(10**12 - back)
    for notch, generation in [(123_456_789_011, 123_456_789_011), (0, 0), ("1e+12", 10**12)]:
        page.scrub(notch)
        assert (page.generation, page.cells) == expected(generation)


def test_a_timeline_longer_than_a_slider_counts_keeps_its_ends_and_its_thumb(page):
    page.paste(GLIDER)
    page.go_to("2^100")
    notches = int(page.status["timeline"][3])
    for notch in (1, notches // 3, 0, notches):
        page.scrub(notch)
        assert page.status["timeline"][2] == str(notch)
    assert page.generation == 2**100


def test_running_past_an_edit_obeys_the_rule_and_says_so(page):
    page.paste(GLIDER)
    page.send("step")
    page.drag((50, 50))
    page.send("step-back")
    page.send("step")
    assert page.population == 5
    assert "without the edit made at generation 1" in page.said("notice")[-1]
    page.send("undo")
    page.scrub(1)
    assert page.population == 6


def test_a_stroke_drawn_while_running_replays_as_it_was_seen(page):
    page.paste(R_PENTOMINO)
    play(page, 60, 0.1)
    page.pointer("down", 300, 300)
    seen = {}
    for x in range(300, 500, 30):
        page.pointer("move", x, 300)
        seen[page.generation] = page.cells
        page.run(1 / 30)
    page.pointer("up", x, 300)
    for generation, cells in seen.items():
        page.scrub(generation)
        assert page.cells == cells


def test_a_new_name_holds_for_the_whole_timeline(page):
    page.send("open-lexicon", slug="glider")
    page.go_to("8")
    page.scrub(4)
    page.context.document.edit(name="Mine")
    for generation in (0, 8):
        page.scrub(generation)
        assert (page.generation, page.status["name"], page.status["slug"]) == (generation, "Mine", "")
    page.send("reset")
    assert page.status["name"] == "Mine"


def test_a_failed_edit_leaves_no_step_and_spares_redo(page):
    page.paste("x = 3, y = 1, rule = B3/S23:T8,8\n3o!")
    page.send("step")
    page.send("undo")
    document = page.context.document
    latest, cells = document.history.latest, page.cells
    with pytest.raises(PatternError, match="does not fit"):
        document.edit(cells=Quadtree.from_cells([(100, 100)]))
    assert (document.history.latest, page.cells) == (latest, cells)
    page.send("redo")
    assert page.generation == 1


def test_redoing_a_load_returns_to_its_view(page):
    page.paste("5000o!")
    view = page.view
    page.send("undo")
    page.send("redo")
    assert page.view == view


def test_edits_over_the_budget_shorten_the_timeline_but_spare_reset(page, monkeypatch):
    monkeypatch.setattr(timeline, "BUDGET", 4 * weight(Snapshot()))
    page.paste(GLIDER)
    start = page.cells
    for generation in range(1, 7):
        page.send("step")
        page.drag((50 * generation, 50))
    page.send("step")
    page.go_to("3")
    assert "before generation 4" in page.said("go-to-refused")[0]
    page.send("reset")
    assert (page.generation, page.cells) == (0, start)


def test_checkpoints_stay_in_budget_and_thin_out_with_distance():
    line = Timeline.starting(Snapshot())
    checkpoints = Checkpoints(budget := 40 * weight(Snapshot()))
    for generation in range(1, 2001):
        checkpoints.keep(line := line.reaching(generation), Snapshot(generation=generation))
        assert checkpoints.nbytes <= budget
    for generation in range(2001):
        replay = generation - checkpoints.nearest(line.keyframes[0], generation).generation
        assert replay <= (2000 - generation) / 2


def test_a_checkpoint_waits_until_it_is_affordable_and_fits_the_frame():
    schedule = Schedule(Snapshot())
    for _ in range(5):
        schedule.took(0.02, Snapshot())
    schedule.ran(0.4)
    assert not schedule.due(1)
    schedule.ran(0.2)
    assert (schedule.due(0.009), schedule.due(1)) == (False, True)


def test_thinning_keeps_the_true_extremes():
    rng = random.Random(4)
    counts = [rng.randrange(10**6) for _ in range(20_000)]
    populations = Populations(0, counts[0])
    for generation, count in enumerate(counts):
        populations.record(generation, count)
        assert len(populations.samples) <= MOST_SAMPLES
    assert (populations.lowest[1], populations.highest[1], populations.skipped) == (
        min(counts),
        max(counts),
        False,
    )
    populations.forget_from(10_001)
    populations.record(10_001, 7)
    assert populations.skipped


def test_the_graph_counts_every_generation_and_is_sent_only_while_watched(page, monkeypatch):
    monkeypatch.setattr(graph, "_INTERVAL", float("inf"))
    page.paste(R_PENTOMINO)
    cells, counts = page.cells, []
    play(page, 1000, 0.1)
    assert not graphs(page)
    page.send("watch-graph", on=True)
    page.run(0.1)
    assert not graphs(page)  # Its interval holds it back until the board rests.
    page.send("pause")
    page.run(0.1)
    for _ in range(page.generation + 1):
        counts.append(len(cells))
        cells = naive.step(cells, LIFE)
    (sent,) = graphs(page)
    assert sent["highest"] == [str(counts.index(max(counts))), str(max(counts))]
    assert (sent["lowest"], sent["skipped"], len(sent["line"].split())) == (["0", "5"], False, len(counts))
    page.go_to("1e6")
    page.run(0.1)
    assert graphs(page)[-1]["skipped"]
    page.send("watch-graph", on=False)
    page.send("step")
    page.run(0.1)
    assert (len(graphs(page)), page.board.wait(page.now)) == (2, None)


def in_view(page):
    bounds = page.context.document.universe.bounds
    return bounds.overlap(page.context.viewport.cells_in_view) == bounds


def test_follow_glides_evenly_after_a_glider_and_then_rests(page):
    page.paste(GLIDER)
    page.send("follow", on=True)
    play(page, 20, 4)
    places = []
    for _ in range(60):
        page.run(1 / 60)
        places.append(page.context.viewport.centre[0] / CELL)
    pace = 20 / 4 / 60
    assert all(0.85 * pace < after - before < 1.15 * pace for before, after in pairwise(places))
    page.send("pause")
    page.run(3)
    assert page.board.wait(page.now) is None


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("speed", [60, 1000, 2**20])
def test_follow_never_loses_a_glider(page, speed, calm):
    page.paste(GLIDER)
    page.send("preferences", reduced_motion=calm, touch=False)
    page.send("follow", on=True)
    play(page, speed, 0)
    for _ in range(100):
        page.run(1 / 60)
        assert in_view(page)


def test_follow_leaves_an_oscillator_still(page):
    page.send("open-lexicon", slug="pentadecathlon")
    window = page.context.viewport.window
    page.send("follow", on=True)
    play(page, 20, 2)
    assert page.context.viewport.window == window


def test_follow_zooms_out_for_growth(page):
    page.send("open-lexicon", slug="gosper-glider-gun")
    page.send("follow", on=True)
    play(page, 300, 3)
    page.send("pause")
    page.run(0.1)
    assert page.context.document.universe.bounds.height > 100
    assert in_view(page)


@pytest.mark.parametrize(("kind", "fields"), [("pan", {"dx": 5, "dy": 0}), ("zoom", {"factor": 4})])
def test_panning_or_zooming_into_the_pattern_ends_follow(page, kind, fields):
    page.send("open-lexicon", slug="gosper-glider-gun")
    page.send("follow", on=True)
    play(page, 20, 0.2)
    assert page.status["following"]
    page.send(kind, **fields)
    window = page.context.viewport.window
    page.run(1)
    assert (page.status["following"], page.context.viewport.window) == (False, window)
