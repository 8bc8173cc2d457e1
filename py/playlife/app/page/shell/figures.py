"""Formats large numbers. They are strings of digits, because they can exceed JavaScript's numbers."""

LONGEST_IN_FULL = 12  # Digits. Two such figures fit side by side on a phone.
SIGNIFICANT = 4


def grouped(digits: str) -> str:
    """1234567 as 1,234,567."""
    head = len(digits) % 3 or 3
    return ",".join([digits[:head]] + [digits[at : at + 3] for at in range(head, len(digits), 3)])


def raised(exponent: int) -> str:
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(exponent))


def brief(digits: str) -> str:
    """Format a number in full if it is short, or else as 1.5 × 10¹⁵, with … where digits are left out."""
    if len(digits) <= LONGEST_IN_FULL:
        return grouped(digits)
    leading = digits.rstrip("0")
    if len(leading) > SIGNIFICANT:
        leading = leading[:SIGNIFICANT] + "…"
    return (leading[0] + "." + leading[1:]).rstrip(".") + " × 10" + raised(len(digits) - 1)
