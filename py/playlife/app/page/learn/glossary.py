"""The words of Life, their definitions, and their list in the Learn tab."""

import js

from playlife.app.page.shell.dom import by_id, element, text


def fill() -> None:
    entries = {_as_read(term): (key, term, definition) for key, term, definition in terms()}
    collator = js.Intl.Collator.new(js.document.documentElement.lang)  # Chinese goes by its pinyin.
    for reading in js.Array.of(*entries).sort(collator.compare):
        key, term, definition = entries[reading]
        item = element("div", id="term-" + key, tabindex="-1")
        item.append(element("dt", content=term), element("dd", content=definition))
        by_id("glossary").append(item)


def _as_read(term: str) -> str:
    """For sorting: swap a character for a homophone where the collator would use the wrong pronunciation."""
    return term.replace("耙", "爬").replace("长", "常")


def terms() -> list[tuple[str, str, str]]:
    """Each key, term and definition."""
    return [
        (
            "agar",
            text("Agar"),
            text("A pattern that covers the whole plane like wallpaper, and stays still or repeats in time."),
        ),
        (
            "apgcode",
            text("Apgcode"),
            text(
                "A short code that names an object whichever way it faces. The glider is xq4_153: xq for a "
                "spaceship, 4 for its period, and then its cells."
            ),
        ),
        (
            "ash",
            text("Ash"),
            text(
                "The still lifes and oscillators that remain when a pattern has settled. Also called debris."
            ),
        ),
        (
            "bounding-box",
            text("Bounding box"),
            text("The smallest upright rectangle that holds every live cell of a pattern."),
        ),
        (
            "catalyst",
            text("Catalyst"),
            text("An object that changes a reaction and is left as it was, ready for the next."),
        ),
        ("cell", text("Cell"), text("One square of the grid. In Life it is either alive or dead.")),
        ("census", text("Census"), text("A count of the objects on the board, kind by kind.")),
        (
            "conduit",
            text("Conduit"),
            text(
                "A group of catalysts that steers an active pattern from one place to another, as a wire "
                "carries a signal."
            ),
        ),
        (
            "eater",
            text("Eater"),
            text(
                "A still life that destroys something that runs into it, such as a glider, and then repairs "
                "itself."
            ),
        ),
        ("fuse", text("Fuse"), text("A long row of objects that burns away from one end.")),
        (
            "garden-of-eden",
            text("Garden of Eden"),
            text(
                "A pattern that no pattern turns into. You can draw it, but you can never reach it by "
                "stepping."
            ),
        ),
        (
            "generation",
            text("Generation"),
            text(
                "One tick of the clock, in which all cells change at once. The starting pattern is generation"
                " 0."
            ),
        ),
        (
            "glider-synthesis",
            text("Glider synthesis"),
            text("A way to build an object by crashing gliders together."),
        ),
        (
            "gun",
            text("Gun"),
            text("A pattern that stays in place and fires spaceships for ever, at regular intervals."),
        ),
        (
            "hassler",
            text("Hassler"),
            text("An oscillator in which the outer parts keep pushing or reshaping something between them."),
        ),
        (
            "methuselah",
            text("Methuselah"),
            text(
                "A small pattern that takes a very long time to settle. The five cells of the R-pentomino "
                "take 1,103 generations."
            ),
        ),
        (
            "neighbour",
            text("Neighbour"),
            text(
                "A cell that touches another. In Life each cell has eight: four at its sides and four at its "
                "corners."
            ),
        ),
        (
            "oscillator",
            text("Oscillator"),
            text(
                "A pattern that changes, and comes back to the same shape in the same place, again and again."
            ),
        ),
        (
            "period",
            text("Period"),
            text("The number of generations that a pattern takes to repeat. Period 30 is written p30."),
        ),
        (
            "phase",
            text("Phase"),
            text("One of the shapes that a repeating pattern goes through. A blinker has two."),
        ),
        (
            "polyomino",
            text("Polyomino"),
            text(
                "A shape made of cells joined side to side. A tetromino has four cells, a pentomino five and "
                "a heptomino seven."
            ),
        ),
        ("population", text("Population"), text("The number of live cells.")),
        (
            "predecessor",
            text("Predecessor"),
            text("A pattern that turns into a given one, after one generation or several."),
        ),
        (
            "puffer",
            text("Puffer"),
            text("A pattern that travels like a spaceship and leaves a trail of debris."),
        ),
        (
            "rake",
            text("Rake"),
            text("A pattern that travels and releases spaceships as it goes: a moving gun."),
        ),
        (
            "reflector",
            text("Reflector"),
            text("An object that sends a glider or another spaceship off in a new direction, and survives."),
        ),
        (
            "rle",
            text("RLE"),
            text(
                "Run-length encoding, the usual way to write a pattern as text. In bo$2bo$3o!, a glider, b is"
                " a dead cell, o is a live one and $ ends a row."
            ),
        ),
        ("rotor", text("Rotor"), text("The cells of an oscillator that change.")),
        (
            "rule",
            text("Rule"),
            text(
                "What decides each cell's next state. Life is B3/S23: a cell is born with 3 live neighbours, "
                "and survives with 2 or 3."
            ),
        ),
        ("shuttle", text("Shuttle"), text("An oscillator in which an active part travels to and fro.")),
        (
            "soup",
            text("Soup"),
            text(
                "A patch of random cells. Running soups is a good way to see which objects arise naturally."
            ),
        ),
        (
            "spacefiller",
            text("Spacefiller"),
            text("A pattern that spreads in all directions and fills the plane behind it."),
        ),
        (
            "spaceship",
            text("Spaceship"),
            text(
                "A pattern that comes back to the same shape in a different place, and so travels across the "
                "grid."
            ),
        ),
        (
            "spark",
            text("Spark"),
            text(
                "A few cells that appear at the edge of a pattern and die away. They can nudge other things "
                "without harm to their maker."
            ),
        ),
        (
            "speed",
            text("Speed"),
            text(
                "How far a pattern travels in a generation. Nothing can beat one cell a generation, which is "
                "called c. A glider moves one cell diagonally in four generations: c/4."
            ),
        ),
        ("stator", text("Stator"), text("The cells of an oscillator that are alive all the time.")),
        (
            "still-life",
            text("Still life"),
            text("A pattern that never changes: none of its cells dies, and none is born."),
        ),
        (
            "tagalong",
            text("Tagalong"),
            text("A pattern that cannot travel alone, but can be pulled along by a spaceship."),
        ),
        (
            "torus",
            text("Torus"),
            text(
                "A grid whose opposite edges are joined, so that what leaves on one side comes back on the "
                "other."
            ),
        ),
        (
            "wick",
            text("Wick"),
            text(
                "A long row of repeating parts that stays still or oscillates. One that burns from an end is "
                "a fuse."
            ),
        ),
    ]
