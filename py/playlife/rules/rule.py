"""A rule, and the parser that finds which family a rule string belongs to."""

import re
from dataclasses import dataclass, field

from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.rules.grid import Grid, parse_grid
from playlife.rules.names import rule_named
from playlife.rules.totalistic import Totalistic, parse_totalistic

_MAX_LENGTH = 1000

# Each returns None for a string of another family, and raises for a faulty one of its own.
_FAMILIES = (parse_totalistic,)

_LETTERED_COUNTS = r"(?:[0-8]-?[ACEIJKNQRTWYZ]*)*"
_UNSUPPORTED = {
    r"MAP[A-Z0-9+/=]{6,}": "MAP",
    r"R[0-9]+,.*|[0-9]+(,[0-9]+){4}": "Larger than Life",
    r"W[0-9]+": "Wolfram",
    r"[BS]?[^/]*/[BS]?[^/]*/[CG]?[0-9]+[HV]?": "Generations",
    r"[BS]?[0-9]*[/_]?[BS]?[0-9]+/?S?H": "hexagonal",
    r"[BS]?[0-9]*[/_]?[BS]?[0-9]+/?S?V": "von Neumann",
    f"[BS]{_LETTERED_COUNTS}[/_]?[BS]{_LETTERED_COUNTS}": "isotropic non-totalistic",
    r".+HISTORY": "History",
    r"WIREWORLD": "WireWorld",
}


@dataclass(frozen=True)
class Rule:
    transition: Totalistic
    grid: Grid = field(default_factory=Grid)

    @property
    def name(self) -> str:
        """The canonical rule string, without its grid."""
        return str(self.transition)

    @property
    def states(self) -> int:
        return self.transition.states

    def __str__(self) -> str:
        return f"{self.transition}{self.grid}"


def parse_rule(text: str) -> Rule:
    """Read a rule string or a rule's name, with or without a grid suffix."""
    if len(text) > _MAX_LENGTH:
        raise _unknown(text)
    name, colon, suffix = text.partition(":")
    transition = _parse_transition(name.strip())
    return Rule(transition, parse_grid("".join(suffix.split())) if colon else Grid())


def _parse_transition(name: str) -> Totalistic:
    if not name:
        raise PatternError("The rule is missing. Conway's Life is B3/S23.")
    spelling = rule_named(name) or "".join(name.split())
    for parse in _FAMILIES:
        if transition := parse(spelling):
            return transition
    for shape, family in _UNSUPPORTED.items():
        if re.fullmatch(shape, spelling.upper()):
            raise PatternError(
                "The rule {rule} belongs to the {family} family, which is not supported.",
                rule=excerpt(name),
                family=family,
            )
    raise _unknown(name)


def _unknown(text: str) -> PatternError:
    return PatternError(
        "Unknown rule “{rule}”. Write it like B3/S23, or use a name such as HighLife.", rule=excerpt(text)
    )


LIFE = parse_rule("B3/S23")
