"""The states that there are to draw with: their colours, and their names where those are known."""

import re
from functools import lru_cache

from playlife.board.theme import Theme, state_colours
from playlife.rules import Rule
from playlife.rules.multistate import LIFE_HISTORY, WIREWORLD, Generations, LargerThanLife

_NAMES = {
    WIREWORLD: ("Electron head", "Electron tail", "Wire"),
    LIFE_HISTORY: ("Alive", "Once alive", "Marked, alive", "Marked, empty", "Start, alive", "Boundary"),
}
_LONGEST_NAME = 40


@lru_cache(maxsize=1)
def palette(rule: Rule, theme: Theme | None) -> tuple[tuple[str, str], ...]:
    """A CSS colour and a name, which may be empty, for each state from 1 up. Two states need no palette."""
    if rule.states == 2 or theme is None:
        return ()
    colours, names = state_colours(rule, theme), _names(rule)
    return tuple((f"#{bytes(colours[state]).hex()}", names.get(state, "")) for state in range(1, rule.states))


def _names(rule: Rule) -> dict[int, str]:
    if isinstance(rule.transition, Generations | LargerThanLife):
        return {1: "Alive"} | dict.fromkeys(range(2, rule.states), "Fading")
    if not rule.file:
        return dict(enumerate(next((v for k, v in _NAMES.items() if k == rule.transition), ()), 1))
    section = rule.file.partition("\n@NAMES")[2].partition("\n@")[0]
    lines = re.findall(r"^[ \t]*([0-9]{1,3})[ \t]+([^#\r\n]*)", section, re.MULTILINE)
    return {int(state): name.strip()[:_LONGEST_NAME] for state, name in lines}
