"""The Python console in the real page."""

from playwright.sync_api import expect

from e2e.actions import expect_code, from_menu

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
    expect(field).to_contain_text("ring")
    expect(log.locator(".code")).to_have_count(0)

    code = "board.set_array(np.random.default_rng().random((2, 2)) < 1, 20, 20); '<b>' + 'é😀'"
    field.fill(code)
    field.press("Enter")
    expect(log.locator(".printed, .problem")).to_have_text("'<b>é😀'", timeout=30_000)
    app.expect(population=9)
    expect_code(app, code)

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
    expect_code(app, code)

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
