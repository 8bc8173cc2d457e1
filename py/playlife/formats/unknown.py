"""What to tell someone whose text no reader has claimed."""

import re

from playlife.errors import PatternError
from playlife.excerpt import excerpt

_LONGEST_MESSAGE = 2000  # An address in a longer text is only part of something else.
_ADDRESS = re.compile(
    r"^[ \t]*+[#!].*|(?P<address>(?:https?://|\bwww\.)\S++|\A\s*+(?:[\w-]++\.)++[a-z]{2,}+/\S*+\s*+\Z)",
    re.MULTILINE | re.IGNORECASE,
)
_FILE = re.compile(r"\.(?:rle|lif|life|cells|mcl?|l|txt|rule|table|tree|zip|gz)(?:[?#]|\W*\Z)", re.IGNORECASE)
_APGCODE = re.compile(r"\bx[spq][0-9]++_[0-9a-z]++")
_COORDINATES = re.compile(r"(?:\s*+[+-]?[0-9]++[ \t,]++[+-]?[0-9]++[ \t]*+(?:\n|\Z)){3}")


def check_for_advice(text: str) -> None:
    """Raise an error that says what to do instead, if the text is something that people mistake for a pattern."""
    if _COORDINATES.match(text):
        raise PatternError("This looks like a list of coordinates. Put the line “#Life 1.06” above it.")
    if len(text) > _LONGEST_MESSAGE:
        return
    address = next((found["address"] for found in _ADDRESS.finditer(text) if found["address"]), None)
    if address is None:
        return
    if code := _APGCODE.search(address):
        raise PatternError(
            "This is a web address, which Play Life does not fetch. Give only the code in it: {code}",
            code=excerpt(code[0]),
        )
    raise PatternError(
        "This is a web address, which Play Life does not fetch. Download the file, and open that."
        if _FILE.search(address)
        else "This is a web address, which Play Life does not fetch. Open the page, and copy the pattern's RLE from it."
    )
