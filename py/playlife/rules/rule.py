"""A rule, and the parser that finds which family a rule string belongs to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, cast

from playlife.errors import PatternError, UnknownRuleError
from playlife.rules.grid import Grid, parse_grid
from playlife.rules.multistate import LANGTONS_LOOPS, VON_NEUMANN, WIREWORLD
from playlife.rules.names import name_of, rule_named
from playlife.rules.spelling import parse_annotated, parse_counts, parse_map_rule, parse_wolfram
from playlife.rules.totalistic import CONWAY
from playlife.rules.transition import Traits, Transition
from playlife.text.excerpt import excerpt

if TYPE_CHECKING:
    from playlife.rules.larger import LargerThanLife

_MAX_LENGTH = 2000
_FAMILIES = (parse_annotated, parse_counts, parse_map_rule, parse_wolfram)
_LARGER_THAN_LIFE = re.compile("[Rr][0-9]+,|[0-9]+(,[0-9]+){4}$")
RULE_FILE_NAME = re.compile(r"^[ \t\ufeff]*@RULE[ \t]+(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class ParsedRule:
    """A whole rule: what a cell becomes, and the grid that the cells live on. `parse_rule` makes one."""

    transition: Transition
    grid: Grid = field(default_factory=Grid)

    @property
    def name(self) -> str:
        """The canonical rule string, without its grid."""
        return str(self.transition)

    @property
    def common_name(self) -> str:
        """What people call it, such as Brian's Brain, if anything."""
        return "" if self.file else name_of(self.name)

    @property
    def states(self) -> int:
        return self.transition.states

    @property
    def file(self) -> str:
        """The text of the rule file that defines the rule, if one does."""
        return self.transition.source

    @property
    def states_of(self) -> str:
        """The key for the states' colours and names: the layer, or the rule's name. Empty for a rule file."""
        return self.transition.layer or ("" if self.file else self.name)

    @cached_property
    def traits(self) -> Traits:
        return self.transition.traits

    def points_up(self, x: int, y: int) -> bool:
        """Whether a cell is a triangle that points up. A bounded grid's first cell points down."""
        return not self.traits.allows_shift(x - self.grid.left, y - self.grid.top)

    def __str__(self) -> str:
        return f"{self.transition}{self.grid}"


def parse_rule(text: str, rule_files: Iterable[str] = ()) -> ParsedRule:
    """Read a rule string or a rule's name, with or without a grid suffix. Only the rule file it names is read."""
    name, colon, suffix = text.partition(":")
    # The parts are limited separately, since a grid can be longer when written than when it was read.
    if max(len(name), len(suffix)) > _MAX_LENGTH:
        raise _unknown(text)
    transition = _parse_transition(name.strip(), rule_files)
    suffix = "".join(suffix.split())
    if not colon:
        return ParsedRule(transition)
    if transition.traits.ranged:
        from playlife.rules.larger_spelling import grid_for

        return ParsedRule(transition, grid_for(cast("LargerThanLife", transition), suffix))
    return ParsedRule(transition, parse_grid(suffix))


def files_by_name(files: Iterable[str]) -> dict[str, str]:
    """Index the texts of rule files by their @RULE names. Of two with one name, the later is kept."""
    return {match[1]: file for file in files if (match := RULE_FILE_NAME.search(file))}


def _parse_transition(name: str, rule_files: Iterable[str]) -> Transition:
    if not name:
        raise PatternError("The rule is missing. Conway's Life is B3/S23.")
    files = files_by_name(rule_files)
    if file := files.get(name) or {key.lower(): file for key, file in files.items()}.get(name.lower()):
        from playlife.rules.rule_file import read_rule_file

        return read_rule_file(file)
    spelling = rule_named(name) or "".join(name.split())
    if transition := _parse_spelling(spelling):
        return transition
    if spelling.lower() == WIREWORLD.name.lower():
        return WIREWORLD
    if spelling == LANGTONS_LOOPS:
        from playlife.rules import langton

        return langton.diagram()
    if spelling.lower() == VON_NEUMANN.lower():
        from playlife.rules import von_neumann

        return von_neumann.diagram()
    if spelling.lower() in ("nobili32", "hutton32"):
        raise UnknownRuleError("The rule {rule} is not supported without its .rule file.", rule=excerpt(name))
    from playlife.rules import catagolue

    if transition := _parse_spelling(catagolue.respelled(spelling) or ""):
        return transition
    catagolue.refuse_known(spelling)
    raise _unknown(name)


def _parse_spelling(spelling: str) -> Transition | None:
    for parse in _FAMILIES:
        if transition := parse(spelling):
            return transition
    if _LARGER_THAN_LIFE.match(spelling):
        from playlife.rules.larger_spelling import parse_larger

        return parse_larger(spelling)
    return None


def _unknown(text: str) -> UnknownRuleError:
    return UnknownRuleError(
        "Unknown rule “{rule}”. Write it like B3/S23, use a name such as HighLife, or open its .rule file.",
        rule=excerpt(text),
    )


LIFE = ParsedRule(CONWAY)
