"""Running, drawing and moving about, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

from e2e.actions import (
    GLIDER,
    board,
    cells,
    drag,
    expect_live_cell_at,
    expect_running,
    pause,
    spot,
    start_with,
)

R_PENTOMINO = "b2o$2o$bo!"


@pytest.fixture
def app(shared_app):
    start_with(shared_app, GLIDER, population=5)
    return shared_app


def test_step_reset_clear_random_and_undo(app):
    start_with(app, R_PENTOMINO, population=5)
    app.button("Step").click()
    app.button("Step").click()
    app.expect(generation=2, population=7)
    app.button("Reset").click()
    app.expect(generation=0, population=5)
    app.button("Clear").click()
    app.expect(population=0)
    app.button("Random").click()
    expect(app.page.locator("#population")).not_to_have_attribute("data-value", "0")
    app.button("Undo").click()
    app.expect(population=0)
    app.button("Undo").click()
    app.expect(population=5)


def test_a_fast_stroke_has_no_gaps_and_is_one_undo_step(app):
    before = cells(board(app).pattern)
    drag(app, spot(app, -10, -5), spot(app, 10, -5))
    app.expect(population=5 + 21)
    assert cells(board(app).pattern) - before == {(x, -4) for x in range(-9, 12)}
    app.page.keyboard.press("ControlOrMeta+Z")
    app.expect(population=5)


def test_a_click_on_a_live_cell_erases_it(app):
    app.page.mouse.click(*spot(app, 0, -1))
    app.expect(population=4)


def test_drawing_works_while_running(app):
    app.button("Clear").click()
    app.button("Play Life").click()
    expect_running(app)
    drag(app, spot(app, -10, 0), spot(app, 10, 0))
    expect(app.button("Pause")).to_be_visible()
    expect(app.page.locator("#population")).not_to_have_attribute("data-value", "0")
    pause(app)


def test_the_pan_tool_and_the_right_button_move_without_drawing(app):
    drag(app, spot(app), spot(app, 5, 0), button="right")
    app.button("Pan").click()
    expect(app.button("Pan")).to_have_attribute("aria-pressed", "true")
    drag(app, spot(app), spot(app, 0, 7))
    expect_live_cell_at(app, spot(app, 5, 7 - 1))
    assert app.population == 5
    app.button("Fit").click()
    expect_live_cell_at(app, spot(app, 0, -1))


def test_the_wheel_zooms_at_the_pointer(app):
    app.restore_window()
    far_cell = spot(app, 15, 8)
    app.page.mouse.click(*far_cell)
    app.expect(population=6)
    width = board(app).view.width
    app.page.mouse.move(*far_cell)
    app.page.mouse.wheel(0, -240)
    expect_live_cell_at(app, (far_cell[0] + 11, far_cell[1] + 11))
    expect_live_cell_at(app, far_cell)
    assert board(app).view.width == width // 2


def test_the_zoom_buttons_undo_each_other(app):
    view = board(app).view
    app.button("Zoom out").click()
    assert board(app).view.width // 2 == view.width
    app.button("Zoom in").click()
    assert board(app).view == view


def test_the_speed_runs_from_one_a_second_to_powers_of_two_a_frame(app):
    slider, label = app.page.get_by_role("slider", name="Speed"), app.page.locator("#speed-text")
    usual = slider.input_value()
    slider.press("Home")
    expect(label).to_have_text("1 gen/s")
    slider.press("+")
    expect(label).to_have_text("2 gen/s")
    slider.press("End")
    expect(label).to_have_text("2⁶⁴ gen/frame")
    for _ in range(7):
        slider.press("ArrowLeft")
    expect(label).to_have_text("4,096 gen/frame")
    slider.press("-")
    expect(label).to_have_text("Flat out")
    app.button("Play Life").click()
    app.page.wait_for_function("document.getElementById('generation').dataset.value > 20000")
    pause(app)
    expect(app.page.locator("#generation")).to_have_text(f"{app.generation:,}")
    slider.fill(usual)


def test_gollys_keys(app):
    view, keys = board(app).view, app.page.keyboard
    app.page.locator("#board").focus()
    keys.press("]")
    keys.press("ArrowRight")
    moved = board(app).view
    assert moved.width == view.width // 2
    assert moved.x + moved.width / 2 > view.x + view.width / 2 + 1
    app.page.locator("#board").focus()
    keys.press("f")
    assert board(app).view == view
    app.page.locator("#board").focus()
    keys.press("Space")
    app.expect(generation=1)
    keys.press("Enter")
    expect_running(app)
    keys.press("Enter")
    expect(app.button("Play Life")).to_be_visible()


def test_a_focused_button_or_field_keeps_its_keys(app):
    search = app.page.get_by_role("searchbox")
    search.press_sequentially("f [-")
    expect(search).to_have_value("f [-")
    search.clear()
    app.button("Step").press("Enter")
    app.button("Step").press("Space")
    board(app)  # The worker answers in order, so it has now heard every key.
    assert app.generation == 2
    expect(app.button("Play Life")).to_be_visible()


def test_the_panel_starts_open_and_can_be_put_away(app):
    panel = app.page.get_by_role("complementary")
    expect(app.button("Explore")).to_have_attribute("aria-expanded", "true")
    app.button("Close panel").click()
    expect(panel).to_be_hidden()
    expect_live_cell_at(app, spot(app, 0, -1))
    app.button("Explore").click()
    expect(panel).to_be_visible()
