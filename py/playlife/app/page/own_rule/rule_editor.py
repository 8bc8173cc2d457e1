"""The editor for a rule, and what it says about the rule that was made or refused."""

from collections import OrderedDict
from typing import Any

from playlife.app.messages.document import RULE
from playlife.app.messages.own_rule import FunctionRefused, RuleMade, RunRule
from playlife.app.page.console.pane import shared_pane
from playlife.app.page.editor.code_editor import CodeEditor
from playlife.app.page.own_rule.examples import EXAMPLES
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, named, ours, show_error, text, worded


class RuleEditor:
    """Shares the console's pane and its Stop button."""

    def __init__(self, worker: Connection) -> None:
        self._pane, self._result = shared_pane(worker), by_id("own-rule-result")
        self._editor = CodeEditor("rule", _examples(), self._run)
        self._pane.add("rule", self._editor, self._stopped)
        self._ran = self._rule = ""
        worker.on(RuleMade, self._made)
        worker.on(FunctionRefused, self._refused)
        worker.watch(RULE, self._rule_changed)
        if not self._editor.code:
            self._editor.show_example("life")

    def show(self, example: str) -> None:
        if example in EXAMPLES:
            self._editor.show_example(example)
        elif example:
            show_error(text("There is no example rule named “{name}”.", name=example[:40]))
        self._pane.show("rule")

    def _run(self, code: str) -> None:
        if self._pane.start("rule", RunRule(code=code)):
            self._ran = code
            self._editor.clear_error()
            self._say([])

    def _made(self, made: RuleMade) -> None:
        if made.name:
            verdict = text("Your function is {name}: {rule}.", name=named(made.name), rule=made.rule)
        elif made.table:
            verdict = text("Your function is a table of its own, named {rule}.", rule=made.rule)
        else:
            verdict = text("Your function is the rule {rule}.", rule=made.rule)
        parts = [element("p", "verdict", verdict), _note(text("The board now follows it."))]
        if made.removed:
            removed = text(
                "Cells in states that it lacks were removed: {count}. Undo brings them back.",
                count=made.removed,
            )
            parts.append(element("p", "problem", removed))
        self._say(parts, made.printed)
        self._rule = made.rule
        self._pane.finish()

    def _refused(self, refusal: FunctionRefused) -> None:
        if self._editor.code == self._ran:
            self._editor.mark_error(refusal.line, "")
        parts = [_square(refusal.square)] if refusal.square else []
        parts += [
            element("p", "problem", worded(refusal)),
            _note(text("The board is as it was before this run.")),
        ]
        self._say(parts, refusal.printed)
        self._pane.finish()

    def _stopped(self) -> None:
        self._say([_note(text("Stopped. Your code and the board are as they were."))])

    def _rule_changed(self, rule: str) -> None:
        """After Undo, for example, the board no longer follows the rule that was made."""
        if self._rule and rule != self._rule:
            self._say([])

    def _say(self, parts: list[Any], printed: str = "") -> None:
        self._rule = ""
        self._result.replaceChildren(*parts)
        if printed:
            self._result.append(element("pre", "", printed))
        by_id("own-rule").scrollTop = 0


def _note(sentence: str) -> Any:
    return element("p", "note", sentence)


def _square(states: list[int]) -> Any:
    square = element("div", "neighbourhood", role="img", aria_label=text("The cell and its neighbours"))
    for state in states:
        square.append(
            element("span", "absent") if state < 0 else element("span", "live" if state else "", str(state))
        )
    return square


def _examples() -> dict[str, tuple[str, str]]:
    titles = (
        ("life", named("Life")),
        ("highlife", named("HighLife")),
        ("brians-brain", named("Brian's Brain")),
        ("wind", text("Life in a west wind")),
        ("ages", text("Cells that age, with counts")),
    )
    return OrderedDict([(slug, (title, ours(EXAMPLES[slug]))) for slug, title in titles])
