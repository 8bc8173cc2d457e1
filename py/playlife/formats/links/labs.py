"""Links to labs: a lab's name and settings, encoded like the compact link. docs/links.md gives the layout."""

import re
from typing import Any
from urllib.parse import unquote

from playlife.errors import MAX_LINK_BYTES, PatternError
from playlife.formats.links import compact

VERSION = 1
TIERRA_MAGIC = b"Play Life Tierra soup "
"""The first bytes of a saved Tierra soup, which is the only kind of file that opens a lab."""

# Chat may come before a link. A link in a pattern file's comment does not match.
_LINK = re.compile(r"\s*(?:[^#!\s][^#\n]*)?(?:^|[#?&])lab([0-9]{1,9})(?:=|%3D)", re.IGNORECASE)
_KEY_WITHIN = 2**12


def write_lab_link(lab: str, settings: dict[str, Any]) -> str:
    """Return the part of a lab's link after the `#`."""
    packed = compact.pack({"lab": lab, "settings": settings}, "")
    if not packed or len(fragment := f"lab{VERSION}={packed}") > MAX_LINK_BYTES:
        raise PatternError(
            "These settings are over the limit of {limit} MiB in a link.", limit=MAX_LINK_BYTES >> 20
        )
    return fragment


def parse_lab_link(text: str) -> tuple[str, dict[str, Any]] | None:
    """Return the lab and settings in a URL or fragment, or None if it is not a link to a lab."""
    found = _LINK.match(text, 0, _KEY_WITHIN)
    if not found:
        return None
    if len(text) - found.end() > MAX_LINK_BYTES:
        raise compact.too_long()
    compact.check_version(int(found[1]), VERSION)
    header, _ = compact.unpack(unquote(text[found.end() :]))
    lab, settings = header.get("lab"), header.get("settings")
    if not isinstance(lab, str) or not isinstance(settings, dict):
        raise compact.damaged()
    return lab, settings
