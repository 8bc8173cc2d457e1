"""Helpful errors for text that people mistake for a pattern, such as a URL or a script."""

import re

from playlife.errors import PatternError
from playlife.text.excerpt import excerpt

_MOST_LINES, _MOST_CHARS = 3, 2000  # A longer text is not treated as a URL, even if it contains one.
_ADDRESS = re.compile(
    r"^[ \t]*+[#!].*|(?P<address>(?:https?://|\bwww\.)\S++|\A\s*+(?>[\w-]++\.)++[a-z]{2,}+/\S*+\s*+\Z)",
    re.MULTILINE | re.IGNORECASE,
)
_FILE = re.compile(r"\.(?:rle|lif|life|cells|mcl?|l|txt|rule|table|tree|zip|gz)(?:[?#]|\W*\Z)", re.IGNORECASE)
_APGCODE = re.compile(r"\bx[spq][0-9]++_[0-9a-z]++")
_SCRIPT = re.compile(
    r"^(?:local \w++ = (?:golly\(|require\b)|(?:import|from) (?:golly|glife)\b|use strict;)", re.MULTILINE
)
_SCRIPT_HEAD_CHARS = 10_000


def is_script(text: str) -> bool:
    """Whether the text is a Golly script. The RLE that such a script quotes is not a whole pattern."""
    return bool(_SCRIPT.search(text, 0, _SCRIPT_HEAD_CHARS))


def check_for_advice(text: str) -> None:
    """Raise an error that says what to do instead, if the text is something that people mistake for a pattern."""
    if is_script(text):
        raise PatternError("This is a script, and Play Life does not run scripts.")
    if len(text) > _MOST_CHARS or text.strip().count("\n") >= _MOST_LINES:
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
