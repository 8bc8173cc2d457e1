"""Opening, previewing, saving and sharing."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.autosave import Autosave
from playlife.board.opening import Opening
from playlife.board.parts import Parts
from playlife.board.rule_intake import RuleIntake
from playlife.board.sharing import Sharing
from playlife.messages.lexicon import ASK_FRAME

if TYPE_CHECKING:
    from playlife.board.flipbook import Flipbook


def attach(parts: Parts) -> None:
    rules = RuleIntake(parts)
    Opening(parts, Autosave(parts), rules)
    rules.watch_openings()
    Sharing(parts.channel, parts.document, parts.viewport)

    @cache
    def flipbook() -> "Flipbook":
        from playlife.board.flipbook import Flipbook

        return Flipbook(parts.channel)

    parts.channel.on(ASK_FRAME, lambda message: flipbook().send_frame(message))
