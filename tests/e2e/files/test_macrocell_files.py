from e2e.actions import from_menu
from playlife import formats

BLOCKS = "[M2]\n**$**$\n" + "".join(f"{k}{f' {k - 3}' * 4}\n" for k in range(4, 31))


def saved(app, button):
    with app.page.expect_download() as download:
        app.page.locator(button).click()
    return download.value.suggested_filename, formats.read(download.value.path().read_bytes()).cells


def test_macrocell_is_saved_on_request_or_when_rle_cannot_hold_the_pattern(reuse, tmp_path):
    app = reuse("#rle=3o!")
    from_menu(app, "Save as…")
    assert saved(app, "#save-macrocell")[0].endswith(".mc")
    (tmp_path / "blocks.mc").write_text(BLOCKS)
    app.page.set_input_files("#file", tmp_path / "blocks.mc")
    app.expect(population=4**28)
    assert saved(app, "#save") == ("blocks.mc", formats.read(BLOCKS).cells)
