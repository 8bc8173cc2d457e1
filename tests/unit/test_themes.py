"""WCAG 2 contrast: 4.5 for text and 3 for graphics, or 7 and 4.5 in the high-contrast themes."""

import re

import pytest

from paths import PROJECT

STYLES = (PROJECT / "static/appearance/theme.css").read_text()
THEMES = {
    name: dict(re.findall(r"--([\w-]+): #(\w{6});", block))
    for name, block in re.findall(r'\[data-theme="([\w-]+)"\] \{(.*?)\}', STYLES, re.DOTALL)
}
SURFACES = ["surface", "surface-sunken", "surface-hover", "accent-soft", "danger-soft"]
TEXT = [(ink, paper) for ink in ("text", "text-quiet", "accent", "danger") for paper in SURFACES]
TEXT += [("on-accent", "accent"), ("on-accent", "accent-hover")]
GRAPHICS = [
    (f"board-{ink}", f"board-{paper}")
    for ink in ("cell", "accent", "newborn", "grown", "old")
    for paper in ("background", "ever", "trail")
]


def luminance(colour):
    shares = [channel / 255 for channel in bytes.fromhex(colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", ["light", "dark", "classic", "contrast", "contrast-light"])
def test_a_theme_is_complete_and_legible(name):
    theme = THEMES[name]
    assert theme.keys() == THEMES["light"].keys()
    for pairs, least in zip((TEXT, GRAPHICS), (7, 4.5) if "contrast" in name else (4.5, 3), strict=True):
        ratios = {(ink, paper): contrast(theme[ink], theme[paper]) for ink, paper in pairs}
        assert {pair: ratio for pair, ratio in ratios.items() if ratio < least} == {}


@pytest.mark.parametrize("name", THEMES)
def test_a_trail_is_too_faint_to_pass_for_a_cell(name):
    assert contrast(THEMES[name]["board-trail"], THEMES[name]["board-background"]) < 2.1
