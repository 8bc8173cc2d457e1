import copy
import random

import numpy as np
import pytest

from life_game import life_game, print_matrix

BLINKER = [[0] * 5, [0] * 5, [0, 1, 1, 1, 0], [0] * 5, [0] * 5]


def sentence(days, cells):
    return f"D={days}天后，矩阵中覆盖的细胞总数为：{cells}"


def naive_day(rows):
    def fate(x, y):
        around = sum(sum(row[max(x - 1, 0) : x + 2]) for row in rows[max(y - 1, 0) : y + 2]) - rows[y][x]
        return int(around == 3 or (around == 2 and rows[y][x]))

    return [[fate(x, y) for x in range(len(row))] for y, row in enumerate(rows)]


def test_the_blinker_keeps_three_cells_silently(capsys):
    matrix = copy.deepcopy(BLINKER)
    assert life_game(matrix, 10) == "D=10天后，矩阵中覆盖的细胞总数为：3"
    assert life_game(matrix, 10**18 + 1) == sentence(10**18 + 1, 3)
    assert (matrix, capsys.readouterr().out) == (BLINKER, "")


def test_each_day_is_printed(capsys):
    assert life_game([[0, 1, 0]] * 3, D=2, flag=1) == sentence(2, 3)
    assert capsys.readouterr().out == "第1天：\n0 0 0\n1 1 1\n0 0 0\n第2天：\n0 1 0\n0 1 0\n0 1 0\n"


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_a_naive_twin(seed):
    chance = random.Random(seed)
    width, height = chance.randint(1, 9), chance.randint(1, 9)
    rows = start = [[chance.randint(0, 1) for _ in range(width)] for _ in range(height)]
    for day in range(40):
        assert life_game(start, day) == sentence(day, sum(map(sum, rows)))
        rows = naive_day(rows)


@pytest.mark.parametrize("kind", [int, bool, float, np.uint8])
def test_arrays_are_accepted_and_left_alone(kind, capsys):
    array = np.array(BLINKER, kind)
    assert life_game(array, np.int64(1)) == life_game(list(array), 1) == sentence(1, 3)
    assert array.tolist() == BLINKER
    print_matrix(array[2:3])
    assert capsys.readouterr().out == "0 1 1 1 0\n"


@pytest.mark.parametrize("matrix", [[], [[]], [[], []], np.zeros((0, 3))])
def test_empty_matrices(matrix):
    assert life_game(matrix, 3) == sentence(3, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[0, 1], [1]], 1), "row 1 has 1"),
        (([[0, 2]], 0), r"matrix\[0\]\[1\] is 2"),
        (([[0.5]], 1), "is 0.5"),
        (([["1"]], 1), "is '1'"),
        (([[None]], 1), "is None"),
        ((np.zeros((2, 2, 1)), 1), "0 or 1"),
        (([0, 1], 1), "list of rows"),
        ((None, 1), "list of rows"),
        (([[1]], -1), "not -1"),
        (([[1]], 1.5), "not 1.5"),
        (([[1]], True), "not True"),
        (([[1]], 1, 2), "flag"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        life_game(*arguments)
