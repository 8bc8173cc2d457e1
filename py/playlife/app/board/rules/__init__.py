"""Choosing the rule. The code behind the picker loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.messages import rules as messages
from playlife.app.messages.appearance import HAS_HISTORY, RecordHistory

if TYPE_CHECKING:
    from playlife.app.board.rules.chooser import RuleChooser


def attach(parts: Parts) -> None:
    @cache
    def chooser() -> "RuleChooser":
        from playlife.app.board.rules.chooser import RuleChooser

        return RuleChooser(parts)

    def record_history(sent: RecordHistory) -> None:
        from playlife.app.board.rules.history import switch_history

        if sent.on != bool(parts.document.rule.transition.layer):
            switch_history(parts.document, parts.channel)

    for kind in (
        messages.BeginDraft,
        messages.DraftText,
        messages.DraftCounts,
        messages.DraftGrid,
        messages.DraftSurprise,
    ):
        parts.channel.on(kind, lambda sent: chooser().redraft(sent))
    parts.channel.on(messages.StepExplorer, lambda sent: chooser().explore(sent.still))
    parts.channel.on(messages.UseRule, lambda sent: chooser().use(sent.sure))
    parts.channel.on(messages.ShowRule, lambda sent: chooser().show(sent.name))
    parts.channel.on(messages.SwitchHistory, lambda _: chooser().switch_history())
    parts.channel.on(RecordHistory, record_history)
    parts.channel.report(HAS_HISTORY, lambda: bool(parts.document.rule.transition.layer))
    parts.channel.report(messages.RULE_NAME, lambda: parts.document.rule.common_name)
