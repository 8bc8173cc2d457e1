"""The experiment of Wolfram's automata."""

from unittest.mock import Mock

import numpy as np
import pytest

from playlife import PatternError
from playlife.app.board.labs.experiment import Touch
from playlife.app.board.labs.runner import LabRunner
from playlife.app.board.labs.wolfram import EXPERIMENT
from playlife.app.messages.labs.wolfram import ChangeCase, Shape
from playlife.formats.links.labs import parse_lab_link, write_lab_link
from playlife.labs.wolfram import drawn_row, elementary, picture


def runner_with(**settings):
    runner = LabRunner("wolfram", Mock())
    runner.begin(EXPERIMENT, settings)
    return runner


def painted(runner):
    painter = Mock(room=lambda _: (21, 10))
    runner.experiment.paint(painter)
    return painter.show.call_args.args[0]


def test_the_picture_scrolls_past_the_rows_it_keeps():
    runner = runner_with()
    painted(runner)
    runner.experiment.advance(2050, 60)
    assert np.array_equal(painted(runner), picture(elementary(30), drawn_row("1"), 2051, -10, 21)[-10:])


def test_a_case_changes_one_digit():
    runner = runner_with()
    runner.experiment.receive(ChangeCase(case=7))
    assert runner.experiment.settings["rule"] == 158
    runner.change(kind="totalistic", code="777")
    runner.experiment.receive(ChangeCase(case=2))
    assert runner.experiment.settings["code"] == str(int("1001010", 3))


def test_a_drawn_row_travels_in_the_link():
    runner = runner_with(start="drawn")
    painted(runner)
    for phase, column in ("down", 12), ("move", 14), ("up", 14):
        runner.experiment.touch(Touch(phase, (column, 5), 0, 0))
    assert runner.experiment.settings["row"] == "000010111"
    _, settings = parse_lab_link("#" + write_lab_link("wolfram", runner.experiment.settings))
    assert np.array_equal(painted(runner_with(**settings)), painted(runner))


def test_every_shape_of_rule_comes_with_a_code():
    runner = runner_with(kind="totalistic", start="drawn", row="121")
    for colours in range(2, 7):
        for radius in range(1, 5):
            runner.experiment.receive(Shape(colours=colours, radius=radius))
            assert len(runner.experiment.report().table) == (colours - 1) * (2 * radius + 1) + 1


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
    runner = runner_with()
    runner.experiment.advance(3, 60)
    with pytest.raises(PatternError):
        runner.change(**settings)
    assert runner.experiment.figures == (3, 6)
