"""Your own rule. Its modules are imported when it is first used."""

from playlife.app.board.parts import Parts
from playlife.app.messages.own_rule import FunctionRefused, RunRule


def attach(parts: Parts) -> None:
    def run(sent: RunRule) -> None:
        try:
            from playlife.app.board.own_rule.runner import run_rule

            answer = run_rule(parts, sent.code)
        except Exception as fault:  # The page waits for an answer, whatever happens.
            reason = f"{type(fault).__name__}: {fault}"
            answer = FunctionRefused(
                template="{reason}", values={"reason": reason}, line=0, square=[], printed=""
            )
        parts.channel.send(answer)

    parts.channel.on(RunRule, run)
