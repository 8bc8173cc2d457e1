"""The states that there are to draw with: their colours, and their names where those are known."""

import re
from functools import lru_cache

from playlife.errors import sentence
from playlife.render.rule_themes import state_colours
from playlife.render.theme import Theme
from playlife.rules import ParsedRule
from playlife.rules.multistate import LANGTONS_LOOPS, VON_NEUMANN, WIREWORLD

_HISTORY = (
    sentence("Alive"),
    sentence("Once alive"),
    sentence("Marked, alive"),
    sentence("Marked, empty"),
    sentence("Start, alive"),
    sentence("Boundary"),
)
_NAMES = {
    WIREWORLD.name: (sentence("Electron head"), sentence("Electron tail"), sentence("Wire")),
    "History": _HISTORY,
    "Super": (
        *_HISTORY,
        sentence("Mark 2, alive"),
        sentence("Mark 2, empty"),
        sentence("Colour 1, alive"),
        sentence("Colour 1, trail"),
        sentence("Colour 2, alive"),
        sentence("Colour 2, trail"),
        sentence("Alive, no trail"),
        sentence("Label, vanishing"),
        sentence("Alive, no trail"),
        sentence("Label, fuse"),
        sentence("Alive, no trail"),
        sentence("Label, cycle 1"),
        sentence("Alive, no trail"),
        sentence("Label, cycle 2"),
        sentence("Alive, no trail"),
        sentence("Label, cycle 3"),
        sentence("Alive, no trail"),
        sentence("Label, waiting"),
        sentence("Alive, no trail"),
    ),
    "Investigator": (
        sentence("Alive"),
        sentence("Killer, on"),
        sentence("Killer, off"),
        sentence("Always on"),
        sentence("Always off"),
        sentence("Blinking killer, on"),
        sentence("Blinking killer, off"),
        sentence("Seeder, on"),
        sentence("Seeder, off"),
        sentence("Blinking, on"),
        sentence("Blinking, off"),
        sentence("Blinking seeder, on"),
        sentence("Blinking seeder, off"),
        sentence("Inverter"),
        sentence("Catalyst"),
        sentence("Killing catalyst"),
        sentence("On for births"),
        sentence("On for survival"),
        sentence("Blinking, on for births"),
        sentence("Blinking, on for survival"),
    ),
    LANGTONS_LOOPS: (
        sentence("Core"),
        sentence("Sheath"),
        sentence("Turning"),
        sentence("Turn signal"),
        sentence("Cut-off signal"),
        sentence("New arm signal"),
        sentence("Grow signal"),
    ),
    VON_NEUMANN: (
        sentence("Building"),
        sentence("Building, 0"),
        sentence("Building, 1"),
        sentence("Building, 00"),
        sentence("Building, 01"),
        sentence("Building, 10"),
        sentence("Building, 11"),
        sentence("Building, 000"),
        sentence("Arrow right"),
        sentence("Arrow up"),
        sentence("Arrow left"),
        sentence("Arrow down"),
        sentence("Excited right"),
        sentence("Excited up"),
        sentence("Excited left"),
        sentence("Excited down"),
        sentence("Special right"),
        sentence("Special up"),
        sentence("Special left"),
        sentence("Special down"),
        sentence("Excited special right"),
        sentence("Excited special up"),
        sentence("Excited special left"),
        sentence("Excited special down"),
        sentence("Confluent"),
        sentence("Confluent, loaded"),
        sentence("Confluent, firing"),
        sentence("Confluent, both"),
    ),
}
_LONGEST_NAME = 40


@lru_cache(maxsize=1)
def palette(rule: ParsedRule, theme: Theme | None) -> tuple[tuple[str, str, bool], ...]:
    """For each state from 1 up: a CSS background, a name or "", and whether the name is ours to translate.

    Two states need no palette.
    """
    if rule.states == 2 or theme is None:
        return ()
    colours, names = state_colours(rule, theme), _names(rule)
    looks = [f"#{bytes(colour).hex()}" for colour in colours]
    if rule.states_of == VON_NEUMANN:
        from playlife.render.glyphs import css_image

        looks = [f"{css_image(state, colours[state])} {look}" for state, look in enumerate(looks)]
    return tuple((looks[state], names.get(state, ""), not rule.file) for state in range(1, rule.states))


def _names(rule: ParsedRule) -> dict[int, str]:
    if rule.traits.fades:
        return {1: sentence("Alive")} | dict.fromkeys(range(2, rule.states), sentence("Fading"))
    if not rule.file:
        return dict(enumerate(_NAMES.get(rule.states_of, ()), 1))
    section = rule.file.partition("\n@NAMES")[2].partition("\n@")[0]
    lines = re.findall(r"^[ \t]*([0-9]{1,3})[ \t]+([^#\r\n]*)", section, re.MULTILINE)
    return {int(state): name.strip()[:_LONGEST_NAME] for state, name in lines}
