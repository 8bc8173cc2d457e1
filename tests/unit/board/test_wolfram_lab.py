"""The exhibit of Wolfram's automata."""

from unittest.mock import Mock

import numpy as np
import pytest

from playlife import PatternError
from playlife.board.labs.exhibit import Touch
from playlife.board.labs.visit import Visit
from playlife.board.labs.wolfram import EXHIBIT
from playlife.formats.lab_links import parse_lab_link, write_lab_link
from playlife.labs.wolfram import drawn_row, elementary, picture


def visit_with(**settings):
    visit = Visit("wolfram", Mock(), lambda: False)
    visit.begin(EXHIBIT, settings)
    return visit


def painted(visit):
    easel = Mock(room=lambda _: (21, 10))
    visit.exhibit.paint(easel)
    return easel.show.call_args.args[0]


def test_the_picture_scrolls_past_the_rows_it_keeps():
    visit = visit_with()
    painted(visit)
    visit.exhibit.advance(2050, 60)
    assert np.array_equal(painted(visit), picture(elementary(30), drawn_row("1"), 2051, -10, 21)[-10:])


def test_a_case_changes_one_digit():
    visit = visit_with()
    visit.exhibit.receive("case", {"case": 7})
    assert visit.exhibit.settings["rule"] == 158
    visit.change(kind="totalistic", code="777")
    visit.exhibit.receive("case", {"case": 2})
    assert visit.exhibit.settings["code"] == str(int("1001010", 3))


def test_a_drawn_row_travels_in_the_link():
    visit = visit_with(start="drawn")
    painted(visit)
    for phase, column in ("down", 12), ("move", 14), ("up", 14):
        visit.exhibit.touch(Touch(phase, (column, 5), 0, 0))
    assert visit.exhibit.settings["row"] == "000010111"
    _, settings = parse_lab_link("#" + write_lab_link("wolfram", visit.exhibit.settings))
    assert np.array_equal(painted(visit_with(**settings)), painted(visit))


def test_every_shape_of_rule_comes_with_a_code():
    visit = visit_with(kind="totalistic", start="drawn", row="121")
    for colours in range(2, 7):
        for radius in range(1, 5):
            visit.exhibit.receive("shape", {"colours": colours, "radius": radius})
            assert len(visit.exhibit.report()["table"]) == (colours - 1) * (2 * radius + 1) + 1


@pytest.mark.parametrize(
    "settings",
    [
        {"rule": 256},
        {"kind": "other"},
        {"kind": "totalistic", "code": "x"},
        {"start": "other"},
        {"start": "drawn", "row": "12"},
        {"row": "1x"},
        {"cell": 0},
    ],
)
def test_bad_settings_leave_the_run(settings):
    visit = visit_with()
    visit.exhibit.advance(3, 60)
    with pytest.raises(PatternError):
        visit.change(**settings)
    assert visit.exhibit.figures == (3, 6)
