"""The code editor in the real page, by way of the console."""

import json

from playwright.sync_api import expect

from e2e.actions import code_field, expect_code, from_menu
from paths import DATA

PROGRAM = "for n in [0]:\n    # 😀\n    1 / n"


def test_the_keyboard_indents_runs_and_leaves_and_files_open_without_running(visit, tmp_path):
    app = visit("#lexicon=glider")
    page, field = app.page, code_field(app)
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some(each => /codemirror/.test(each.name))"
    )
    from_menu(app, "Python console")
    expect(field).to_be_focused()
    stage, console = (page.locator(each).bounding_box() for each in (".stage", "#console"))
    assert console["x"] >= stage["x"] + stage["width"]
    assert console["height"] == stage["height"]

    page.keyboard.type("for n in [0]:\n# 😀\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("1 / n")
    expect_code(app, PROGRAM.replace("    1", "1"))
    page.keyboard.press("Tab")
    expect_code(app, PROGRAM)
    expect(page.locator(".cm-lineNumbers .cm-gutterElement").last).to_have_text("3")
    expect(field.get_by_text("for", exact=True)).to_have_css("color", "rgb(143, 29, 134)")
    page.keyboard.press("Control+Enter")
    expect(field.locator(".cm-errorLine")).to_have_text("1 / n")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#console-log")).to_be_focused()

    with page.expect_download() as download:
        app.button("Save as a .py file").click()
    assert download.value.suggested_filename == "my_console.py"
    assert download.value.path().read_text("utf-8") == PROGRAM + "\n"

    field.press("Escape")
    field.press("Escape")
    expect(page.locator("#console")).to_be_hidden()
    expect(page.locator("#panel")).to_be_visible()
    (tmp_path / "walk.py").write_bytes("# 走\r\nboard.advance(4)".encode("utf-8-sig"))
    page.set_input_files("#file", tmp_path / "walk.py")
    expect_code(app, "# 走\nboard.advance(4)")
    expect(page.locator("#console-log .code")).to_have_count(1)
    app.button("Run").click()
    app.expect(generation=4)


def test_code_outlives_examples_a_reload_and_another_tab_and_is_listed_in_mine(own_browser):
    frozen = {}
    for name in ("console-code-v1.json", "code-v2.json"):
        frozen |= json.loads((DATA / name).read_bytes())
    unreadable = {"playlife-code-a": "{", "playlife-code-b": '{"version": 3, "time": 9e12, "code": "newer"}'}
    app = own_browser("#lexicon=glider")  # In a reused browser, later tests would get this test's clock.
    page, field = app.page, code_field(app)
    page.clock.set_system_time("2030-01-01")
    page.evaluate("items => Object.assign(localStorage, items)", frozen | unreadable)
    from_menu(app, "Python console")
    expect_code(app, "board.advance(8)\n")
    page.get_by_label("Examples").select_option(label="# 滑翔机 😀")
    expect_code(app, "# 滑翔机 😀\nboard.advance(4)")

    field.fill(PROGRAM)
    expect_code(app, PROGRAM)
    field.fill("mine = '😀'")  # Replacing a whole program keeps it.
    expect_code(app, "mine = '😀'")
    page.get_by_label("Examples").select_option("array")
    field.press("Control+Home")
    page.keyboard.type("# ring\n")
    page.get_by_label("Examples").select_option("census")
    app.button("Back to your code").click()
    expect(field).to_contain_text("# ring")
    page.get_by_label("Examples").focus()
    page.get_by_label("Examples").select_option(label="mine = '😀'")

    other = own_browser()
    from_menu(other, "Python console")
    other.page.get_by_label("Examples").select_option(label="mine = '😀'")
    code_field(other).fill("theirs = 2")
    expect_code(other, "theirs = 2")
    other.page.close()

    page.reload()
    app.wait_until_ready()
    from_menu(app, "Python console")
    expect_code(app, "mine = '😀'")
    app.button("Close editor").click()
    page.click("#tab-mine")
    rows, status = page.locator("#mine-code strong"), page.locator("#mine-status")
    titles = [
        "theirs = 2",
        "# ring",
        "mine = '😀'",
        "for n in [0]:",
        "作业.py",
        "def step(grid):",
        "# 滑翔机 😀",
    ]
    expect(rows).to_have_text(titles)
    assert page.evaluate("({...localStorage})").items() >= (frozen | unreadable).items()

    with page.expect_download() as download:
        app.button("Export all").click()
    app.button("Delete 作业.py").click()
    app.button("Delete for n in [0]:").click()
    app.button("Delete # 滑翔机 😀").click()
    expect(rows).to_have_count(4)
    app.button("Undo delete").click()
    expect(rows).to_have_count(5)
    page.set_input_files("#mine-file", download.value.path())
    expect(status).to_have_text("Items imported: 2. Already here: 5.")
    expect(rows).to_have_text(titles)
    rows.get_by_text("for n in [0]:").click()
    expect_code(app, PROGRAM)
    expect(page.locator("#console-log .code")).to_have_count(0)
    assert app.generation == 0
