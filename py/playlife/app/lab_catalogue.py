"""The one list of labs. The Labs tab, its pictures, search and the check of a link's lab are all made from it."""

from typing import Any, NamedTuple

from playlife.errors import sentence


class Thumbnail(NamedTuple):
    """How to run a lab for its picture in the list."""

    settings: dict[str, Any]
    steps: int
    larger: int = 1  # How many times larger the canvas is than the picture cut from it.
    down: float = 0.5  # Where it is cut: 0 is the top, and 1 the bottom.


class LabEntry(NamedTuple):
    title: str
    summary: str
    thumbnail: Thumbnail | None
    """None for a lab that paints nothing on the canvas. It gets a picture of a soup."""
    keywords: tuple[str, ...] = ()
    """What else people search for it by, in either language."""


_GLIDER = "0 1 0 0 0 0 0 0\n0 0 1 0 0 0 0 0\n1 1 1 0 0 0 0 0" + "\n0 0 0 0 0 0 0 0" * 3

# In the order of the list. A key is the lab's name in links, and that of its module in each `labs/` folder.
LABS = {
    "own_code": LabEntry(
        sentence("Your own code"),
        sentence("Write Life in Python, or change a forest fire, a sandpile or Lenia."),
        Thumbnail({"example": "cyclic"}, 250, larger=3),
        ("Python", "forest fire", "sandpile", "Lenia", "森林火灾", "沙堆"),
    ),
    "replicators": LabEntry(
        sentence("Self-reproduction"),
        sentence("Langton’s loops and von Neumann’s constructor."),
        Thumbnail({}, 700, larger=2),
        ("replicator", "self-replication", "von Neumann", "自我复制", "冯·诺依曼", "冯·诺伊曼"),
    ),
    "wolfram": LabEntry(
        sentence("Wolfram’s rules"),
        sentence("One row of cells, with time running down the page."),
        Thumbnail({"cell": 3}, 47),
        ("Wolfram", "elementary cellular automaton", "rule 90", "rule 110", "1D", "初等元胞自动机"),
    ),
    "tierra": LabEntry(
        sentence("Tierra"),
        sentence("Programs compete for memory, and parasites evolve."),
        Thumbnail({}, 600, larger=4, down=0),
        ("evolution", "artificial life", "进化", "人工生命"),
    ),
    "soups": LabEntry(
        sentence("Soup search"),
        sentence("Run thousands of random starts, and collect the rare things that they leave."),
        None,
        ("apgsearch", "random soup"),
    ),
    "chaos": LabEntry(
        sentence("Edge of chaos"),
        sentence("Slide a rule from frozen to boiling."),
        Thumbnail({"size": 96}, 20),
        ("lambda",),
    ),
    "classic": LabEntry(
        sentence("Classic demo"),
        sentence("Life as a QBasic program of 2010 showed it."),
        Thumbnail({"size": 58}, 12),
    ),
    "matrix": LabEntry(
        sentence("Matrix after D days"),
        sentence("Type a matrix of 0 and 1, and count what lives."),
        Thumbnail({"matrix": _GLIDER, "days": 12}, 12),
    ),
}
