"""Challenges as links and files: one of the course, a teacher's set, and a pupil's answer."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from playlife import formats
from playlife.challenges import catalogue
from playlife.challenges.cells import cells_of, read_cells, tree_of, write_cells, wrong
from playlife.challenges.challenge import Challenge
from playlife.challenges.judge import oversized
from playlife.challenges.model import VERSION, check_version, read_text
from playlife.errors import PatternError
from playlife.formats.links.challenges import parse_challenge_link, write_challenge_link
from playlife.public.pattern import Pattern, public_pattern
from playlife.public.sources import Source, snapshot_of
from playlife.snapshot import Snapshot

FILE_FORMAT = "playlife-challenges"
MOST_IN_A_SET = 100
LONGEST_NAME = 80
_MOST_CELLS_IN_A_SET = 300_000


class ChallengeSet(NamedTuple):
    title: str
    challenges: tuple[Challenge, ...]


class Answer(NamedTuple):
    """What an answer link holds. It has no score: call `challenge.check(pattern)`."""

    challenge: Challenge
    name: str
    pattern: Pattern


def read_link(text: str) -> Challenge | ChallengeSet | Answer | None:
    """What a URL or fragment holds, or None if it is no link to a challenge, a set or an answer."""
    if not (link := parse_challenge_link(text)):
        return None
    if link.form == "challenge":
        return catalogue.get(link.data["slug"])
    return _set(link.data) if link.form == "challenges" else _answer(link.data)


def set_link(challenges: Iterable[Challenge], title: str = "") -> str:
    """The part after the `#` of a link to a set. It has no solutions."""
    return write_challenge_link("challenges", _set_data(challenges, title))


def set_file(challenges: Iterable[Challenge], title: str = "") -> str:
    """The text of a set's .json file. It has no solutions."""
    return json.dumps({"format": FILE_FORMAT, **_set_data(challenges, title)}, indent=1) + "\n"


def is_set_file(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("{") and f'"{FILE_FORMAT}"' in text


def read_set(content: str | bytes) -> ChallengeSet:
    """The set in a link, or in a file's text or bytes."""
    text = formats.decode(content).strip()
    if not text.startswith("{") and (linked := read_link(text)):
        if isinstance(linked, ChallengeSet):
            return linked
        return ChallengeSet("", (linked.challenge if isinstance(linked, Answer) else linked,))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FILE_FORMAT:
        raise PatternError("This is not a set of challenges, or part of it is missing.")
    return _set(data)


def answer_link(challenge: Challenge, pattern: Source, name: str = "") -> str:
    """The part after the `#` of a link to an answer."""
    cells = snapshot_of(pattern).cells
    if refusal := oversized(cells):
        raise PatternError(refusal.verdict.template, **refusal.verdict.values)
    held = challenge.slug if catalogue.has(challenge) else challenge.to_json()
    return write_challenge_link(
        "answer", {"challenge": held, "name": _name(name), "cells": write_cells(cells_of(cells))}
    )


def _answer(data: dict[str, Any]) -> Answer:
    held = data.get("challenge")
    if not isinstance(held, str | dict):
        raise wrong("challenge")
    challenge = catalogue.get(held) if isinstance(held, str) else Challenge(held)
    pattern = Snapshot(tree_of(read_cells(data.get("cells"), "cells")), challenge.terms.rule)
    return Answer(challenge, _name(read_text(data, "name")), public_pattern(pattern))


def _name(text: str) -> str:
    """On one line, and without the halves of surrogate pairs, which no file can hold."""
    return " ".join(text.encode("utf-8", "replace").decode().split())[:LONGEST_NAME]


def _set_data(challenges: Iterable[Challenge], title: str) -> dict[str, Any]:
    data = {"version": VERSION, "title": title, "challenges": [each.to_json() for each in challenges]}
    _set(data)  # A set that could not be opened is refused now, while its author can mend it.
    return data


def _set(data: dict[str, Any]) -> ChallengeSet:
    check_version(data)
    listed, challenges, cells = data.get("challenges"), [], 0
    if not isinstance(listed, list) or not listed:
        raise wrong("challenges")
    for each in listed:
        challenges.append(challenge := Challenge(each))
        cells += len(challenge.terms.start)
        cells += sum(
            len(case.add) + sum(len(goal.picture) for goal in case.goals) for case in challenge.cases
        )
        if len(listed) > MOST_IN_A_SET or cells > _MOST_CELLS_IN_A_SET:
            raise PatternError(
                "A set has at most {count} challenges and {cells} cells. Split it in two.",
                count=MOST_IN_A_SET,
                cells=f"{_MOST_CELLS_IN_A_SET:,}",
            )
    return ChallengeSet(read_text(data, "title"), tuple(challenges))
