"""Converts between the teacher's form and a challenge's JSON form."""

from typing import Any

from playlife.app.messages.teaching import Form
from playlife.challenges.cells import Cells, inside, write_cells
from playlife.challenges.model import VERSION
from playlife.errors import PatternError
from playlife.quadtree import Rect

_PARTS = {"glider": "bo$2bo$3o!", "eater": "2o$obo$2bo$2b2o!", "block": "2o$2o!"}
_MOST_PARTS = 32
# The key under which each goal holds the form's number.
_NUMBER_KEYS = {
    "die": "within",
    "still": "within",
    "reach": "within",
    "avoid": "within",
    "repeat": "period",
    "travel": "period",
    "gun": "period",
    "stop": "escapes",
    "live": "least",
    "match": "after",
    "predict": "after",
}


def challenge_of(form: Form, slug: str, rule: str, start: Cells) -> dict[str, Any]:
    """Raises PatternError if the form lacks something that its goal needs."""
    return {
        "version": VERSION,
        "slug": slug,
        "title": form["title"],
        "task": form["task"],
        "hint": form["hint"],
        "rule": rule,
        "start": write_cells(start),
        "limits": _limits(form),
        "goals": _goals(form, start),
        "score": form["score"],
    }


def form_of(challenge: dict[str, Any]) -> Form:
    """The form that `challenge_of` was given. For {}, it is a new challenge's form."""
    goals, limits = challenge.get("goals", [{"goal": "die"}]), challenge.get("limits", {})
    goal, (part,) = goals[0], limits.get("parts", [None])
    ((name, count),) = goal.get("objects", {"block": None}).items()
    return Form(
        title=challenge.get("title", ""),
        task=challenge.get("task", ""),
        hint=challenge.get("hint", ""),
        goal=goal["goal"],
        number=goal.get(_NUMBER_KEYS.get(goal["goal"]), count),
        object=name,
        picture=goal.get("picture"),
        target=goal["region"] if goal["goal"] in ("reach", "avoid") else None,
        keep=goals[-1]["region"] if goals[-1]["goal"] == "intact" else None,
        region=limits.get("region"),
        allow=part["name"] if part else limits.get("only", ""),
        most=(None if part["count"] == _MOST_PARTS else part["count"]) if part else limits.get("cells"),
        score=challenge.get("score", ""),
    )


def _limits(form: Form) -> dict[str, Any]:
    allow, most = form["allow"], form["most"]
    limits: dict[str, Any] = {"region": form["region"]}
    if allow not in _PARTS:
        limits |= {"only": allow, "cells": most}
    elif most and most > _MOST_PARTS:
        raise PatternError("Pupils can place at most {limit} parts.", limit=_MOST_PARTS)
    else:
        limits["parts"] = [{"name": allow, "cells": _PARTS[allow], "count": most or _MOST_PARTS, "least": 1}]
    return {key: value for key, value in limits.items() if value}


def _goals(form: Form, start: Cells) -> list[dict[str, Any]]:
    kind, keep = form["goal"], None if form["goal"] == "predict" else form["keep"]
    if (keep or kind == "intact") and not (keep and inside(start, Rect(*keep))):
        raise PatternError("Mark an area to keep intact that has live cells in it.")
    goal: dict[str, Any] = {"goal": kind}
    if kind in _NUMBER_KEYS and form["number"] is not None:
        goal[_NUMBER_KEYS[kind]] = form["number"]
    if kind == "census":
        goal["objects"] = {form["object"]: form["number"]}
    elif kind == "match":
        if not form["picture"]:
            raise PatternError("Draw the picture first.")
        goal["picture"] = form["picture"]
    elif kind in ("reach", "avoid"):
        if not form["target"]:
            raise PatternError("Mark the target area first.")
        goal["region"] = form["target"]
    goals = [] if kind == "intact" else [goal]
    return [*goals, {"goal": "intact", "region": keep}] if keep else goals
