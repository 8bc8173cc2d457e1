import pytest

from playlife.app.board.document.edit_limit import EditLimit
from playlife.app.board.modes.mode import Mode
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot

ENTER = {
    "why": lambda page: page.send("enter-mode", mode="why"),
    "captions": lambda page: page.send("enter-mode", mode="captions"),
    "present": lambda page: page.send("enter-mode", mode="present"),
    "lab": lambda page: page.send("open-lab", lab="classic"),
    "tour": lambda page: page.send("take-tour", stop=0),
}


@pytest.mark.parametrize("first", ENTER)
def test_entering_a_mode_leaves_the_last_but_for_the_tour_and_a_presented_lab(new_page, first):
    for second in ENTER.keys() - {first}:
        page = new_page()
        ENTER[first](page)
        ENTER[second](page)
        stays = first == "tour" or (first, second) == ("lab", "present")
        assert page.status["modes"] == ([first, second] if stays else [second])
        assert bool(page.status["lab"]) == ("lab" in page.status["modes"])


def test_the_tour_is_active_while_the_board_is_one_of_its_stops(page):
    ENTER["tour"](page)
    ENTER["present"](page)
    page.send("turn-step", change=1)
    assert page.status["modes"] == ["tour", "present"]
    page.paste("3o!")
    assert page.status["modes"] == ["present"]
    page.send("undo")
    assert page.status["modes"] == ["tour", "present"]


@pytest.mark.parametrize("mode", ["why", "captions", "present"])
def test_presses_do_not_draw_until_a_tool_is_chosen(page, mode):
    ENTER[mode](page)
    page.drag(page.at(0, 0))
    assert page.population == 0
    page.send("tool", tool="draw")
    page.drag(page.at(0, 0))
    assert (page.population, page.status["modes"]) == (1, [])


def test_the_board_decides_what_a_toggle_does(page):
    for expected in (["why"], []):
        page.send("enter-mode", mode="why", toggle=True)
        assert page.status["modes"] == expected


BLOCK = {(10, 0), (11, 0), (10, 1), (11, 1)}
REGION = Rect(-4, -4, 8, 8)


class Exercise(Mode):
    name = "exercise"

    def __init__(self, limit):
        self.edit_limit = limit


def limit(page, most_cells=None):
    page.load(Snapshot(Quadtree.from_cells([(x, y, 1) for x, y in BLOCK])))
    page.context.modes.enter(Exercise(EditLimit(page.context.document.start, REGION, most_cells)))


def cells(page):
    """Without placing a floating pattern, as `page.cells` would."""
    return {(int(x), int(y)) for x, y, _ in page.context.document.universe.snapshot().cells.cells()}


def with_tool(tool):
    def drag(page, x):
        page.send("tool", tool=tool)
        page.drag(page.at(x, 0), page.at(x + 2, 0))

    return drag


def paste(page, x):
    page.send("paste", text="3o!", floating=True)
    page.send("nudge", dx=x - page.context.document.floating_owner.floating.frame.x, dy=0)
    page.send("confirm")


def fill(page, x):
    with_tool("select")(page, x)
    page.send("fill", percent=100, seed="1", symmetry="none")


def keyboard(page, x):
    page.send("cursor")
    page.send("nudge", dx=x, dy=0)
    for _ in range(3):
        page.send("confirm")
        page.send("nudge", dx=1, dy=0)


def script(page, code):
    page.send("run-script", code=code, seconds=30)


def console(page, x):
    script(page, f"board.set_array([[1, 1, 1]], {x}, 0)")


def console_then_run(page, x):
    script(page, f"board.set_array([[1, 1, 1]], {x}, 0)\nboard.advance(2)")


# Each adds three cells in a row, from column x.
WAYS = [*map(with_tool, ("draw", "line", "rectangle")), paste, fill, keyboard, console, console_then_run]


@pytest.mark.parametrize("add_three", WAYS)
def test_every_way_of_editing_keeps_to_the_region_and_the_number(new_page, add_three):
    def added(x, most_cells):
        page = new_page()
        page.send("fit")
        limit(page, most_cells)
        add_three(page, x)
        assert page.status["modes"] == ["exercise"]
        return cells(page) - BLOCK, repr(page.received)

    assert len(added(0, 3)[0]) == 3
    too_many, said = added(0, 2)
    assert len(too_many) <= 2 and "too many cells" in said
    outside, said = added(-12, 3)
    assert not outside and "marked area" in said


def test_erasing_moving_and_changing_the_rule_are_limited_too(page):
    limit(page)
    latest = page.context.document.history.latest
    with_tool("erase")(page, 10)
    page.send("select-all")
    page.send("nudge", dx=-10, dy=0)
    assert page.status["holding"] == "selection"
    page.send("clear-inside")
    page.send("draft-text", serial=0, text="HighLife")
    page.send("use-rule", sure=False)
    page.send("record-history", on=True)
    assert page.said("error")[-1] == "The rule cannot be changed here."
    script(page, "board.rule = 'B36/S23'")
    assert (cells(page), page.status["rule"]) == (BLOCK, "B3/S23")
    assert page.context.document.history.latest is latest
    assert page.said("rule-refused") == ["The rule cannot be changed here."]


def test_a_limited_board_runs_and_is_renamed_but_is_edited_only_at_its_start(page):
    limit(page, 1)
    page.send("step")
    page.send("edit-details", name="Mine", author="", comments="")
    page.drag(page.at(0, 0))
    assert page.said("error") == ["Only the start can be edited here. Press Reset first."]
    page.send("reset")
    for x in (0, 0, 1):  # Erasing a cell gives it back.
        page.drag(page.at(x, 0))
    assert (cells(page) - BLOCK, page.status["name"]) == ({(1, 0)}, "Mine")


@pytest.mark.parametrize("message", ["clear", "random", "undo"])
def test_another_board_ends_the_limit(page, message):
    limit(page, 1)
    page.send(message)
    assert (page.status["modes"], page.context.document.edit_limits) == ([], [])


def test_undoing_to_before_the_mode_began_ends_it(page):
    page.drag(page.at(10, 0))
    page.context.modes.enter(Exercise(EditLimit(page.context.document.start, REGION)))
    page.send("undo")
    assert page.status["modes"] == []
