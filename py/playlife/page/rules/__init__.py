"""What opens the rule picker, which loads when it is first asked for."""

from typing import TYPE_CHECKING

from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import on_click
from playlife.page.shell.late import late

if TYPE_CHECKING:
    from playlife.page.rules.picker import RulePicker


def wire(worker: Connection) -> None:
    @late("playlife.page.rules.picker")
    def picker() -> "RulePicker":
        from playlife.page.rules.picker import RulePicker

        return RulePicker(worker)

    for opener in ("rule-chip", "show-rules"):
        on_click(opener, lambda: picker.use(lambda made: made.show()))
