"""Choosing the rule. The picker's half loads when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.board.document import Document
from playlife.board.parts import Parts
from playlife.messages import rules as messages

if TYPE_CHECKING:
    from playlife.board.rules.chooser import Chooser


def attach(parts: Parts) -> None:
    @cache
    def chooser() -> "Chooser":
        from playlife.board.rules.chooser import Chooser

        return Chooser(parts)

    for kind in (messages.BEGIN_DRAFT, messages.DRAFT_TEXT, messages.DRAFT_COUNTS, messages.DRAFT_GRID):
        parts.channel.on(kind, lambda sent: chooser().redraft(sent))
    parts.channel.on(messages.USE_RULE, lambda sent: chooser().use(sent["sure"]))
    parts.channel.on(messages.SHOW_RULE, lambda sent: chooser().show(sent["name"]))


def known_files(document: Document) -> list[str]:
    """The board's own rule file comes last, so that it wins over another of the same name."""
    return [*document.rule_files, document.rule.file]
