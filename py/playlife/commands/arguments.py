"""Types of argument that commands share."""

import argparse

from playlife.text.excerpt import excerpt
from playlife.text.numerals import whole_number


def positive(text: str) -> int:
    number = whole_number(text)
    if number is None or number < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not “{excerpt(text)}”")
    return number
