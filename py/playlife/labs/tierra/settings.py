"""What can be set in a soup, at the start or while it runs."""

from dataclasses import dataclass

from playlife.errors import PatternError

RAREST = 100_000_000
HIGHEST_POWER = 1.5


def is_whole(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most


@dataclass(frozen=True)
class Settings:
    """A soup's mutation rates and rules of competition.

    Each mutation comes once in so many instructions (copies, for a copy error) on average. 0 is never.

    >>> Soup(settings=Settings(cosmic_ray=0)).settings.cosmic_ray
    0
    """

    cosmic_ray: int = 10_000
    copy_error: int = 1_750
    flaw: int = 25_000
    exact_only: bool = False
    """Ray's ecology setting: `divide` refuses a daughter that is not an exact copy."""
    size_power: float | None = None
    """The mean turn is the creature's size to this power, instead of 25 instructions."""

    def __post_init__(self) -> None:
        for mean in (self.cosmic_ray, self.copy_error, self.flaw):
            if not is_whole(mean, 0, RAREST):
                raise PatternError(
                    "A mutation interval is a whole number from 0 (never) to {most}, not {value}.",
                    most=f"{RAREST:,}",
                    value=mean,
                )
        if not isinstance(self.exact_only, bool):
            raise PatternError("exact_only is True or False, not {value}.", value=self.exact_only)
        power = self.size_power
        if power is not None and not (isinstance(power, int | float) and 0 <= power <= HIGHEST_POWER):
            raise PatternError(
                "The size power is from 0 to {most}, not {value}.", most=HIGHEST_POWER, value=power
            )
