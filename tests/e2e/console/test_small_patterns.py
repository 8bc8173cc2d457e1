"""Small patterns in Pyodide, whose NumPy indexes with 32 bits."""

from playwright.sync_api import expect

from e2e.actions import from_menu

CODE = (
    "p = playlife.read('b2o$2o$bo!').shift(2**40, 0); u = playlife.load(p); u.advance(100); "
    "(p.after(1).after(99) == u.snapshot(), p.after(1103).population, playlife.identify('pulsar').rules)"
)


def test_a_bitmap_runs_and_is_identified_in_the_browser(reuse):
    app = reuse("#lexicon=glider")
    from_menu(app, "Python console")
    field = app.page.get_by_role("textbox", name="Python code")
    field.fill(f"import playlife; {CODE}")
    field.press("Enter")
    expect(app.page.locator("#console-log").locator(".printed, .problem")).to_have_text(
        "(True, 116, ('B3/S23', 'B3578/S023678'))", timeout=60_000
    )
