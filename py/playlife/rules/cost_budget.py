"""A limit on the work of reading a rule file. Work is counted, not timed, so every machine agrees."""

from playlife.errors import PatternError

MAX_COST = 26_000_000
"""A unit is about one look-up in a dictionary. A desktop takes about a second and a half for this many."""


class CostBudget:
    """Counts units of work, and raises PatternError when they pass the limit."""

    def __init__(self, limit: int = MAX_COST) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self.limit:
            raise PatternError(
                "The rule is too intricate: preparing it takes over {limit} steps.", limit=f"{self.limit:,}"
            )
