"""Numbers for reading. They stay strings of digits, because they outgrow JavaScript's numbers."""

LONGEST_IN_FULL = 12  # Digits. Two such figures fit side by side on a phone.
SIGNIFICANT = 4


def grouped(digits: str) -> str:
    """1234567 as 1,234,567."""
    head = len(digits) % 3 or 3
    return ",".join([digits[:head]] + [digits[at : at + 3] for at in range(head, len(digits), 3)])


def raised(exponent: int) -> str:
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(exponent))


def brief(digits: str) -> str:
    """In full while that is short. Then as 1.5 × 10¹⁵, with … where digits are left out."""
    if len(digits) <= LONGEST_IN_FULL:
        return grouped(digits)
    leading = digits.rstrip("0")
    if len(leading) > SIGNIFICANT:
        leading = leading[:SIGNIFICANT] + "…"
    return (leading[0] + "." + leading[1:]).rstrip(".") + " × 10" + raised(len(digits) - 1)
