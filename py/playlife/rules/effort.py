"""A limit on the work of reading a rule file. It is counted, not timed, so a file loads on every machine or on none."""

from playlife.errors import PatternError

MAX_EFFORT = 26_000_000
"""A unit is about one look-up in a dictionary. All of them take a desktop about a second and a half."""


class Effort:
    def __init__(self, limit: int = MAX_EFFORT) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self.limit:
            raise PatternError(
                "The rule is too intricate: preparing it takes over {limit} steps.", limit=f"{self.limit:,}"
            )
