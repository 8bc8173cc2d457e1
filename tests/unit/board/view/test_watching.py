"""The view keeps the action in sight until the user moves it, and tools and speed suit what was opened."""

import pytest

from playlife.app.board.view import follow
from playlife.app.messages.playback import SPEEDS

PHONE = {"width": 390, "height": 664, "ratio": 2}
PAUSED, RUNNING = (110, 8, 220, 8), (60, 8, 66, 8)
ACORNS_BODY_AT_480 = 0.9  # Of its cells. The rest are gliders on their way out.


@pytest.fixture(autouse=True)
def unrationed(monkeypatch):
    """Time passes at once in these tests, so looks must not be spaced by the real clock."""
    monkeypatch.setattr(follow, "_REST_PER_MEASUREMENT", 0)


@pytest.fixture
def phone(page):
    page.resize(**PHONE, inset=PAUSED)
    page.send("preferences", reduced_motion=False, touch=True)
    return page


def share_in_view(page):
    view, cells = page.context.viewport.cells_in_view, page.context.document.universe.cells().tolist()
    return sum(view.holds(x, y) for x, y, _ in cells) / len(cells)


def play(page, slug, seconds):
    page.send("open-lexicon", slug=slug)
    page.send("play")
    page.resize(**PHONE, inset=RUNNING)
    page.run(seconds)


def test_the_acorn_stays_in_view_running_and_paused_and_reset_returns(phone):
    play(phone, "acorn", 0)
    while phone.generation < 480:
        phone.run(0.25)
        assert share_in_view(phone) >= ACORNS_BODY_AT_480
    phone.send("pause")
    phone.resize(**PHONE, inset=PAUSED)
    phone.run(1)
    assert share_in_view(phone) >= ACORNS_BODY_AT_480 and phone.context.viewport.cell_size >= 1.5
    phone.send("reset")
    assert (phone.context.viewport.cell_size, share_in_view(phone)) == (16, 1)


def test_going_to_a_generation_keeps_the_action_too(phone):
    phone.send("open-lexicon", slug="acorn")
    phone.go_to("480")
    phone.run(0.1)
    assert share_in_view(phone) >= ACORNS_BODY_AT_480


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("slug", ["glider", "lwss"])
def test_a_spaceship_is_kept_in_flight_at_its_size(phone, slug, calm):
    phone.send("preferences", reduced_motion=calm, touch=True)
    play(phone, slug, 0)
    for _ in range(40):
        phone.run(0.5)
        assert (share_in_view(phone), phone.context.viewport.cell_size) == (1, 16)


@pytest.mark.parametrize("slug", ["gosper-glider-gun", "pulsar", "twin-bees-shuttle"])
def test_a_gun_or_an_oscillator_gets_a_still_camera(phone, slug):
    play(phone, slug, 6)
    window = phone.context.viewport.window
    for _ in range(20):
        phone.run(0.4)
        assert phone.context.viewport.window == window
    assert phone.context.viewport.cell_size >= 6


def test_the_room_that_a_pause_took_is_used_again(phone):
    play(phone, "sir-robin", 0.2)
    phone.send("pause")
    size = phone.context.viewport.cell_size
    phone.resize(**PHONE, inset=(110, 8, 400, 8))
    phone.run(0.1)
    assert share_in_view(phone) == 1 and phone.context.viewport.cell_size < size
    phone.resize(**PHONE, inset=RUNNING)
    phone.run(0.1)
    assert phone.context.viewport.cell_size == size


@pytest.mark.parametrize(("kind", "fields"), [("pan", {"dx": 5, "dy": 0}), ("zoom", {"factor": 2})])
def test_the_view_is_the_users_once_moved_until_fit(phone, kind, fields):
    play(phone, "glider", 1)
    phone.send(kind, **fields)
    window = phone.context.viewport.window
    phone.run(12)
    assert (phone.context.viewport.window, share_in_view(phone)) == (window, 0)
    phone.send("fit")
    phone.run(12)
    assert share_in_view(phone) == 1


def test_a_finger_pans_what_was_opened_and_draws_on_what_was_cleared(phone):
    phone.send("open-lexicon", slug="gosper-glider-gun")
    window = phone.context.viewport.window
    phone.drag((100, 300), (200, 300), kind="touch")
    assert (phone.status["tool"], phone.population) == ("pan", 36) and phone.context.viewport.window != window
    phone.drag((100, 300), kind="touch")
    assert phone.said("notice") == ["Choose Draw to change the cells."]
    phone.send("clear")
    assert (phone.status["tool"], phone.context.viewport.cell_size) == ("draw", 24)
    for x, y in ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)):
        phone.drag((150 + 24 * x, 250 + 24 * y), kind="touch")
    phone.send("play")
    phone.run(8)
    assert (phone.population, share_in_view(phone)) == (5, 1)


def test_a_mouse_keeps_its_tool_and_clear_chooses_draw(page):
    page.send("open-lexicon", slug="glider")
    assert page.status["tool"] == "draw"
    page.send("tool", tool="select")
    page.send("clear")
    assert page.status["tool"] == "draw"


def test_drawing_on_a_running_board_stops_the_camera(page):
    page.send("open-lexicon", slug="lwss")
    page.send("play")
    page.run(1)
    page.drag((700, 50))
    window = page.context.viewport.window
    page.run(10)
    assert page.context.viewport.window == window


def test_an_entry_has_its_own_speed_and_other_boards_have_the_users(page):
    page.send("speed", index=SPEEDS.index(300))
    page.send("open-lexicon", slug="blinker")
    assert SPEEDS[page.status["speed"]] == 2
    page.send("random")
    assert SPEEDS[page.status["speed"]] == 300


def test_a_selection_is_moved_clear_of_its_bar_once_it_is_made(page):
    page.send("tool", tool="select")
    page.pointer("down", 300, 500)
    page.pointer("move", 400, 590)
    window = page.context.viewport.window
    page.resize(800, 600, inset=(0, 0, 120, 0))
    page.run(0.1)
    assert page.context.viewport.window == window
    page.pointer("up", 400, 590)
    page.run(0.1)
    selection, viewport = page.context.document.selection, page.context.viewport
    assert viewport.cell_at(400, 480)[1] == selection.bottom


@pytest.mark.parametrize(
    ("link", "calm", "running"),
    [
        ("#lexicon=glider&play", False, True),
        ("?play#rle=3o!", False, True),
        ("#rle=3o!&amp;play).", False, True),
        ("#lexicon=glider&play", True, False),
        ("#lexicon=glider&player=1", False, False),
        ("#lexicon=no-such-thing&play", False, False),
    ],
)
def test_a_link_starts_playing_if_it_asks_and_opens(page, link, calm, running):
    page.send("preferences", reduced_motion=calm, touch=False)
    page.send("open-link", link=link, first=True)
    assert page.status["running"] == running
