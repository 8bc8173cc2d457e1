"""Wolfram's automata, against published values and a naive twin."""

import random
from collections import Counter

import pytest

from playlife import PatternError
from playlife.labs.wolfram import drawn_row, elementary, families, picture, random_row, totalistic


def from_one_cell(rule, rows):
    return picture(rule, drawn_row("1"), rows, -rows, 2 * rows + 1)


def digits(cells):
    return "".join(map(str, cells))


def naive(rule, cells):
    """The next row, less the cells at each end whose neighbours are unknown."""
    span = 2 * rule.radius + 1
    groups = [cells[start : start + span] for start in range(len(cells) - span + 1)]
    cases = [sum(group) if rule.is_totalistic else int(digits(group), 2) for group in groups]
    return [rule.number // rule.colours**case % rule.colours for case in cases]


def test_rule_30():
    cells = from_one_cell(elementary(30), 1001)
    assert digits(cells[:32, 1001]) == "11011100110001011001001110101110"
    assert cells[:1000, 1001].sum() == 481
    assert cells.sum(axis=1)[[*range(8), 100, 1000]].tolist() == [1, 3, 3, 6, 4, 9, 5, 12, 103, 1001]
    assert digits(cells[3, 998:1005]) == "1101111"


def test_rule_110_grows_leftward():
    cells = from_one_cell(elementary(110), 1001)
    assert digits(cells[3, 998:1005]) == "1101000"
    assert cells.sum(axis=1)[[100, 1000]].tolist() == [52, 587]


def test_additive_rules():
    counts = from_one_cell(elementary(90), 64).sum(axis=1).tolist()
    assert counts == [2 ** row.bit_count() for row in range(64)]
    assert sum(counts) == 729
    assert from_one_cell(elementary(150), 8).sum(axis=1).tolist() == [1, 3, 3, 5, 3, 9, 5, 11]


def test_families():
    found = families()
    assert sum(family.members[0] for family in found) == 6632
    assert Counter(len(family.members) for family in found) == {1: 8, 2: 36, 4: 44}
    assert Counter(family.wolfram_class for family in found) == {1: 8, 2: 65, 3: 11, 4: 4}
    rules = Counter(family.wolfram_class for family in found for _ in family.members)
    assert rules == {1: 24, 2: 192, 3: 26, 4: 14}
    assert {(30, 86, 135, 149), (110, 124, 137, 193), (90, 165)} <= {family.members for family in found}


@pytest.mark.parametrize(
    ("code", "rows"), [(777, ["1", "111", "12121", "1100011"]), (1599, ["1", "222", "01210", "0221220"])]
)
def test_totalistic_codes(code, rows):
    cells = from_one_cell(totalistic(code), 4)
    assert [digits(cells[row, 4 - row : 5 + row]) for row in range(4)] == rows


def test_code_777_at_row_100():
    counts = Counter(from_one_cell(totalistic(777), 101)[100].tolist())
    assert (counts[1], counts[2]) == (94, 51)


def test_the_background_evolves():
    assert picture(elementary(1), drawn_row("1"), 4, 10**12, 1).ravel().tolist() == [0, 1, 0, 1]


def test_every_kind_of_rule_and_row_matches_the_naive_twin():
    chance = random.Random(7)
    rules = [elementary(number) for number in range(256)]
    for colours in range(2, 7):
        for radius in range(1, 5):
            code = chance.randrange(colours ** ((colours - 1) * (2 * radius + 1) + 1))
            rules.append(totalistic(code, colours, radius))
    for rule in rules:
        drawing = digits(chance.choices(range(rule.colours), k=chance.randrange(9)))
        for row in drawn_row(drawing), random_row(rule.number, rule.colours):
            cells = row.window(-60, 120).tolist()
            for _ in range(6):
                cells, row = naive(rule, cells), rule.after(row)
                assert row.window(-len(cells) // 2, len(cells)).tolist() == cells, rule


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: elementary(256), "0 to 255"),
        (lambda: elementary(1.5), "0 to 255"),
        (lambda: totalistic(2187), "0 to 2186"),
        (lambda: totalistic(0, colours=7), "2 to 6 colours"),
        (lambda: totalistic(0, radius=0), "1 to 4"),
        (lambda: drawn_row("1x1"), "one digit"),
        (lambda: drawn_row("1" * 2002), "2,001"),
        (lambda: random_row(1, colours=0), "2 to 6 colours"),
        (lambda: elementary(30).after(drawn_row("12")), "colour 2"),
        (lambda: picture(elementary(30), drawn_row("1"), 10**6, 0, 10**6), "100,000,000"),
    ],
)
def test_bad_settings_are_named(make, cause):
    with pytest.raises(PatternError, match=cause):
        make()
