"""Your own rule. Its modules are imported when it is first used."""

from playlife.app.board.context import BoardContext
from playlife.app.messages.own_rule import FunctionRefused, RunRule


def attach(context: BoardContext) -> None:
    def run(sent: RunRule) -> None:
        try:
            from playlife.app.board.own_rule.runner import run_rule

            answer = run_rule(context, sent.code)
        except Exception as fault:  # The page waits for an answer, whatever happens.
            reason = f"{type(fault).__name__}: {fault}"
            answer = FunctionRefused(
                template="{reason}", values={"reason": reason}, line=0, square=[], printed=""
            )
        context.channel.send(answer)

    context.channel.on(RunRule, run)
