"""The rule that is being edited in the picker."""

from contextlib import suppress

from playlife.app.messages.rules import Counts, GridFields
from playlife.errors import PatternError
from playlife.rules import Grid, ParsedRule, Totalistic, parse_rule
from playlife.rules.grid import parse_grid
from playlife.rules.neighbourhood import COUNTED
from playlife.rules.transition import Transition, TwoState


class RuleDraft:
    """Holds the rule as text. The tick boxes and the grid's fields read and rewrite that text."""

    def __init__(self, rule: ParsedRule, files: list[str]) -> None:
        self.text, self._files = str(rule), files
        self._transition = rule.transition  # From the last text that was valid.

    def read(self) -> ParsedRule:
        return parse_rule(self.text, self._files)

    def write(self, text: str) -> None:
        self.text = text
        with suppress(PatternError):
            self._transition = parse_rule(text.partition(":")[0], self._files).transition

    def set_counts(self, birth: str, survival: str) -> None:
        """Set the birth and survival counts, keeping the neighbourhood and any extra states.

        A rule that is not based on counts is replaced altogether.
        """
        old, (_, colon, suffix) = self._transition, self.text.partition(":")
        counted = _counted(old)
        new = Totalistic(
            frozenset(map(int, birth)),
            frozenset(map(int, survival)),
            counted.neighbourhood if counted else "",
        )
        self._transition = old.with_base(new) if counted else new
        self.text = f"{self._transition}{colon}{suffix}"

    def set_grid(self, kind: str, width: str, height: str, shift: str, axis: str) -> None:
        sides = [width] if kind == "S" else [width, height]
        if kind in ("T", "K"):
            if kind == "K":
                sides[int(axis)] += "*"
            if shift not in ("", "0"):
                sides[int(axis)] += shift if shift.startswith("-") else f"+{shift}"
        self.text = self.text.partition(":")[0] + (f":{kind}{','.join(sides)}" if kind else "")

    @property
    def counts(self) -> Counts | None:
        if not (counted := _counted(self._transition)):
            return None
        birth, survival = counted.lists
        return {"birth": birth, "survival": survival, "most": COUNTED[counted.neighbourhood].bit_count()}

    @property
    def life_like(self) -> Totalistic | None:
        """The rule, if it is a plain B/S rule of two states and eight neighbours."""
        counted = _counted(self._transition)
        if counted != self._transition or not counted or not counted.counts or counted.neighbourhood:
            return None
        return Totalistic(counted.counts.birth, counted.counts.survival)

    @property
    def grid(self) -> GridFields | None:
        """The grid's fields, or None if the text after the colon is invalid."""
        _, colon, suffix = self.text.partition(":")
        try:
            grid = parse_grid("".join(suffix.split())) if colon else Grid()
        except PatternError:
            return None
        return GridFields(
            kind=grid.kind,
            width=str(grid.width),
            height=str(grid.height),
            shift=str(grid.shift),
            axis=str(grid.axis),
        )


def _counted(transition: Transition) -> TwoState | None:
    base = transition.base_rule
    return base if base and base.counts else None
