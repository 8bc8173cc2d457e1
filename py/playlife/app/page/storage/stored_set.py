"""The teacher's set of challenges, kept in local storage. docs/teaching.md gives the format."""

import json
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded, text

KEY = "playlife-teaching"
_VERSION = 1

_unstored: dict[str, Any] = {}  # The set, while the browser refuses to keep it.


def read() -> dict[str, Any]:
    """The set's "title" and "challenges". Read it afresh before each change, since another tab may have made one."""
    return dict(_unstored) or _stored() or {"version": _VERSION, "title": "", "challenges": []}


def write(written: dict[str, Any]) -> str:
    """Store the set. If that cannot be done, keep it in memory and return a sentence that says so."""
    _unstored.update(written)
    if _stored() is None:
        return text(
            "Your stored set is damaged or from a newer version, and is left as it is. Changes are not kept."
        )
    if is_embedded() or js.engine.attempt(js.window, "localStorage.setItem", KEY, json.dumps(written)).error:
        return text("This browser is not keeping your set. Share it before you leave.")
    _unstored.clear()
    return ""


def put(challenge: dict[str, Any], place: int | None = None) -> str:
    """Replace the challenge with the same slug, or else add this one, at `place` or last."""
    written = read()
    challenges = written["challenges"]
    slugs = [each["slug"] for each in challenges]
    if challenge["slug"] in slugs:
        challenges[slugs.index(challenge["slug"])] = challenge
    else:
        challenges.insert(len(slugs) if place is None else place, challenge)
    return write(written)


def merge(title: str, arrived: list[dict[str, Any]]) -> tuple[int, str]:
    """Add the imported challenges that the set lacks. Returns how many, and what `write` does."""
    written, added = read(), 0
    challenges = written["challenges"]
    for challenge in arrived:
        if without("slug", challenge) not in [without("slug", each) for each in challenges]:
            # Two versions of one challenge are both kept.
            while challenge["slug"] in [each["slug"] for each in challenges]:
                challenge["slug"] += "-2"
            challenges.append(challenge)
            added += 1
    written["title"] = written["title"] or title
    return added, write(written)


def without(key: str, challenge: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in challenge.items() if name != key}


def find(slug: str) -> dict[str, Any] | None:
    found: list[dict[str, Any]] = [each for each in read()["challenges"] if each["slug"] == slug]
    return found[0] if found else None


def _stored() -> dict[str, Any] | None:
    """Empty if nothing is stored, and None if what is stored cannot be read."""
    stored = None if is_embedded() else js.engine.attempt(js.window, "localStorage.getItem", KEY).value
    if not stored:
        return {}
    parsed = js.engine.attempt(js.JSON, "parse", stored).value
    # MicroPython cannot decode an escaped emoji, so JavaScript writes the text again.
    found = json.loads(js.JSON.stringify(parsed))
    if not isinstance(found, dict) or found.get("version") != _VERSION:
        return None
    challenges = found.get("challenges")
    whole = isinstance(found.get("title"), str) and isinstance(challenges, list)
    named = whole and all(
        isinstance(each, dict) and "slug" in each and "title" in each for each in found["challenges"]
    )
    return found if named else None
