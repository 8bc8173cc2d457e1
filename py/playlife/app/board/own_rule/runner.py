"""Runs the user's code for a rule, and gives the board that rule."""

from dataclasses import replace

from playlife.app.board.channel import spelled
from playlife.app.board.console import rescue
from playlife.app.board.console.script import Output, captured
from playlife.app.board.context import BoardContext
from playlife.app.board.own_rule.rule_code import RuleCode
from playlife.app.board.rules import forms
from playlife.app.messages.console import ScriptStarted
from playlife.app.messages.own_rule import FunctionRefused, RuleMade
from playlife.errors import PatternError
from playlife.rules import ParsedRule

_MOST_PRINTED = 2000  # Characters. A print inside the function runs for every neighbourhood.


def run_rule(context: BoardContext, code: str) -> RuleMade | FunctionRefused:
    """Code that is refused, or that is stopped by restarting the worker, leaves the board as it was."""
    context.document.land_floating()
    context.channel.send(ScriptStarted(data=rescue.pack(context)))
    source = RuleCode(code)
    pieces: list[str] = []
    try:
        with captured(Output(pieces.append)):
            rule = replace(source.make(), grid=context.document.rule.grid)
        removed = _apply(context, rule)
    except PatternError as error:
        refusal = error
    except (SystemExit, KeyboardInterrupt):  # These would end the worker.
        refusal = PatternError("The code ended the program before the rule was made.")
    else:
        return RuleMade(
            rule=str(rule),
            name=rule.common_name,
            table=bool(rule.file),
            removed=f"{removed:,}" if removed else "",
            printed=_shortened(pieces),
        )
    return FunctionRefused(
        template=refusal.template,
        values=spelled(refusal.values),
        line=source.line,
        square=source.square,
        printed=_shortened(pieces),
    )


def _apply(context: BoardContext, rule: ParsedRule) -> int:
    """Change the rule as one undo step. Gives how many cells were removed, in states that the rule lacks."""
    document = context.document
    cells = document.universe.snapshot().cells
    kept = forms.below(cells, rule.states)
    if rule != document.rule:
        document.edit(rule=rule, cells=kept)
    context.modes.show_board()
    return cells.population - kept.population


def _shortened(pieces: list[str]) -> str:
    printed = "".join(pieces)
    return printed if len(printed) <= _MOST_PRINTED else printed[:_MOST_PRINTED] + "…"
