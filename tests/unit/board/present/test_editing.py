"""Captions, labels and steps, made without typing a script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playlife.scripts import reader, syntax
from playlife.scripts.editor import Editor
from playlife.scripts.vocabulary import SHAPES

GLIDER = "#C A question.\nx = 3, y = 3\nbo$2bo$3o!"


@pytest.fixture
def editing(page):
    page.paste(GLIDER)
    page.send("enter-mode", mode="captions")
    return page


def labels(page):
    return {
        each["text"]: page.context.viewport.cell_at(each["x"], each["y"]) for each in page.status["labels"]
    }


def add_step(page, generation, caption):
    page.go_to(str(generation))
    page.send("add-step", caption=caption)


def test_a_label_is_added_moved_reworded_and_deleted(editing):
    page, cell = editing, editing.context.viewport.cell_at(500, 200)
    page.drag((500, 200))
    page.send("add-label", text="Here", x=500, y=200)
    assert (labels(page), page.population) == ({"Here": cell}, 5)
    page.send("move-label", index=0, dx=33, dy=-16)
    page.send("move-label", index=0, dx=0, dy=2)
    page.send("reword-label", index=0, text='The "#1" {best} ]]')
    assert labels(page) == {"The “#1” {best} ]]": (cell[0] + 2, cell[1])}
    page.send("reword-label", index=0, text="")
    assert page.context.document.comments == ("A question.",)
    page.send("reword-label", index=0, text="gone")
    page.send("undo")
    assert len(labels(page)) == 1


def test_steps_reach_a_friend_from_their_start(editing, friend):
    page = editing
    page.send("add-step", caption="First")
    page.send("speed", index=3)
    page.send("zoom", factor=0.5)
    page.send("pan", dx=-80, dy=0)
    add_step(page, 20, "Second\nline")
    view = page.context.viewport.window
    page.send("set-loop", on=True)
    page.send("set-autoplay", on=True)
    friend.send("open-link", link="#" + page.share("start"))
    assert (friend.generation, friend.status["running"], friend.status["caption"]) == (0, True, "First")
    assert friend.status["card"]["about"] == "A question."
    friend.run(5)
    assert (friend.generation, friend.status["rate"], friend.status["caption"]) == (20, "10", "Second\nline")
    assert friend.context.viewport.window == view
    friend.run(1.5)
    assert (friend.generation, friend.status["caption"]) == (0, "First")


def test_steps_are_kept_in_order_and_the_loop_follows_the_last(editing):
    page = editing
    page.send("set-caption", step=0, text="Late")
    add_step(page, 30, "Late")
    page.send("set-loop", on=True)
    add_step(page, 10, "Early")
    add_step(page, 10, "Again")
    add_step(page, 50, "Last")
    page.send("set-caption", step=2, text="Once more")
    page.send("delete-step", step=3)
    assert page.status["outline"]["steps"] == [
        ["0", ""],
        ["10", "Early"],
        ["10", "Once more"],
        ["50", "Last"],
    ]
    assert page.status["outline"]["loop"] == "51"


def test_steps_with_the_same_caption_keep_their_generations(editing, friend):
    for generation in (10, 20):
        add_step(editing, generation, "Look")
    friend.paste("#" + editing.share("start"))
    for generation in (10, 20):
        friend.send("turn-step", change=1)
        friend.arrive()
        assert (friend.generation, friend.status["caption"]) == (generation, "Look")
    friend.send("play")
    friend.run(3)
    assert (friend.generation > 20, friend.status["caption"]) == (True, "Look")


@pytest.mark.parametrize("screen", [(1000, 650), (375, 220)])
@pytest.mark.parametrize("factor", [2, 1 / 3.5, 1 / 32])
def test_labels_are_clear_in_a_step_at_another_zoom(editing, friend, screen, factor):
    for words, x in (("Nose", 400), ("Tail", 430)):
        editing.send("add-label", text=words, x=x, y=300)
    editing.send("zoom", factor=factor)
    add_step(editing, 0, "Look")
    friend.resize(*screen)
    friend.paste("#" + editing.share("start"))
    friend.run(0.1)
    nose, tail = friend.status["labels"]
    assert (nose["opacity"], tail["opacity"]) == (1, 1)
    assert abs(nose["x"] - tail["x"]) > 45 or abs(nose["y"] - tail["y"]) > 22


def test_a_label_at_the_side_of_a_wide_step_is_whole_on_a_phone(editing, friend):
    editing.send("add-label", text="Far side", x=780, y=300)
    add_step(editing, 0, "Look")
    friend.resize(375, 300)
    friend.paste("#" + editing.share("start"))
    friend.run(0.1)
    (label,) = friend.status["labels"]
    assert 300 < label["x"] < 375 - 35


def test_a_step_and_a_label_made_close_up_on_a_small_screen_are_understood(editing):
    editing.resize(375, 90)
    editing.send("zoom", factor=8)
    editing.send("add-label", text="Here", x=180, y=40)
    add_step(editing, 0, "Look")
    assert (list(labels(editing)), editing.status["card"]["remarks"]) == (["Here"], [])


def test_a_step_from_a_wide_view_is_whole_in_a_tall_one(page):
    page.resize(360, 140)
    page.send("open-lexicon", slug="gosper-glider-gun")
    page.send("add-step", caption="")
    page.resize(360, 500)
    page.send("reset")
    bounds = page.context.document.universe.bounds
    assert page.context.viewport.directed
    assert page.context.viewport.cells_in_view.overlap(bounds) == bounds


def test_a_script_does_not_steer_while_it_is_edited(editing):
    page = editing
    add_step(page, 10, "Wait")
    page.send("set-loop", on=True)
    page.send("play")
    page.run(1)
    assert page.generation > 20


def test_a_loop_needs_a_generation(editing):
    editing.send("set-loop", on=True)
    assert editing.said("error") == [
        "First run to the generation at which it should start again, or add a step."
    ]
    editing.go_to("4")
    editing.send("set-loop", on=True)
    assert editing.status["outline"]["loop"] == "4"


def test_other_commands_survive_and_do_not_shape_a_new_label():
    written = ["[[ THEME Book typo LABELT 5 9 0 LABELALPHA 0.5 ARROW 1 2 3 4 8 POI Z 2 ]] words"]
    comments = Editor(Editor(written, (0, 0), 20).add_label("New", (1, 2), 8), (0, 0), 20).set_caption(
        0, "Hi"
    )
    prose, commands = syntax.split(comments)
    script = reader.read(commands)
    assert prose == ("words",)
    assert set(map(str, commands)) >= set(map(str, syntax.split(written).commands))
    assert (script.labels[0].style.span, script.labels[0].style.opacity) == (None, 1)
    assert script.waypoints[0].caption == "Hi"


@given(st.text(st.sampled_from('ab "#[]{}\n漢N'), max_size=20))
def test_any_caption_comes_back_as_text(text):
    prose, commands = syntax.split(Editor([], (0, 0), 20).set_caption(0, text))
    script = reader.read(commands)
    wanted = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    caption = syntax.filled(script.waypoints[0].caption, {"N": "name"})
    assert caption.replace("“", '"').replace("”", '"') == wanted
    assert (prose, script.unread) == ((), [])


WORDS = [
    *SHAPES,
    "0",
    "1",
    "-2",
    "1/0",
    "9" * 30,
    "1/4",
    "OFF",
    "FIXED",
    "ALL",
    '"a',
    'b"',
    '"c"',
    "[[",
    "]]",
    "2o!",
]


@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_any_script_is_read_and_can_be_edited(words):
    comments = ["[[ " + " ".join(words)]
    before = reader.read(syntax.split(comments).commands)
    after = Editor(Editor(comments, (0, 0), 20).add_label("New", (1, 2), 8), (0, 0), 20).script
    assert after.labels[-1].text == "New"
    assert len(after.waypoints) == len(before.waypoints)


def test_the_tour_is_captions_and_undo_goes_back_through_it(page):
    page.drag(page.at(0, 0))
    page.send("take-tour", stop=0)
    page.send("turn-step", change=1)
    assert (page.population, page.status["step"], page.status["card"]["steps"]) == (3, 1, 4)
    assert page.status["caption"].startswith("The blinker repeats\n")
    page.send("undo")
    assert (page.population, page.status["step"]) == (4, 0)
    page.send("undo")
    assert (page.population, page.status["card"]) == (1, None)


def test_leaving_the_tour_returns_to_the_board_its_view_and_its_undo_steps(page):
    page.paste("3o!")
    page.send("step")
    page.send("pan", dx=100, dy=0)
    cells, view = page.cells, page.view
    page.send("take-tour", stop=0)
    for _ in range(3):
        page.send("step")
        page.drag(page.at(8, 8))
        page.send("turn-step", change=1)
    page.send("play")
    page.send("close-card")
    assert (page.cells, page.view, page.generation, page.status["running"]) == (cells, view, 1, False)
    page.send("close-card")
    page.send("undo")
    assert (page.population, page.generation) == (3, 0)


def test_a_caption_is_on_the_board_at_each_keystroke_and_is_one_undo_step(editing):
    page = editing
    add_step(page, 0, "Start")
    page.go_to("8")
    for words, steps in (("G", [["8", "G"]]), ("", []), ("Go", [["8", "Go"]])):
        page.send("add-step", caption=words, draft=1, typing=True)
        assert page.status["outline"]["steps"] == [["0", "Start"], *steps]
    page.send("undo")
    assert (page.status["outline"]["steps"], page.generation) == ([["0", "Start"]], 8)


def test_add_a_step_moves_a_typed_caption_to_the_present_generation(editing):
    page = editing
    add_step(page, 0, "Start")
    page.send("add-step", caption="Later", draft=1, typing=True)
    page.go_to("8")
    page.send("add-step", caption="Later", draft=1)
    assert page.status["outline"]["steps"] == [["0", "Start"], ["8", "Later"]]


def test_retyping_a_label_from_nothing_spares_the_next_one(editing):
    page = editing
    for draft, words in ((1, "A"), (1, "An"), (2, "B")):
        page.send("add-label", text=words, x=500, y=100 * draft, draft=draft)
    assert list(labels(page)) == ["An", "B"]
    for words in ("", "C"):
        page.send("reword-label", index=0, text=words, draft=3)
    assert list(labels(page)) == ["C", "B"]


def test_a_draft_does_not_carry_its_script_to_another_board(editing):
    page = editing
    page.send("set-caption", step=0, text="Glider", draft=1)
    page.paste("#C Three cells.\n3o!")
    page.send("set-caption", step=0, text="Blinker", draft=1)
    assert (page.status["card"]["about"], page.status["caption"]) == ("Three cells.", "Blinker")
