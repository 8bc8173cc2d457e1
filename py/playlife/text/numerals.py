"""Parses numbers as people type them. The page imports this, so it must run in MicroPython."""

_DIGITS = "0123456789"
_LONGEST = 2000
_WILDEST_EXPONENT = 10_000  # Beyond any float's range, whatever the mantissa.
_FULL_WIDTH = 0xFEE0  # The offset from an ASCII character to its full-width form.
_OTHER_FORMS = {"−": "-", "–": "-", "。": ".", "\u3000": " ", "\u00a0": " ", "\u202f": " "}


def narrowed(text: str) -> str:
    """Replace the digits and signs of Chinese keyboards and word processors with ASCII."""
    letters = [chr(ord(each) - _FULL_WIDTH) if "！" <= each <= "～" else each for each in text]
    return "".join([_OTHER_FORMS.get(each, each) for each in letters])


def whole_number(text: str) -> int | None:
    """Parse an integer such as `-12`, `1,000`, `1 000` or `１２`. Anything else, even `1,5`, gives None."""
    plain = narrowed(text).strip()
    signed = plain[:1] in ("+", "-")
    first, *thousands = (
        (plain[1:] if signed else plain).strip().replace("_", ",").replace(" ", ",").split(",")
    )
    if thousands and not (0 < len(first) <= 3 and all(len(group) == 3 for group in thousands)):
        return None
    digits = first + "".join(thousands)
    if not 0 < len(digits) <= _LONGEST or digits.strip(_DIGITS):
        return None
    return -int(digits) if plain[0] == "-" else int(digits)


def decimal_number(text: str) -> float | None:
    """Parse a number such as `0.25`, `.5`, `1,000.5`, `1e-3` or `０．５`. Anything else, even `1,5`, gives None."""
    exact = digits_and_exponent(text)
    if exact is None:
        return None
    number = float(f"{exact[0]}e{max(-_WILDEST_EXPONENT, min(exact[1], _WILDEST_EXPONENT))}")
    return None if abs(number) == float("inf") else number


def digits_and_exponent(text: str) -> tuple[int, int] | None:
    """Parse a decimal exactly: `1.5e6` gives (15, 5), meaning 15 × 10⁵."""
    mantissa, scaled, power = narrowed(text).lower().partition("e")
    whole, _, fraction = mantissa.strip().partition(".")
    if fraction and whole in ("", "+", "-"):
        whole += "0"
    units, exponent = whole_number(whole), whole_number(power) if scaled else 0
    if units is None or exponent is None or len(fraction) > _LONGEST or fraction.strip(_DIGITS):
        return None
    digits = int(str(abs(units)) + fraction)
    return -digits if whole[0] == "-" else digits, exponent - len(fraction)
