import pytest

from playlife.app.messages.playback import FLAT_OUT, SPEEDS
from playlife.engine import Simulation
from playlife.errors import MemoryBudgetError


def play(page, speed):
    page.paste("#lexicon=blinker")  # It is known never to end, so no check for an ending asks for frames.
    page.send("speed", index=SPEEDS.index(speed))
    page.send("play")


@pytest.fixture
def endless_slices(monkeypatch):
    """Slices are measured by the real clock, which a busy machine would let into these tests."""
    monkeypatch.setattr("playlife.app.board.playback.playback.SLICE_SECONDS", float("inf"))
    monkeypatch.setattr("playlife.app.board.playback.playback.LONG_SLICE_SECONDS", float("inf"))


@pytest.mark.usefixtures("endless_slices")
@pytest.mark.parametrize("hertz", [30, 144])
@pytest.mark.parametrize("speed", [1, 20, 1000])
def test_keeps_pace_without_drift(page, speed, hertz):
    page.resize(40, 40)
    play(page, speed)
    page.run(1, hertz)
    start = page.generation
    page.run(5, hertz)
    assert abs(page.generation - start - 5 * speed) <= 1


@pytest.mark.usefixtures("endless_slices")
def test_jitter_does_not_make_it_stutter(page):
    play(page, 60)
    for frame in range(30):
        page.board.frame(frame / 60 + (-1) ** frame * 0.001)
        assert page.generation == frame + 1


def test_a_stall_ends_in_no_burst(page):
    play(page, 20)
    page.board.frame(0)
    page.board.frame(60)
    assert 2 <= page.generation <= 4


@pytest.mark.usefixtures("endless_slices")
def test_a_slow_speed_sleeps_between_generations(page):
    play(page, 1)
    page.run(2.5)
    assert page.generation == page.pictures == 3
    assert page.frames <= 7


def test_flat_out_runs_one_short_slice_a_frame(page, monkeypatch):
    slices = []
    monkeypatch.setattr(Simulation, "advance_within", lambda _, *asked: slices.append(asked) or 0)
    play(page, SPEEDS[FLAT_OUT])
    page.run(0.1)
    assert len(slices) == 6
    assert all(count == 1024 and seconds <= 0.01 for count, seconds in slices)


@pytest.mark.usefixtures("endless_slices")
def test_each_speed_is_faster_than_the_one_before(page, monkeypatch):
    asked, universe = [], page.context.document.universe
    monkeypatch.setattr(universe, "advance_within", lambda count, seconds: asked.append(count) or count)
    totals = []
    for speed in SPEEDS:
        play(page, speed)
        page.run(2)
        totals.append(sum(asked))
        asked.clear()
    assert totals == sorted(set(totals))
    assert totals[-1] == 120 * 2**64


def test_a_slow_leap_is_finished_before_the_next(page, monkeypatch):
    asked, answers = [], iter([0, 96, 4000, 0])
    monkeypatch.setattr(
        Simulation, "advance_within", lambda _, count, s: asked.append(count) or next(answers)
    )
    play(page, 4096)
    page.run(4 / 60)
    assert asked == [4096, 4096, 4000, 4096]


def test_a_paused_board_needs_no_frames(page):
    play(page, 60)
    page.run(0.1)
    assert page.send("pause") == [{"type": "status", "running": False}]
    assert page.board.wait(page.now) is None


def test_a_hidden_board_needs_no_frames_but_answers(page):
    play(page, 60)
    page.send("visible", visible=False)
    page.run(1)
    assert page.frames == page.generation == 0
    page.send("visible", visible=True)
    page.run(0.1)
    assert page.generation > 0
    page.send("visible", visible=False)
    page.send("clear")
    assert page.population == 0


@pytest.mark.usefixtures("endless_slices")
def test_step_pauses_and_status_holds_only_what_changed(page):
    play(page, 60)
    changed = {"running": False, "generation": "1", "can_step_back": True, "timeline": ("1", "1", "1", "1")}
    assert page.send("step") == [{"type": "status", **changed}]
    assert page.send("pause") == []


def test_reaching_the_memory_budget_pauses_and_says_so(page, monkeypatch):
    def exhaust(*_):
        raise MemoryBudgetError.over(2**20)

    monkeypatch.setattr(Simulation, "advance_within", exhaust)
    play(page, 60)
    page.run(1)
    assert page.said("error") == ["This pattern needs more than the memory budget of 1 MiB."]
    assert (page.status["running"], page.population) == (False, 3)
