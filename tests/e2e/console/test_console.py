"""The Python console in the real page."""

import json
from pathlib import Path

from playwright.sync_api import expect

from e2e.actions import from_menu

NO_STORAGE = """
for (const name of ["indexedDB", "localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
"""


def test_scripts_change_the_board_and_a_runaway_costs_nothing(visit):
    app = visit.blank()
    page = app.page
    page.add_init_script(NO_STORAGE)
    app.open("#lexicon=glider")
    from_menu(app, "Python console")
    field, log = page.get_by_role("textbox", name="Python code"), page.locator("#console-log")

    page.get_by_label("Examples").select_option("array")
    assert "ring" in field.input_value()
    expect(log.locator(".code")).to_have_count(0)

    code = "board.set_array(np.random.default_rng().random((2, 2)) < 1, 20, 20); '<b>' + 'é😀'"
    field.fill(code)
    field.press("Enter")
    expect(log.locator(".printed, .problem")).to_have_text("'<b>é😀'", timeout=30_000)
    app.expect(population=9)
    expect(field).to_have_value(code)

    field.press_sequentially(
        "import statistics; help(board); help(statistics.mean); board.save('a.gif'); board"
    )
    field.press("Enter")
    expect(log.get_by_role("img")).to_have_js_property("naturalWidth", 234, timeout=30_000)
    expect(log).to_contain_text("u.advance(n)")
    expect(log).to_contain_text("mean(data)")
    with page.expect_download() as download:
        app.button("Download a.gif").click()
    assert download.value.path().read_bytes().startswith(b"GIF89a")
    field.press("ArrowUp")
    expect(field).to_have_value(code)

    field.fill("print('Cycle', *playlife.arrays.lifespans(np.pad(playlife.read('glider'), (0, 5)), 99))")
    field.press("Enter")
    expect(log).to_contain_text("Cycle 0 32", timeout=30_000)

    field.fill("for n in [0]:")
    field.press("Enter")
    field.press_sequentially("1 / n")
    field.press("Control+Enter")
    expect(log.locator(".problem")).to_contain_text("ZeroDivisionError")

    field.fill("board.advance(5)\nwhile True: pass")
    app.button("Run").click()
    app.button("Stop").click()
    expect(log).to_contain_text("Stopped.")
    app.wait_until_ready()
    field.fill("board.advance(4)")
    field.press("Enter")
    app.expect(generation=4, population=9)
    app.button("Undo").click()
    app.button("Undo").click()
    app.expect(generation=0, population=5)


def test_typed_code_outlives_examples_a_reload_and_another_tab(visit_on_disk):
    frozen = json.loads((Path(__file__).parents[2] / "data/console-code-v1.json").read_text("utf-8"))
    unreadable = {"playlife-code-a": "{", "playlife-code-b": '{"version": 2, "time": 9e12, "code": "newer"}'}
    app = visit_on_disk("#lexicon=glider")
    page, field = app.page, app.page.locator("#console-code")
    page.evaluate("items => Object.assign(localStorage, items)", frozen | unreadable)
    from_menu(app, "Python console")
    expect(field).to_have_value("# 滑翔机 😀\nboard.advance(4)")

    field.fill("mine = '😀'")
    page.get_by_label("Examples").select_option("array")
    edited = "# ring\n" + field.input_value()
    field.fill(edited)
    page.get_by_label("Examples").select_option("census")
    expect(page.locator("#console-drafts button")).to_have_text(["# ring", "mine = '😀'", "# 滑翔机 😀"])
    app.button("# ring").click()
    expect(field).to_have_value(edited)
    app.button("mine = '😀'").click()

    other = visit_on_disk()
    from_menu(other, "Python console")
    other.button("mine = '😀'").click()
    other.page.fill("#console-code", "theirs = 2")
    other.page.close()

    page.reload()
    app.wait_until_ready()
    from_menu(app, "Python console")
    expect(field).to_have_value("mine = '😀'")
    expect(page.locator("#console-drafts button")).to_have_text(["theirs = 2", "# ring", "# 滑翔机 😀"])
    expect(page.locator("#console-log .code")).to_have_count(0)
    assert app.generation == 0
    assert page.evaluate("({...localStorage})").items() >= (frozen | unreadable).items()
