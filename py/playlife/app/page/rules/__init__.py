"""The rule chip, and what opens the rule picker, which loads when it is first asked for."""

from typing import TYPE_CHECKING

from playlife.app.messages.document import RULE
from playlife.app.messages.rules import RULE_NAME
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, named, on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.rules.picker import RulePicker


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.rules.picker")
    def picker() -> "RulePicker":
        from playlife.app.page.rules.picker import RulePicker

        return RulePicker(worker)

    def show_name(_changed: str) -> None:
        name, rule = worker.status(RULE_NAME), worker.status(RULE)
        _, colon, grid = rule.partition(":")
        label = by_id("rule-name")
        label.textContent, label.title = named(name) + colon + grid if name else "", rule
        label.hidden, by_id("rule").hidden = not name, bool(name)

    worker.watch(RULE, show_name)
    worker.watch(RULE_NAME, show_name)
    for opener in ("rule-chip", "show-rules"):
        on_click(opener, lambda: picker.use(lambda made: made.show()))
