"""Parsers for the commands' numeric arguments."""

import argparse
from collections.abc import Callable

from playlife.errors import PatternError
from playlife.text.excerpt import excerpt
from playlife.text.generations import parse_destination
from playlife.text.numerals import whole_number


def positive(text: str) -> int:
    number = whole_number(text)
    if number is None or number < 1:
        raise _expected("a whole number, 1 or more", text)
    return number


def between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        number = whole_number(text)
        if number is None or not least <= number <= most:
            raise _expected(f"a number from {least} to {most}", text)
        return number

    return parse


def generations_to_run(text: str) -> int:
    """Also takes the forms `1e12` and `2^40`."""
    try:
        count = parse_destination(text, present=0)
    except PatternError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if count < 0:
        raise _expected("a whole number, 0 or more", text)
    return count


def _expected(wanted: str, text: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(f"expected {wanted}, not “{excerpt(text)}”")
