"""The states that there are to draw with: their colours, and their names where those are known."""

import re
from functools import lru_cache

from playlife.board.theme import Theme, state_colours
from playlife.rules import Rule
from playlife.rules.multistate import (
    LANGTONS_LOOPS,
    LIFE_HISTORY,
    VON_NEUMANN,
    WIREWORLD,
    Generations,
    LargerThanLife,
)

_NAMES = {
    WIREWORLD.name: ("Electron head", "Electron tail", "Wire"),
    LIFE_HISTORY.name: ("Alive", "Once alive", "Marked, alive", "Marked, empty", "Start, alive", "Boundary"),
    LANGTONS_LOOPS: (
        "Core",
        "Sheath",
        "Turning",
        "Turn signal",
        "Cut-off signal",
        "New arm signal",
        "Grow signal",
    ),
    VON_NEUMANN: (
        "Building",
        "Building, 0",
        "Building, 1",
        "Building, 00",
        "Building, 01",
        "Building, 10",
        "Building, 11",
        "Building, 000",
        "Arrow right",
        "Arrow up",
        "Arrow left",
        "Arrow down",
        "Excited right",
        "Excited up",
        "Excited left",
        "Excited down",
        "Special right",
        "Special up",
        "Special left",
        "Special down",
        "Excited special right",
        "Excited special up",
        "Excited special left",
        "Excited special down",
        "Confluent",
        "Confluent, loaded",
        "Confluent, firing",
        "Confluent, both",
    ),
}
_LONGEST_NAME = 40


@lru_cache(maxsize=1)
def palette(rule: Rule, theme: Theme | None) -> tuple[tuple[str, str], ...]:
    """A CSS background and a name, which may be empty, for each state from 1 up. Two states need no palette."""
    if rule.states == 2 or theme is None:
        return ()
    colours, names = state_colours(rule, theme), _names(rule)
    looks = [f"#{bytes(colour).hex()}" for colour in colours]
    if rule.built_in_name == VON_NEUMANN:
        from playlife.board.glyphs import css_image

        looks = [f"{css_image(state, colours[state])} {look}" for state, look in enumerate(looks)]
    return tuple((looks[state], names.get(state, "")) for state in range(1, rule.states))


def _names(rule: Rule) -> dict[int, str]:
    if isinstance(rule.transition, Generations | LargerThanLife):
        return {1: "Alive"} | dict.fromkeys(range(2, rule.states), "Fading")
    if not rule.file:
        return dict(enumerate(_NAMES.get(rule.name, ()), 1))
    section = rule.file.partition("\n@NAMES")[2].partition("\n@")[0]
    lines = re.findall(r"^[ \t]*([0-9]{1,3})[ \t]+([^#\r\n]*)", section, re.MULTILINE)
    return {int(state): name.strip()[:_LONGEST_NAME] for state, name in lines}
