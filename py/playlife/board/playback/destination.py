"""What a user types to name a generation."""

import re
import unicodedata

from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.excerpt import excerpt

_LONGEST_TEXT = 200
_LARGEST_EXPONENT = 1000  # Above any that can pass the limit, and small enough to work out at once.
_WHOLE = r"(\d+|\d{1,3}(?:[,_ ]\d{3})+)"
_DECIMAL = re.compile(_WHOLE + r"(?:\.(\d+))?(?: ?(?:e|[x×*] ?10\^)([+-]?\d+))?")
_POWER = re.compile(_WHOLE + r" ?(?:\^|\*\*) ?(\d+)")


def parse_destination(text: str, present: int) -> int:
    """The generation meant by `1,000`, `1.5e6` or `2^40`. After + or -, it counts from the present one."""
    if len(text) > _LONGEST_TEXT:
        raise PatternError("A generation is at most {limit} characters long.", limit=_LONGEST_TEXT)
    # Normalising reads full-width digits, but by itself would turn 10¹⁵ into 1015.
    plain = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]+", r"^\g<0>", text)).strip().lower()
    if not plain:
        raise PatternError("Type a generation, such as 1,000,000, 1e12, 2^40 or +500.")
    sign = {"+": 1, "-": -1}.get(plain[0])
    number = _number(plain[1:].lstrip() if sign else plain, excerpt(text.strip()))
    return present + sign * number if sign else number


def _number(plain: str, typed: str) -> int:
    if match := _POWER.fullmatch(plain):
        number = _digits(match[1]) ** min(int(match[2]), _LARGEST_EXPONENT)
    elif match := _DECIMAL.fullmatch(plain):
        whole, fraction, exponent = match.groups("")
        shift = max(-_LARGEST_EXPONENT, min(int(exponent or 0) - len(fraction), _LARGEST_EXPONENT))
        number, rest = divmod(_digits(whole + fraction) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
        if rest:
            raise PatternError("“{text}” is not a whole number of generations.", text=typed)
    else:
        raise PatternError("“{text}” is not a generation. Try 1,000,000, 1e12, 2^40 or +500.", text=typed)
    if number >> MAX_TREE_DEPTH:
        raise PatternError(
            "“{text}” is too far: the number must be below 2^{limit}.", text=typed, limit=MAX_TREE_DEPTH
        )
    return int(number)


def _digits(grouped: str) -> int:
    return int(re.sub(r"\D", "", grouped))
