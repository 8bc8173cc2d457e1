import pytest

from playlife.app.page.shell.figures import brief
from playlife.engine import Simulation
from playlife.errors import MemoryBudgetError, PatternError
from playlife.text.generations import parse_destination

GLIDER = "bo$2bo$3o!"


@pytest.fixture
def crawl(monkeypatch):
    """Slices that finish nothing and one generation by turns, whatever the clock says."""
    advance, slices = Simulation.advance_within, []

    def slowly(universe, generations, _seconds):
        slices.append(generations)
        return 0 if len(slices) % 2 else advance(universe, min(generations, 1), float("inf"))

    monkeypatch.setattr(Simulation, "advance_within", slowly)


@pytest.mark.parametrize(
    ("text", "generation"),
    [
        *(
            (text, 10**6)
            for text in ("1000000", " 1,000,000 ", "1 000 000", "1E+6", "10⁶", "１，０００，０００")
        ),
        *((text, 1_500_000) for text in ("1.5e6", "1.5 × 10⁶", "15000000e-1")),
        *((text, 2**40) for text in ("2^40", "2 ** 40")),
        ("1e23", 10**23),
        ("9007199254740993", 2**53 + 1),
        (str(2**256 - 1), 2**256 - 1),
        ("0", 0),
        ("+500", 507),
        ("+2^10", 1031),
        ("-5", 2),
    ],
)
def test_reads(text, generation):
    assert parse_destination(text, 7) == generation


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (["", "  "], "Type a generation"),
        (["soon", "1,5", "1.000.000", "2^", "2^-1", "2^3^4", "+", "--1", "inf", "0x10"], "not a generation"),
        (["1.5", "1e-3", "1.2345e3", "1e-99999999"], "not a whole number"),
        (["2^256", "2^99999999", "1e99999999", "+1e78", "9" * 99 + "^" + "9" * 99], r"below 2\^256"),
        (["9" * 5000], "at most 200 characters"),
    ],
)
def test_refuses(texts, reason):
    for text in texts:
        with pytest.raises(PatternError, match=reason):
            parse_destination(text, 0)


def test_it_arrives_exactly_as_one_undo_step(page):
    page.paste(GLIDER)
    start = page.cells
    page.send("play")
    page.go_to("4e3")
    assert (page.generation, page.status["running"], page.status["destination"]) == (4000, False, "")
    assert page.cells == {(x + 1000, y + 1000) for x, y in start}
    assert page.view.x < 1000 < page.view.x + page.view.width
    page.send("undo")
    assert (page.generation, page.cells) == (0, start)


def test_an_earlier_generation_is_replayed(page):
    page.paste("b2o$2o$bo!")
    page.go_to("50")
    early = page.cells
    page.go_to("300")
    page.go_to("-250")
    assert (page.generation, page.cells) == (50, early)
    page.send("undo")
    assert page.generation == 300
    page.go_to("0")
    assert (page.generation, page.population) == (0, 5)


def test_a_replay_never_leaves_out_what_was_drawn(page):
    page.paste(GLIDER)
    seen = {}
    for generation in (4, 8, 12, 16, 20, 24):
        page.go_to(str(generation))
        if generation in (8, 16):
            page.drag((20, 20 * generation), (52, 20 * generation))
        seen[generation] = page.cells
    for generation in (12, 20, 16, 4, 24, 8):
        page.go_to(str(generation))
        assert (page.generation, page.cells) == (generation, seen[generation])


def test_there_is_nothing_before_the_start(page):
    page.paste("#CXRLE Gen=1000\nx = 3, y = 1\n3o!")
    page.send("play")
    page.go_to("999")
    assert "starts at generation 1,000" in page.said("go-to-refused")[0]
    assert (page.generation, page.status["running"]) == (1000, True)


@pytest.mark.usefixtures("crawl")
def test_it_shows_progress_with_few_pictures_and_cancels(page):
    page.paste(GLIDER)
    page.send("go-to", text="100")
    page.run(1)
    assert page.status["destination"] == "100"
    assert 0.25 < page.status["progress"] <= 0.3
    assert 5 < page.pictures < 12
    page.send("visible", visible=False)
    assert (page.board.hurried, page.board.wait(page.now)) == (False, None)
    page.send("visible", visible=True)
    page.send("pause")
    page.run(1)
    assert (page.generation, page.population, page.status["destination"]) == (30, 5, "")


@pytest.mark.usefixtures("crawl")
@pytest.mark.parametrize("change", ["random", "clear", "undo", "reset"])
def test_changing_the_board_ends_it(page, change):
    page.paste(GLIDER)
    page.send("go-to", text="100")
    page.run(0.1)
    page.send(change)
    page.run(0.1)
    assert (page.generation, page.status["destination"]) == (0, "")


@pytest.mark.usefixtures("crawl")
def test_a_slow_step_is_sliced_and_no_press_is_lost(page):
    page.paste(GLIDER)
    page.board.handle({"type": "step"})
    assert (page.generation, page.status["destination"]) == (0, "1")
    page.send("step")
    assert (page.generation, page.status["destination"]) == (2, "")


def test_the_memory_budget_stops_it_with_the_pattern_intact(page, monkeypatch):
    def exhaust(*_):
        raise MemoryBudgetError.over(2**20)

    page.paste(GLIDER)
    monkeypatch.setattr(Simulation, "advance_within", exhaust)
    page.go_to("1e9")
    assert page.said("error") == ["This pattern needs more than the memory budget of 1 MiB."]
    assert (page.population, page.status["destination"]) == (5, "")


def test_huge_figures_are_shortened_and_say_so():
    figures = [10**12 - 1, 10**15, 15 * 10**14, 10**15 + 1, 2**64]
    assert [brief(str(figure)) for figure in figures] == [
        "999,999,999,999",
        "1 × 10¹⁵",
        "1.5 × 10¹⁵",
        "1.000… × 10¹⁵",
        "1.844… × 10¹⁹",
    ]
