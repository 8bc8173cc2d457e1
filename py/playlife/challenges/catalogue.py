"""Loads the course from the JSON files in course/, in the order of their names.

A file is one challenge, a list of them, or {"version": 1, "chapter": ..., "challenges": [...]}, whose other keys
apply to each of its challenges.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from playlife.challenges.challenge import Challenge
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt


def entries() -> list[Challenge]:
    """The challenges of the course, in order.

    >>> course = playlife.challenges.entries()
    >>> all(each.solution for each in course)
    True
    """
    return [_challenge(slug) for slug in _course()]


def get(slug: str) -> Challenge:
    """A challenge of the course, by its slug.

    >>> first = playlife.challenges.entries()[0]
    >>> playlife.challenges.get(first.slug) is first
    True
    """
    if slug not in _course():
        raise PatternError("There is no challenge called “{name}”.", name=excerpt(str(slug)))
    return _challenge(slug)


@cache
def _challenge(slug: str) -> Challenge:
    return Challenge(_course()[slug])


@cache
def _course() -> dict[str, dict[str, Any]]:
    folder, found = files("playlife.challenges").joinpath("course"), []
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        if file.name.endswith(".json"):
            data = json.loads(file.read_bytes())
            shared = {"challenges": data} if isinstance(data, list) else data
            found += [shared | each for each in shared.get("challenges", [{}])]
    return {data["slug"]: data for data in found}
