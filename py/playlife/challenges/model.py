"""What a challenge is made of, and its JSON form.

    {"version": 1, "slug": "stop-the-stream", "title": "Stop the stream",
     "task": "Stop the stream by adding at most 7 cells.",
     "rule": "B3/S23",
     "start": CELLS,
     "limits": {"region": [x, y, width, height], "cells": 7, "only": "add",
                "parts": [{"name": "glider", "cells": "bo$2bo$3o!", "count": 2, "least": 2}]},
     "goals": [GOAL, ...],
     "cases": [{"name": "Only A", "label": "A", "add": CELLS, "goals": [GOAL, ...]}, ...],
     "score": "cells", "generations": 5000,
     "chapter": "Eaters and guns", "hint": "...", "solution": CELLS,
     "taught": "...", "lexicon": ["eater1"], "best": {"score": 7, "proved": false}}

Only `version` and one goal are required. CELLS is "bo$2bo$3o!" at (0, 0), {"rle": "3o!", "x": 5, "y": -2}, or a
list of those. An answer, and so the `solution`, is the whole board, with the start's cells.

Limits count the cells that differ from the start. `only` is "add" or "remove". Parts may be turned, mirrored and in
any phase, and touch nothing. From `least` (by default `count`) to `count` of each must be placed.

Every goal must hold. Each case adds its cells to the answer, and must meet the shared goals and its own.
`generations` is how long a run is watched for a repeat. The goals are:

    {"goal": "match", "picture": CELLS, "after": 1}     after defaults to 0. Also "region", or "anywhere": true
    {"goal": "predict", "after": 1}                     the answer is the start, that many generations later
    {"goal": "population", "least": 7, "most": 7, "after": 0}
    {"goal": "die", "within": 10}                       within is optional
    {"goal": "still", "within": 0}                      still from that generation on; by default from the start
    {"goal": "repeat", "period": 3, "within": 0}        with no period, any above 1
    {"goal": "travel", "period": 4, "direction": [1, -1], "within": 0}      all optional; y points down
    {"goal": "gun", "period": 30}                       period is optional
    {"goal": "census", "objects": {"block": 2}}         Lexicon names or apgcodes. "others": true allows more
    {"goal": "intact", "region": [x, y, w, h]}          the start's cells there, or "picture": CELLS, keep coming
                                                        back for ever. "always": true forbids any disturbance
    {"goal": "stop", "escapes": 0}                      it stops growing, and at most so many spaceships leave
    {"goal": "reach", "region": [x, y, w, h], "after": 0, "within": 200}    a cell is alive there at some time
    {"goal": "avoid", "region": [x, y, w, h], "after": 0, "within": 200}    never. With no within, for ever
    {"goal": "live", "least": 100}                      it dies or settles no sooner than that

The score is "cells" (changed), "population" (of the answer) or "time" (to die or settle), where lower is better; or
"lifespan" or "period", where higher is better.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playlife.analysis.objects import has_objects
from playlife.challenges.cells import FARTHEST, Cells, inside, read_cells, wrong
from playlife.errors import PatternError
from playlife.quadtree import Rect
from playlife.rules import ParsedRule, parse_rule

VERSION = 1
GENERATIONS = 5000
MOST_GENERATIONS = 20_000
MOST_WORK = 2 * 10**7
"""The limit on generations × cells, summed over the cases."""
HIGHER_IS_BETTER = {"cells": False, "population": False, "time": False, "lifespan": True, "period": True}

GOAL_KEYS = {
    "match": ("picture", "after", "region", "anywhere"),
    "predict": ("after",),
    "population": ("least", "most", "after"),
    "die": ("within",),
    "still": ("within",),
    "repeat": ("period", "within"),
    "travel": ("period", "direction", "within"),
    "gun": ("period",),
    "census": ("objects", "others"),
    "intact": ("region", "picture", "always"),
    "stop": ("escapes",),
    "reach": ("region", "after", "within"),
    "avoid": ("region", "after", "within"),
    "live": ("least",),
}
_REQUIRED = {"match": "picture", "census": "objects", "reach": "region", "avoid": "region", "live": "least"}
_LEAST_CELLS = 400  # A generation of a tiny board takes as long as one of this many cells.
_LONGEST_TEXT = 2000
_LARGEST_PART = 200


@dataclass(frozen=True)
class Goal:
    """One condition on a run. GOAL_KEYS says which fields each kind uses."""

    kind: str
    picture: Cells = frozenset()
    region: Rect | None = None
    after: int = 0
    within: int | None = None
    period: int | None = None
    direction: tuple[int, int] | None = None
    least: int | None = None
    most: int | None = None
    escapes: int | None = None
    objects: dict[str, int] = field(default_factory=dict)
    anywhere: bool = False
    others: bool = False
    always: bool = False


class Part(NamedTuple):
    name: str
    cells: Cells
    most: int
    least: int


class Limits(NamedTuple):
    region: Rect | None = None
    cells: int | None = None
    only: str = ""
    parts: tuple[Part, ...] = ()


class Case(NamedTuple):
    """One run of an answer: the cells added to it, and all the goals, the shared ones included."""

    name: str
    add: Cells
    goals: tuple[Goal, ...]
    label: str = ""
    """Shown on the board, beside the added cells."""


class Best(NamedTuple):
    score: int
    proved: bool


class Terms(NamedTuple):
    """All that the judge is told. It has no solution."""

    rule: ParsedRule
    start: Cells
    limits: Limits
    cases: tuple[Case, ...]
    """There is always one. Without cases in the JSON, it has no name and adds nothing."""
    score: str
    generations: int


def read_terms(data: dict[str, Any]) -> Terms:
    check_version(data)
    rule = parse_rule(read_text(data, "rule") or "B3/S23")
    transition = rule.transition.two_state
    if not transition or transition.table & 1 or rule.file:
        raise PatternError("A challenge needs a two-state rule like Life's, not {rule}.", rule=str(rule))
    start = read_cells(data.get("start", ""), "start")
    shared = _goals(data, start)
    cases = tuple(_case(case, shared, start) for case in _objects(data, "cases", 16) or [{}])
    if not all(case.goals for case in cases):
        raise wrong("goals")
    goals = [goal for case in cases for goal in case.goals]
    if not has_objects(rule) and any(goal.kind == "census" for goal in goals):
        raise PatternError(
            "A census needs a Life-like or isotropic rule without B0, not {rule}.", rule=rule.name
        )
    if (score := read_text(data, "score")) and score not in HIGHER_IS_BETTER:
        raise wrong("score")
    named, work = max(map(_last_generation, goals)), sum(_work(case, start) for case in cases)
    lasting = score == "lifespan" or any(goal.kind == "live" for goal in goals)
    usual = max(min(MOST_GENERATIONS if lasting else GENERATIONS, MOST_WORK // work), 1)
    generations = max(_number(data, "generations", 1) or usual, named)
    if generations > (most := min(MOST_GENERATIONS, MOST_WORK // work)):
        raise PatternError(
            "This challenge would take too long to judge. It needs {count} generations, and its limit is {limit}.",
            count=f"{generations:,}",
            limit=f"{most:,}",
        )
    return Terms(rule, start, _limits(_object(data, "limits")), cases, score, generations)


def _last_generation(goal: Goal) -> int:
    """How far a run must go for this goal. Proving that it has settled takes up to as long again."""
    if goal.kind == "live":
        return 2 * (goal.least or 0)
    return max(goal.after, goal.within or 0) + (goal.period or 0)


def _work(case: Case, start: Cells) -> int:
    """The cost of one generation, in cells. A goal that watches a region runs the board once more."""
    runs = 1 + sum(goal.kind in ("intact", "reach", "avoid") for goal in case.goals)
    return runs * max(len(start) + len(case.add), _LEAST_CELLS)


def check_version(data: dict[str, Any]) -> None:
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise wrong("version")
    if version > VERSION:
        raise PatternError(
            "This challenge was made by a newer version of Play Life. Reload or update to open it."
        )


def read_text(data: dict[str, Any], key: str) -> str:
    text = data.get(key, "")
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise wrong(key)
    return text


def read_best(data: dict[str, Any]) -> Best | None:
    best = _object(data, "best")
    score = _number(best, "score")
    return None if score is None else Best(score, _flag(best, "proved"))


def _limits(data: dict[str, Any]) -> Limits:
    _only_keys(data, Limits._fields)
    if (only := read_text(data, "only")) not in ("", "add", "remove"):
        raise wrong("only")
    parts = tuple(map(_part, _objects(data, "parts", 8)))
    return Limits(_region(data), _number(data, "cells"), only, parts)


def _part(data: dict[str, Any]) -> Part:
    cells, count, least = (
        read_cells(data.get("cells"), "parts"),
        _number(data, "count", 1) or 1,
        _number(data, "least"),
    )
    spread = max((max(axis) - min(axis) for axis in zip(*cells, strict=True)), default=0)
    if not 0 < len(cells) <= _LARGEST_PART or spread > _LARGEST_PART or count > 32 or (least or 0) > count:
        raise wrong("parts")
    return Part(read_text(data, "name"), cells, count, count if least is None else least)


def _case(data: dict[str, Any], shared: tuple[Goal, ...], start: Cells) -> Case:
    added = read_cells(data.get("add", ""), "add")
    return Case(read_text(data, "name"), added, shared + _goals(data, start), read_text(data, "label"))


def _goals(data: dict[str, Any], start: Cells) -> tuple[Goal, ...]:
    return tuple(_goal(goal, start) for goal in _objects(data, "goals", 8))


def _goal(data: dict[str, Any], start: Cells) -> Goal:
    if (kind := read_text(data, "goal")) not in GOAL_KEYS:
        raise wrong("goal")
    _only_keys(data, ("goal", *GOAL_KEYS[kind]))
    if kind in _REQUIRED and data.get(_REQUIRED[kind]) is None:
        raise wrong(_REQUIRED[kind])
    region, picture = _region(data), read_cells(data.get("picture", ""), "picture")
    if kind == "intact" and not (picture := picture or (inside(start, region) if region else start)):
        raise wrong("region")
    objects = _object(data, "objects")
    if len(objects) > 100 or any(_number(objects, name) is None for name in objects):
        raise wrong("objects")
    direction = data.get("direction")
    if direction is not None and not (_integers(direction, 2) and any(direction)):
        raise wrong("direction")
    after, within = _number(data, "after"), _number(data, "within")
    if within is not None and within < (after or 0):
        raise wrong("within")
    return Goal(
        kind,
        picture,
        region,
        int(kind == "predict") if after is None else after,
        within,
        _number(data, "period", 1),
        (direction[0], direction[1]) if direction else None,
        _number(data, "least"),
        _number(data, "most"),
        _number(data, "escapes"),
        objects,
        _flag(data, "anywhere"),
        _flag(data, "others"),
        _flag(data, "always"),
    )


def _only_keys(data: dict[str, Any], keys: tuple[str, ...]) -> None:
    """A misspelt limit or goal is refused, since ignoring it would pass wrong answers."""
    for key in data:
        if key not in keys:
            raise wrong(key)


def _integers(value: object, count: int) -> bool:
    if not isinstance(value, list) or len(value) != count:
        return False
    return all(type(number) is int and abs(number) <= FARTHEST for number in value)


def _region(data: dict[str, Any]) -> Rect | None:
    if (region := data.get("region")) is None:
        return None
    if not _integers(region, 4) or min(region[2:]) < 1:
        raise wrong("region")
    return Rect(*region)


def _number(data: dict[str, Any], key: str, least: int = 0) -> int | None:
    number = data.get(key)
    if number is not None and (type(number) is not int or not least <= number < 10**18):
        raise wrong(key)
    return number


def _flag(data: dict[str, Any], key: str) -> bool:
    if not isinstance(flag := data.get(key, False), bool):
        raise wrong(key)
    return flag


def _object(data: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := data.get(key) or {}, dict):
        raise wrong(key)
    return value


def _objects(data: dict[str, Any], key: str, most: int) -> list[dict[str, Any]]:
    values = data.get(key) or []
    if (
        not isinstance(values, list)
        or len(values) > most
        or not all(isinstance(each, dict) for each in values)
    ):
        raise wrong(key)
    return values
