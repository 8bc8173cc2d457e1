"""Parses the generation that a user types in Go to."""

import re
import unicodedata

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.text.excerpt import excerpt
from playlife.text.numerals import digits_and_exponent, narrowed, whole_number

_LONGEST_TEXT = 200
_LARGEST_EXPONENT = 1000  # Caps the work. Any larger exponent is over the limit anyway.
_POWER = re.compile(r"\^|\*\*")
_TIMES_TEN_TO = re.compile(r"[x×*] ?10\^")


def parse_destination(text: str, present: int) -> int:
    """Parse a generation such as `1,000`, `1.5e6` or `2^40`. A leading + or - makes it relative to `present`."""
    if len(text) > _LONGEST_TEXT:
        raise PatternError("A generation is at most {limit} characters long.", limit=_LONGEST_TEXT)
    # Normalising by itself would turn 10¹⁵ into 1015.
    lowered = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text))
    plain = narrowed(lowered).strip().lower()
    if not plain:
        raise PatternError("Type a generation, such as 1,000,000, 1e12, 2^40 or +500.")
    sign = {"+": 1, "-": -1}.get(plain[0])
    number = _number(plain[1:].lstrip() if sign else plain, excerpt(text.strip()))
    return present + sign * number if sign else number


def _number(plain: str, typed: str) -> int:
    if power := _power(plain):
        number = power[0] ** min(power[1], _LARGEST_EXPONENT)
    elif plain[:1].isdigit() and (decimal := digits_and_exponent(_TIMES_TEN_TO.sub("e", plain))):
        digits, exponent = decimal
        shift = max(-_LARGEST_EXPONENT, min(exponent, _LARGEST_EXPONENT))
        number, rest = divmod(digits * 10 ** max(shift, 0), 10 ** max(-shift, 0))
        if rest:
            raise PatternError("“{text}” is not a whole number of generations.", text=typed)
    else:
        raise PatternError("“{text}” is not a generation. Try 1,000,000, 1e12, 2^40 or +500.", text=typed)
    if number >> MAX_TREE_DEPTH:
        raise PatternError(
            "“{text}” is too far: the number must be below 2^{limit}.", text=typed, limit=MAX_TREE_DEPTH
        )
    return int(number)


def _power(plain: str) -> tuple[int, int] | None:
    """The base and the exponent of `2^40`."""
    match [whole_number(part) if part.strip()[:1].isdigit() else None for part in _POWER.split(plain)]:
        case [int(base), int(exponent)]:
            return base, exponent
    return None
