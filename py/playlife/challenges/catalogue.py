"""Loads the course from the JSON files in course/, in the order of their names.

A file is one challenge, a list of them, or {"version": 1, "chapter": ..., "challenges": [...]}, whose other keys
apply to each of its challenges.
"""

import json
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from playlife.challenges.challenge import Challenge
from playlife.challenges.daily import PREFIX, daily_data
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

    "daily" is today's daily challenge, and
    "daily-2027-01-31" is that day's.

    >>> c = playlife.challenges.get("daily")
    >>> c.check(c.solution).solved
    True
    """
    if day := date.today() if slug == "daily" else _day_of(slug):
        return _daily(day)
    if slug not in _course():
        raise PatternError("There is no challenge called “{name}”.", name=excerpt(str(slug)))
    return _challenge(slug)


def has(challenge: Challenge) -> bool:
    """Whether its slug alone gives this challenge, so that a link need not hold the rest."""
    return bool(challenge.slug in _course() or _day_of(challenge.slug)) and get(challenge.slug) == challenge


def _day_of(slug: str) -> date | None:
    try:
        return date.fromisoformat(slug.removeprefix(PREFIX)) if slug.startswith(PREFIX) else None
    except ValueError:
        return None


@lru_cache(maxsize=64)
def _daily(day: date) -> Challenge:
    return Challenge(daily_data(day))


@cache
def _challenge(slug: str) -> Challenge:
    return Challenge(_course()[slug])


@cache
def _course() -> dict[str, dict[str, Any]]:
    # Naming the folder as a package makes the browser download it.
    folder, found = files("playlife.challenges.course"), []
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".json"):
            data = json.loads(file.read_bytes())
            shared = {"challenges": data} if isinstance(data, list) else data
            found += [shared | each for each in shared.get("challenges", [{}])]
    return {data["slug"]: data for data in found}
