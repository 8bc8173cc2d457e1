"""More stays short, and repeats nothing that is on screen."""

import pytest
from playwright.sync_api import expect

from e2e.actions import expect_running, from_menu, show_export


def menu_items(app):
    """The ids of the items under More, which are at most ten."""
    app.button("More").click()
    expect(app.button("Help")).to_be_visible()
    items = app.page.locator("#menu :is(button, a):visible").evaluate_all("all => all.map((each) => each.id)")
    app.page.keyboard.press("Escape")
    assert len(items) <= 10, items
    return set(items)


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (375, 553)])
def test_more_has_at_most_ten_items_and_none_that_is_on_screen(reuse, width, height):
    app = reuse("#lexicon=glider")
    page, narrow = app.page, width == 375
    if narrow:
        app.button("Close panel").click()  # It would become a sheet over the page.
    app.resize(width, height)
    expect(page.locator("#show-open")).to_be_visible(visible=not narrow)
    items = menu_items(app)
    assert "save-as" in items
    assert ("show-open" in items) == narrow == page.is_hidden("#show-open")
    assert not items & {"open", "open-folder", "paste", "save", "show-export", "show-rules", "go-to"}

    show_export(app)
    expect(page.locator("#export-box")).to_be_visible()
    page.keyboard.press("Escape")
    expect(app.button("More")).to_be_focused()
    with page.expect_file_chooser():
        from_menu(app, "Open a file")

    # A phone hides the Rule button during a run, so More offers it.
    app.button("Play Life").click()
    expect_running(app)
    assert ("show-rules" in menu_items(app)) == narrow == page.is_hidden("#rule-chip")
