"""Links to challenges: one of the course, a teacher's set, or a pupil's answer. docs/links.md gives the layout.

This module knows only the encoding. `playlife.challenges.sharing` gives the contents their meaning.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from playlife.errors import MAX_LINK_BYTES, PatternError
from playlife.formats.links import compact

VERSION = 1

_KEY = r"(?:(?P<form>challenges|answer)(?P<version>[0-9]{1,9})|challenge)(?:=|%3D)"
# Chat may come before a link. A link in a pattern file's comment does not match.
_LINK = re.compile(rf"\s*(?:[^#!\s][^#\n]*)?(?:^|[#?&]){_KEY}", re.IGNORECASE)
_ANSWER = re.compile(r"(?:(?<![a-z0-9])|(?<=%23))answer[0-9]{1,9}(?:=|%3D)", re.IGNORECASE)
_SLUG = re.compile(r"[\w-]*\w", re.ASCII)
_KEY_WITHIN = 2**12


class ChallengeLink(NamedTuple):
    form: str
    """One of "challenge", "challenges" and "answer"."""
    data: dict[str, Any]
    """The link's JSON. For the form "challenge" it is {"slug": SLUG}."""


def slug_link(slug: str) -> str:
    return f"challenge={quote(slug, safe='')}"


def write_challenge_link(form: str, data: dict[str, Any]) -> str:
    """Return the part after the `#` of a link of the form "challenges" or "answer"."""
    packed = compact.pack(data, "")
    if not packed or len(fragment := f"{form}{VERSION}={packed}") > MAX_LINK_BYTES:
        raise compact.too_long()
    return fragment


def parse_challenge_link(text: str) -> ChallengeLink | None:
    """Parse a URL or fragment. Returns None if it is not a link to a challenge, a set or an answer."""
    found = _LINK.match(text, 0, _KEY_WITHIN)
    if not found:
        return None
    if len(text) - found.end() > MAX_LINK_BYTES:
        raise compact.too_long()
    value = unquote(text[found.end() :])
    if not found["form"]:
        if not (slug := _SLUG.match(value)):
            raise PatternError("This link is cut off: part of it is missing. Ask for the whole link.")
        return ChallengeLink("challenge", {"slug": slug[0].lower()})
    compact.check_version(int(found["version"]), VERSION)
    # A mail program may wrap a long link, and start each line of a reply with ">".
    return ChallengeLink(found["form"].lower(), compact.unpack(re.sub(r"\n[> ]+", "", value))[0])


def answer_links_in(text: str) -> list[str]:
    """Each answer link in a text, from its key up to the next link. What follows a link's end is ignored later."""
    starts = [found.start() for found in _ANSWER.finditer(text)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)]
