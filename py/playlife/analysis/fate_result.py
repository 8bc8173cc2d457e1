"""What watching a pattern can find."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fate:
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
    rhythm: str | None = field(default=None, repr=False)
    """A key for something that grows, the same in every phase."""
