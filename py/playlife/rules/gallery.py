"""The rules that the picker offers, each with a start that shows what its line says."""

from typing import NamedTuple

from playlife.errors import sentence


class Soup(NamedTuple):
    side: int
    percent: int
    seed: str = "1"


class Exhibit(NamedTuple):
    name: str
    """One that `parse_rule` knows."""
    line: str
    start: str | Soup
    """The body of an RLE file, or random cells."""
    view: int = 120
    """The side of the square in which the action is."""
    grid: str = ""


LANGTONS_LOOP = Exhibit(
    "Langton's Loops",
    sentence(
        "Christopher Langton's loop of 1984 builds a copy of itself in 151 generations. Then both go on."
    ),
    ".8B$BAG.AD.ADB$B.6B.B$BGB4.BAB$BAB4.BAB$B.B4.BAB$BGB4.BAB$BA6BA5B$B.GA.GA.G5AB$.13B!",
    60,
)

FAMILIES: dict[str, tuple[Exhibit, ...]] = {
    sentence("Like Life"): (
        Exhibit(
            "Life",
            sentence("Conway's rule. Five cells stay busy for over a thousand generations."),
            "b2o$2o$bo!",
        ),
        Exhibit(
            "HighLife",
            sentence("Life, plus birth on six neighbours. One small shape copies itself along a diagonal."),
            "2b3o$bo2bo$o3bo$o2bo$3o!",
            60,
        ),
        Exhibit(
            "Day & Night",
            sentence("Live and empty cells obey the same law, so noise parts into lands of each."),
            Soup(96, 50),
            grid=":T96,96",
        ),
        Exhibit(
            "Seeds",
            sentence("No cell survives a generation, yet three of them set off an explosion."),
            "2o$2bo!",
        ),
        Exhibit(
            "Life without Death",
            sentence("Cells are born as in Life and never die. The blot spreads."),
            Soup(12, 40),
        ),
        Exhibit("Maze", sentence("Grows outwards and leaves fixed, winding corridors behind."), Soup(12, 40)),
        Exhibit("Coral", sentence("A dense reef that creeps outwards very slowly."), Soup(32, 55, "2")),
        Exhibit(
            "Anneal", sentence("Specks melt away and borders grow smooth."), Soup(128, 50), grid=":T128,128"
        ),
        Exhibit(
            "Replicator",
            sentence("Any drawing turns into eight copies of itself, again and again."),
            "3o$o$2o$o!",
            80,
        ),
        Exhibit(
            "2x2",
            sentence("Shapes built of 2×2 blocks stay that way. This bar repeats every 14 generations."),
            "12o$12o!",
            30,
        ),
        Exhibit(
            "Serviettes", sentence("Nothing survives, and a block unfolds into symmetrical lace."), "2o$2o!"
        ),
        Exhibit(
            "AntiLife",
            sentence("Life with live and empty swapped. What you see are holes, and this one glides."),
            "bo$2bo$3o!",
            40,
        ),
    ),
    sentence("Other neighbourhoods"): (
        Exhibit(
            "Hexagonal Life",
            sentence("Six neighbours a cell. Noise thins out into small oscillators."),
            Soup(40, 30),
            60,
        ),
        Exhibit(
            "Snowflake",
            sentence("On hexagons, a cell with just one frozen neighbour freezes for good."),
            "o!",
            80,
        ),
        Exhibit(
            "Ulam-Warburton",
            sentence("Four neighbours a cell. One cell branches into a diamond of crosses."),
            "o!",
            80,
        ),
        Exhibit(
            "Just Friends",
            sentence("Two neighbours give birth unless they are side by side. Noise soon calms down."),
            Soup(40, 20),
            60,
        ),
        Exhibit(
            "tlife",
            sentence("Life, changed for a few arrangements of neighbours. A small T is a spaceship."),
            "3o$bo!",
            40,
        ),
        Exhibit(
            "Bugs",
            sentence("A cell counts an 11×11 square. Hollow blobs crawl out of the noise."),
            Soup(128, 50),
            grid=":T128,128",
        ),
    ),
    sentence("More than two states"): (
        Exhibit(
            "Brian's Brain",
            sentence("A cell fires, rests, then is ready again. Sparks fly every way."),
            Soup(24, 30),
        ),
        Exhibit(
            "Star Wars",
            sentence("Cells take two generations to fade. Ships shoot out of the wreckage."),
            Soup(24, 40),
        ),
        Exhibit(
            "Fireworks", sentence("Cells fade through 19 states, so one spark bursts into a wide glow."), "A!"
        ),
        Exhibit(
            "WireWorld",
            sentence("Electrons run along wires. This loop sends one out every 12 generations."),
            ".BA3C$C5.24C$.5C!",
            36,
        ),
        Exhibit(
            "LifeHistory", sentence("Life that marks every cell that has ever been alive."), ".2A$2A$.A!"
        ),
    ),
    sentence("Machines that build"): (
        LANGTONS_LOOP,
        Exhibit(
            "JvN29",
            sentence("John von Neumann's 29 states. Pulses circle a tape and tell a wire how to grow."),
            "J$pA4IMIL$NPKOKO2K$JIMIMIML$JLO4KO$J3I2MIL$NO3K2OK!",
            30,
        ),
    ),
    sentence("One row at a time"): (
        Exhibit(
            "Rule 30",
            sentence("Each row makes the next. One cell gives stripes on the left, chaos on the right."),
            "o!",
        ),
        Exhibit("Rule 90", sentence("One cell draws the Sierpiński triangle."), "o!"),
        Exhibit(
            "Rule 110", sentence("One cell grows to the left only. The rule can run any computation."), "o!"
        ),
    ),
}
EXHIBITS = {exhibit.name: exhibit for family in FAMILIES.values() for exhibit in family}
