"""Your own rule: a Python function that becomes the board's rule."""

from playlife.app.messages.protocol import Command, Reply, Sentence


class RunRule(Command):
    """Runs code that defines `rule`, and gives the board that rule.

    Answered by the console's ScriptStarted, then RuleMade or FunctionRefused.
    """

    code: str


class RuleMade(Reply):
    rule: str  # With the board's grid, as the status has it.
    name: str  # Its common name, or "".
    table: bool  # Whether it has no rule string, so that it travels as a rule file.
    removed: str  # How many cells were in states that the rule lacks, or "".
    printed: str


class FunctionRefused(Sentence):
    line: int  # Counted from 1, or 0 if no line is to blame.
    square: list[int]  # The 3×3 states that show the fault, with -1 outside the neighbourhood. May be empty.
    printed: str
