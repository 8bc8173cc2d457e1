"""WCAG 2 contrast: 4.5 for text and 3 for graphics, or 7 and 4.5 in the high-contrast themes."""

import numpy as np
import pytest

from playlife.app.board.appearance.ages import age_palette
from playlife.app.board.appearance.shade_kernels import NEWBORN, TRAIL
from playlife.app.site.theme_colours import board_theme, theme_colours
from playlife.render.rule_themes import state_colours
from playlife.rules import parse_rule

THEMES = theme_colours()
# What each kind of dichromat sees, as a matrix on linear RGB: Machado, Oliveira and Fernandes (2009), severity 1.
VISIONS = {
    "normal": np.eye(3),
    "protan": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deutan": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritan": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
SURFACES = ["surface", "surface-sunken", "surface-hover", "accent-soft", "danger-soft"]
TEXT = [(ink, paper) for ink in ("text", "text-quiet", "accent", "danger") for paper in SURFACES]
TEXT += [("on-accent", "accent"), ("on-accent", "accent-hover")]
GRAPHICS = [
    (f"board-{ink}", f"board-{paper}")
    for ink in ("cell", "accent", "newborn", "grown", "old")
    for paper in ("background", "ever", "trail")
]


def luminance(colours, vision):
    shares = np.reshape(colours, (-1, 3)) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1) @ [0.2126, 0.7152, 0.0722]


def contrast(inks, papers, vision="normal"):
    """The ratio of each of the first colours to each of the second."""
    ratios = np.divide.outer(luminance(inks, vision) + 0.05, luminance(papers, vision) + 0.05)
    return np.maximum(ratios, 1 / ratios)


@pytest.mark.parametrize("name", ["light", "dark", "classic", "contrast", "contrast-light"])
def test_a_theme_is_complete_and_legible(name):
    theme = THEMES[name]
    assert theme.keys() == THEMES["light"].keys()
    for pairs, least in zip((TEXT, GRAPHICS), (7, 4.5) if "contrast" in name else (4.5, 3), strict=True):
        ratios = {(ink, paper): contrast(theme[ink], theme[paper]).item() for ink, paper in pairs}
        assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("name", THEMES)
def test_a_cell_of_any_age_stands_out_and_no_trail_passes_for_one(name, vision):
    theme, least = board_theme(name), 4.5 if "contrast" in name else 3
    for ground in ("background", "ever"):
        palette = age_palette(theme, ground, True, False).view(np.uint8).reshape(-1, 4)[:, :3]
        live, dead = palette[NEWBORN:], [*palette[: TRAIL + 1], theme.colour(ground)]
        assert contrast(live, dead, vision).min() >= least
        assert contrast(dead, theme.colour("background"), vision).max() < 2.1


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("name", THEMES)
def test_a_recorded_history_does_not_pass_for_live_cells(name, vision):
    background, live, history, *_ = state_colours(parse_rule("LifeHistory"), board_theme(name))
    assert contrast(live, [background, history], vision).min() >= 3
