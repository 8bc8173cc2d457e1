"""The result of running a pattern to see what it does. `fate.py` computes it."""

from dataclasses import dataclass, field

REPEATING = ("still life", "oscillator", "spaceship")
"""The kinds of pattern that repeat as a whole."""


@dataclass(frozen=True)
class Fate:
    """What a pattern is or becomes. Fields that do not apply to its `kind` are None or empty."""

    kind: str
    """One of: empty, still life, oscillator, spaceship, gun, puffer, rake, grows, dies, settles, unknown."""
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in a period."""
    apgcode: str | None = None
    generation: int | None = None
    """When it dies or settles, if that is known. If it grows or is unknown, how many generations were watched."""
    output: dict[str, int] = field(default_factory=dict)
    """What a gun, puffer or rake adds in each period, what a pattern settles into, or the parts of one that repeats."""
    populations: tuple[int, int] | None = None
    """The lowest and highest population once it repeats or has settled."""
    rhythm: str | None = field(default=None, repr=False)
    """A key made from a growing pattern's populations, the same in every phase, for finding its name."""
