"""The board says when it has live cells but shows none."""

import pytest


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B3/S23:T20,20"])
@pytest.mark.parametrize("zoom", [1, 1 / 256])
def test_fit_brings_back_a_pattern_that_is_out_of_view(page, rule, zoom):
    page.paste(f"x = 2, y = 2, rule = {rule}\n2o$2o!")
    page.send("zoom", factor=zoom)
    for message, fields, out in [
        ("pan", {"dx": 50, "dy": 0}, False),
        ("pan", {"dx": 5000, "dy": 0}, True),
        ("fit", {}, False),
        ("clear", {}, False),
    ]:
        page.send(message, **fields)
        page.run(0.1)
        assert page.status["out_of_view"] == out


def test_cells_behind_a_bar_are_out_of_view(page):
    page.resize(800, 600, inset=(0, 0, 200, 0))
    page.paste("2o$2o!")
    page.send("pan", dx=0, dy=300)
    page.run(0.1)
    assert page.status["out_of_view"]
