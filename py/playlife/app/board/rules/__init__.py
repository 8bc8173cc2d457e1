"""Choosing the rule. The code behind the picker loads when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages import rules as messages
from playlife.app.messages.appearance import HAS_HISTORY, RecordHistory

if TYPE_CHECKING:
    from playlife.app.board.rules.chooser import RuleChooser


def attach(context: BoardContext) -> None:
    @cache
    def chooser() -> "RuleChooser":
        from playlife.app.board.rules.chooser import RuleChooser

        return RuleChooser(context)

    def record_history(sent: RecordHistory) -> None:
        from playlife.app.board.rules.forms import switch_history

        if sent.on != bool(context.document.rule.transition.layer):
            switch_history(context.document, context.channel)

    for kind in (
        messages.BeginDraft,
        messages.DraftText,
        messages.DraftCounts,
        messages.DraftGrid,
        messages.DraftSurprise,
    ):
        context.channel.on(kind, lambda sent: chooser().redraft(sent))
    context.channel.on(messages.StepExplorer, lambda sent: chooser().explore(sent))
    context.channel.on(messages.UseRule, lambda sent: chooser().use(sent.sure))
    context.channel.on(messages.ShowRule, lambda sent: chooser().show(sent.name))
    context.channel.on(RecordHistory, record_history)
    context.channel.report(HAS_HISTORY, lambda: bool(context.document.rule.transition.layer))
    context.channel.report(messages.RULE_NAME, lambda: context.document.rule.common_name)
