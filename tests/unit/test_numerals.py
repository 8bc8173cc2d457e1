import pytest

from playlife.text.numerals import decimal_number, whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("0", 0),
        (" -12 ", -12),
        ("+7", 7),
        ("1,000", 1000),
        ("1 000 000", 10**6),
        ("－１，０００", -1000),
        ("−3", -3),
    ],
)
def test_a_whole_number_is_read_as_people_type_it(typed, number):
    assert whole_number(typed) == number


@pytest.mark.parametrize("typed", ["", "-", "1,5", "1000,000", ",100", "1.5", "1a1", "--1", "²", "9" * 5000])
def test_anything_else_is_no_whole_number(typed):
    assert whole_number(typed) is None


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("37.5", 37.5),
        ("-.5", -0.5),
        ("-0.25", -0.25),
        ("5.", 5),
        ("1,000.05", 1000.05),
        ("１E－３", 0.001),
        (" ０。１ ", 0.1),
        ("1e-99999999999", 0),
    ],
)
def test_a_decimal_is_read_as_people_type_it(typed, number):
    assert decimal_number(typed) == number


@pytest.mark.parametrize("typed", ["", ".", "-", "1,5", "1.2.3", "1.-2", "e3", "1e", "nan", "inf", "1e999"])
def test_anything_else_is_no_decimal(typed):
    assert decimal_number(typed) is None
