"""Reads the themes' colours from their style sheet."""

import re

from playlife.app.site.builder import PROJECT
from playlife.render.theme import Theme


def theme_colours() -> dict[str, dict[str, list[int]]]:
    """For each theme, the [r, g, b] of each CSS property, by its name without the two dashes."""
    sheet = (PROJECT / "static/appearance/theme.css").read_text("utf-8")
    return {
        theme: {name: [*bytes.fromhex(value)] for name, value in re.findall(r"--([\w-]+): #(\w{6});", block)}
        for theme, block in re.findall(r'\[data-theme="([\w-]+)"\] \{(.*?)\}', sheet, re.DOTALL)
    }


def board_theme(theme: str) -> Theme:
    """The colours that the page gives the board under this theme."""
    colours = theme_colours()[theme].items()
    return Theme({name.removeprefix("board-"): rgb for name, rgb in colours if name.startswith("board-")})
