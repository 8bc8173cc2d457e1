import shutil

import pytest
from playwright.sync_api import expect

from e2e.actions import GLIDER, board, from_menu, paste, start_with
from playlife import formats

RULE = "@RULE {}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
PATTERN = "x = 3, y = 1, rule = {}\nA.B!"


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return [folder / path for path in files]


def drop(app, *paths):
    """A drop from the desktop, which alone carries folders."""
    session = app.page.context.new_cdp_session(app.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for phase in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": phase, "x": 200, "y": 300, "data": data})
    session.detach()


def row(app, name):
    return app.page.locator("#collection-list button", has_text=name)


def test_a_pattern_and_its_rule_come_together_or_one_after_the_other(shared_app, tmp_path):
    app = shared_app
    drop(app, *write(tmp_path, {"a.rle": PATTERN.format("One"), "One.rule": RULE.format("One")}))
    app.expect(population=2)
    start_with(app, GLIDER, 5)
    app.page.set_input_files("#file", write(tmp_path, {"b.rle": PATTERN.format("Two")}))
    expect(app.page.locator("#error-text")).to_contain_text("Two")
    paste(app, RULE.format("Two"))
    app.expect(population=2)
    expect(app.page.locator("#error")).to_be_hidden()


@pytest.mark.parametrize("way", ["drop", "dialog", "zip"])
def test_a_collection_is_browsed_searched_and_closed(shared_app, tmp_path, way):
    app, page, folder = shared_app, shared_app.page, tmp_path / "Zoo"
    start_with(app, GLIDER, 5)
    files = {f"Rows/{length:03}.rle": f"{length}o!" for length in range(1, 121)}
    files |= {
        "Rules/Zoo.rule": RULE.format(way),
        "淡 <b>.rle": PATTERN.format(way),
        "odd.rle": PATTERN.format("Odd"),
    }
    write(folder, files | {".DS_Store": "x"})
    if way == "drop":
        drop(app, folder)
    elif way == "dialog":
        with page.expect_file_chooser() as chooser:
            from_menu(app, "Open folder")
        chooser.value.set_files(folder)
    else:
        page.set_input_files("#file", shutil.make_archive(folder, "zip", folder))
    expect(page.locator("#collection-list strong")).to_have_text(["Rows", "odd.rle", "淡 <b>.rle"])
    expect(row(app, "odd.rle")).to_contain_text("Unknown rule")
    expect(row(app, "淡")).to_contain_text(f"2 cells · {way}")
    assert app.population == 5
    row(app, "淡").click()
    app.expect(population=2)

    row(app, "Rows").click()
    expect(row(app, "003.rle").locator("path")).to_have_attribute("d", "M20 28h24v8h-24z")
    expect(row(app, "090.rle").locator("small")).to_be_empty()
    app.button("Show more").click()
    expect(row(app, "101.rle")).to_be_focused()
    app.button("Up one folder").click()
    page.fill("#collection-search", "rows 117")
    row(app, "117.rle").click()
    app.expect(population=117)
    app.button("Close collection").click()
    expect(page.locator("#picker")).to_be_visible()


def test_a_bare_table_comes_with_its_pattern(shared_app, tmp_path):
    start_with(shared_app, GLIDER, 5)
    table = RULE.split("\n", 2)[2]
    drop(shared_app, *write(tmp_path, {"a.rle": PATTERN.format("Bare"), "Bare.table": table}))
    shared_app.expect(population=2)
    expect(shared_app.page.locator("#collection")).to_be_hidden()
    expect(shared_app.page.locator("#error")).to_be_hidden()


def test_a_post_is_a_collection_and_only_a_file_fetches_the_detector(visit, tmp_path):
    app = visit()
    page, has_detector = app.page, "import sys; 'chardet' in sys.modules"
    paste(app, f"A glider:\nx = 3, y = 3\n{GLIDER}\nAnd a row\nx = 4, y = 2\n4o")
    app.expect(population=5)
    expect(page.locator("#notice")).to_contain_text("one of 2 patterns")
    expect(page.locator("#collection-list strong")).to_have_text(["1 A glider", "2 And a row"])
    expect(row(app, "row")).to_contain_text("4 cells")
    row(app, "row").click()
    app.expect(population=4)
    expect(page.locator("#notice")).to_contain_text("may be cut off")
    assert not app.python(has_detector)

    (file := tmp_path / "a.rle").write_bytes("#N 信号灯\n3o!".encode("gbk"))
    page.set_input_files("#file", file)
    app.expect(population=3)
    assert board(app).pattern.name == "信号灯"
    assert app.python(has_detector)


def test_save_as_writes_the_chosen_format(shared_app):
    start_with(shared_app, GLIDER, 5)
    from_menu(shared_app, "Save as…")
    with shared_app.page.expect_download() as download:
        shared_app.page.click("#save-life106")
    text = download.value.path().read_text()
    assert text.startswith("#Life 1.06")
    assert formats.read(text).cells.population == 5
