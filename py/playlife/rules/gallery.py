"""The rules that the picker offers, each with a description and a pattern that demonstrates it."""

import re
from typing import NamedTuple

from playlife.errors import sentence


class RandomStart(NamedTuple):
    side: int
    percent: int
    seed: str = "1"


class RuleExample(NamedTuple):
    name: str
    """A name that `parse_rule` knows."""
    line: str
    start: str | RandomStart
    """The body of an RLE file, or random cells."""
    view: int = 120
    """The side, in cells, of the square to show at first."""
    grid: str = ""

    @property
    def slug(self) -> str:
        return re.sub(r"\W+", "-", self.name.lower())


LANGTONS_LOOP = RuleExample(
    "Langton's Loops",
    sentence(
        "Christopher Langton's loop of 1984 builds a copy of itself in 151 generations. Then both go on."
    ),
    ".8B$BAG.AD.ADB$B.6B.B$BGB4.BAB$BAB4.BAB$B.B4.BAB$BGB4.BAB$BA6BA5B$B.GA.GA.G5AB$.13B!",
    60,
)

FAMILIES: dict[str, tuple[RuleExample, ...]] = {
    sentence("Like Life"): (
        RuleExample(
            "Life",
            sentence("Conway's rule. Five cells stay busy for over a thousand generations."),
            "b2o$2o$bo!",
        ),
        RuleExample(
            "HighLife",
            sentence("Life, plus birth on six neighbours. One small shape copies itself along a diagonal."),
            "2b3o$bo2bo$o3bo$o2bo$3o!",
            60,
        ),
        RuleExample(
            "Day & Night",
            sentence("Live and empty cells obey the same law, so noise parts into lands of each."),
            RandomStart(96, 50),
            grid=":T96,96",
        ),
        RuleExample(
            "Seeds",
            sentence("No cell survives a generation, yet three of them set off an explosion."),
            "2o$2bo!",
        ),
        RuleExample(
            "Life without Death",
            sentence("Cells are born as in Life and never die. The blot spreads."),
            RandomStart(12, 40),
        ),
        RuleExample(
            "Maze",
            sentence("Grows outwards and leaves fixed, winding corridors behind."),
            RandomStart(12, 40),
        ),
        RuleExample(
            "Coral", sentence("A dense reef that creeps outwards very slowly."), RandomStart(32, 55, "2")
        ),
        RuleExample(
            "Anneal",
            sentence("Specks melt away and borders grow smooth."),
            RandomStart(128, 50),
            grid=":T128,128",
        ),
        RuleExample(
            "Replicator",
            sentence("Any drawing turns into eight copies of itself, again and again."),
            "3o$o$2o$o!",
            80,
        ),
        RuleExample(
            "2x2",
            sentence("Shapes built of 2×2 blocks stay that way. This bar repeats every 14 generations."),
            "12o$12o!",
            30,
        ),
        RuleExample(
            "Serviettes", sentence("Nothing survives, and a block unfolds into symmetrical lace."), "2o$2o!"
        ),
        RuleExample(
            "AntiLife",
            sentence("Life with live and empty swapped. What you see are holes, and this one glides."),
            "bo$2bo$3o!",
            40,
        ),
    ),
    sentence("Other neighbourhoods"): (
        RuleExample(
            "Hexagonal Life",
            sentence("Six neighbours a cell. Noise thins out into small oscillators."),
            RandomStart(40, 30),
            60,
        ),
        RuleExample(
            "Snowflake",
            sentence("On hexagons, a cell with just one frozen neighbour freezes for good."),
            "o!",
            80,
        ),
        RuleExample(
            "Ulam-Warburton",
            sentence("Four neighbours a cell. One cell branches into a diamond of crosses."),
            "o!",
            80,
        ),
        RuleExample(
            "Just Friends",
            sentence("Two neighbours give birth unless they are side by side. Noise soon calms down."),
            RandomStart(40, 20),
            60,
        ),
        RuleExample(
            "tlife",
            sentence("Life, changed for a few arrangements of neighbours. A small T is a spaceship."),
            "3o$bo!",
            40,
        ),
        RuleExample(
            "Bugs",
            sentence("A cell counts an 11×11 square. Hollow blobs crawl out of the noise."),
            RandomStart(128, 50),
            grid=":T128,128",
        ),
    ),
    sentence("More than two states"): (
        RuleExample(
            "Brian's Brain",
            sentence("A cell fires, rests, then is ready again. Sparks fly every way."),
            RandomStart(24, 30),
        ),
        RuleExample(
            "Star Wars",
            sentence("Cells take two generations to fade. Ships shoot out of the wreckage."),
            RandomStart(24, 40),
        ),
        RuleExample(
            "Fireworks", sentence("Cells fade through 19 states, so one spark bursts into a wide glow."), "A!"
        ),
        RuleExample(
            "WireWorld",
            sentence("Electrons run along wires. This loop sends one out every 12 generations."),
            ".BA3C$C5.24C$.5C!",
            36,
        ),
        RuleExample(
            "LifeHistory", sentence("Life that marks every cell that has ever been alive."), ".2A$2A$.A!"
        ),
    ),
    sentence("Machines that build"): (
        LANGTONS_LOOP,
        RuleExample(
            "JvN29",
            sentence("John von Neumann's 29 states. Pulses circle a tape and tell a wire how to grow."),
            "J$pA4IMIL$NPKOKO2K$JIMIMIML$JLO4KO$J3I2MIL$NO3K2OK!",
            30,
        ),
    ),
    sentence("One row at a time"): (
        RuleExample(
            "Rule 30",
            sentence("Each row makes the next. One cell gives stripes on the left, chaos on the right."),
            "o!",
        ),
        RuleExample("Rule 90", sentence("One cell draws the Sierpiński triangle."), "o!"),
        RuleExample(
            "Rule 110", sentence("One cell grows to the left only. The rule can run any computation."), "o!"
        ),
    ),
}
EXAMPLES = {example.name: example for family in FAMILIES.values() for example in family}
