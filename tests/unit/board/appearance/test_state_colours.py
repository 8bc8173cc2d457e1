import numpy as np
import pytest

from playlife.app.site.theme_colours import board_theme, theme_colours
from playlife.quadtree import Quadtree
from playlife.render.rule_themes import state_colours
from playlife.render.theme import Theme
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

THEMES = [board_theme(name).colours for name in theme_colours()]


def table(states, colours=""):
    text = f"@RULE T\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n@COLORS\n{colours}"
    return parse_rule("T", [text])


def contrast(*colours):
    channels = np.array(colours) / 255
    light = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    luminance = light @ [0.2126, 0.7152, 0.0722] + 0.05
    return luminance.max() / luminance.min()


@pytest.mark.parametrize("colours", THEMES)
def test_states_differ_and_stand_out(colours):
    rules = [*map(parse_rule, ["B3/S23", "/2/3", "345/2/25", "WireWorld", "LifeHistory"]), table(29)]
    for rule in [*rules, table(4, "1 255 255 255\n2 0 0 0")]:
        background, *live = found = state_colours(rule, Theme(colours))
        assert list(background) == colours["background"]
        assert len(set(found)) == rule.states
        assert min(contrast(colour, background) for colour in live) >= 1.5


@pytest.mark.parametrize("colours", THEMES)
def test_dying_states_fade(colours):
    background, *live = state_colours(parse_rule("345/2/8"), Theme(colours))
    strengths = [contrast(colour, background) for colour in live]
    assert strengths == sorted(strengths, reverse=True)


def show(page, rule):
    page.load(Snapshot(Quadtree.from_cells(np.array([(0, 0, 1), (1, 0, 2)])), rule))
    page.run(0.1)
    return [tuple(page.pixels[300, x, :3].tolist()) for x in (384, 400, 416)]


def test_a_rule_file_brings_its_background_and_a_grid_to_match(page):
    assert show(page, table(3, "0 0 0 40\n1 9 9 9\n2 1 2 3")) == [(0, 0, 40), (9, 9, 9), (1, 2, 3)]
    assert 1.1 < contrast(page.pixels[300, 408, :3], (0, 0, 40)) < 1.5
    assert list(show(page, parse_rule("/2/3"))[0]) == page.colours["background"]


def test_ages_stand_aside_for_states(page):
    page.send("theme", colours=THEMES[0])
    page.send("colouring", grid=True, ages=True, ever=False)
    rule = parse_rule("WireWorld")
    assert show(page, rule) == state_colours(rule, Theme(THEMES[0]))[:3]


def test_a_ghost_shows_its_states(page):
    page.load(Snapshot(rule=parse_rule("WireWorld")))
    page.run(0.1)
    before = {*page.pixels.view(np.uint32).flat}
    page.context.screen.layers[0]._tool_state.preview = Quadtree.from_cells(
        np.array([(x, 0, x) for x in (1, 2, 3)])
    )
    page.run(0.1)
    assert len({*page.pixels.view(np.uint32).flat} - before) == 3
