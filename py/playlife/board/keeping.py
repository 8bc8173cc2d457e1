"""Opening, saving and sharing."""

from playlife.board.autosave import Autosave
from playlife.board.opening import Opening
from playlife.board.parts import Parts
from playlife.board.rule_intake import RuleIntake
from playlife.board.sharing import Sharing


def attach(parts: Parts) -> None:
    rules = RuleIntake(parts)
    Opening(parts, Autosave(parts), rules)
    rules.watch_openings()
    Sharing(parts.channel, parts.document, parts.viewport)
