"""Patterns coming and going: links, the clipboard and files."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from e2e.actions import GLIDER, board, cells, from_menu, paste, share, start_with
from playlife import formats
from playlife.errors import MAX_FILE_BYTES

REPLICATOR = "#N replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!\n"


@pytest.fixture
def app(shared_app):
    start_with(shared_app, "2o$2o!", population=4)
    return shared_app


def expect_replicator(app):
    app.expect(population=12)
    expect(app.page.locator("#pattern-name")).to_have_text("replicator")
    expect(app.page.locator("#rule")).to_have_text("B36/S23")


@pytest.mark.parametrize(
    ("link", "population", "rule"),
    [
        ("#lexicon=pulsar", 48, "B3/S23"),
        (f"#rle={GLIDER}&rule=B3/S23", 5, "B3/S23"),
        (f"#rle={quote(GLIDER)}&rule={quote('B36/S23', safe='')}", 5, "B36/S23"),
    ],
)
def test_a_new_hash_opens_paused(app, link, population, rule):
    app.button("Play Life").click()
    expect(app.button("Pause")).to_be_visible()
    app.open(link)
    app.expect(generation=0, population=population)
    expect(app.page.locator("#rule")).to_have_text(rule)
    expect(app.button("Play Life")).to_be_visible()


def test_a_query_opens_and_stays_out_of_later_links(visit):
    app = visit(f"?rle={GLIDER}&rule=B3/S23")
    app.expect(population=5)
    expect(app.button("Undo")).to_be_disabled()
    app.page.evaluate("location.hash = 'lexicon=blinker'")
    app.expect(population=3)
    assert share(app) == app.url + "lexicon/blinker/"
    app.button("Share").click()
    app.page.check("#share-play")
    expect(app.page.locator("#share-url")).to_have_value(app.url + "#lexicon=blinker&play")


def test_a_bad_link_says_so_and_leaves_the_board(app):
    cut_off = share(app)[:-4]
    start_with(app, GLIDER, population=5)
    alert = app.page.get_by_role("alert")
    app.open(cut_off)
    expect(alert).to_contain_text("link")
    app.button("Dismiss").click()
    expect(alert).to_be_hidden()
    app.open("#lexicon=<b>no-such-thing")
    expect(alert).to_contain_text("<b>no-such-thing")
    assert app.population == 5
    app.button("blinker").click()
    expect(alert).to_be_hidden()


def test_a_bad_first_link_and_a_refused_clipboard_are_both_explained(visit):
    app = visit.blank()
    app.page.add_init_script("""
        navigator.clipboard.write = () => Promise.reject(new DOMException("No.", "NotAllowedError"));
        document.execCommand = () => false;
    """)
    app.open("#lexicon=no-such-thing")
    expect(app.page.get_by_role("alert")).to_contain_text("no-such-thing")
    app.button("Share").click()
    expect(app.page.locator("#share-result")).to_contain_text("would not copy")
    field = app.page.locator("#share-url")
    expect(field).to_be_focused()
    assert (
        field.evaluate("field => field.selectionEnd - field.selectionStart") == len(field.input_value()) > 0
    )


def test_a_pasted_link_opens(app):
    paste(app, app.url + "#lexicon=pulsar")
    app.expect(population=48)


def test_a_name_is_shown_exactly_as_written(app):
    name = "滑翔机 🚀 {0} <i>"
    start_with(app, f"#N {name}\nx = 3, y = 3\n{GLIDER}", population=5)
    expect(app.page.locator("#pattern-name")).to_have_text(name)
    assert board(app).pattern.name == name


def test_a_megabyte_can_be_pasted(app):
    start_with(app, "x = 1000, y = 1000\n" + "$\n".join(["bo" * 500] * 1000) + "!", population=500_000)


def test_pasted_prose_is_refused_and_stays_in_the_box(app):
    from_menu(app, "Paste")
    box = app.page.get_by_role("textbox", name="A pattern, a rule or a link")
    box.fill("Dear friend, look at this.")
    app.button("Load").click()
    expect(app.page.get_by_role("alert")).to_be_visible()
    assert app.population == 4
    from_menu(app, "Paste")
    expect(box).to_have_value("Dear friend, look at this.")
    app.page.keyboard.press("Escape")


def test_a_file_opens_and_saves_with_the_same_cells(app, tmp_path):
    (tmp_path / "in.rle").write_text(REPLICATOR)
    with app.page.expect_file_chooser() as dialog:
        from_menu(app, "Open a file")
    dialog.value.set_files(tmp_path / "in.rle")
    expect_replicator(app)
    with app.page.expect_download() as download:
        app.button("Save").click()
    assert download.value.suggested_filename == "replicator.rle"
    saved = formats.read(download.value.path().read_bytes())
    assert cells(saved) == cells(board(app).pattern) == cells(formats.read(REPLICATOR))
    assert str(saved.rule) == "B36/S23"


@pytest.mark.parametrize("size", [MAX_FILE_BYTES + 1, 3 * 2**30, 2**32, 2**32 + MAX_FILE_BYTES])
def test_a_file_over_the_limit_is_refused_by_name(app, tmp_path, size):
    with (tmp_path / "huge.rle").open("wb") as huge:
        huge.truncate(size)  # sparse, so it takes no room
    app.page.set_input_files("#file", tmp_path / "huge.rle")
    expect(app.page.get_by_role("alert")).to_contain_text("huge.rle is over the input limit of 512 MiB")
    assert app.population == 4


def test_a_dropped_file_opens(app):
    transfer = app.page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "dropped.rle"));
            return transfer;
        }""",
        REPLICATOR,
    )
    app.page.dispatch_event("#board", "dragover", {"dataTransfer": transfer})
    expect(app.page.locator("#drop-zone")).to_be_visible()
    app.page.dispatch_event("#board", "drop", {"dataTransfer": transfer})
    expect_replicator(app)
    expect(app.page.locator("#drop-zone")).to_be_hidden()
