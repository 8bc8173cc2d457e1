"""What opens the rule picker, which loads when it is first asked for."""

from playlife.page.connection import Connection
from playlife.page.dom import load, on_click

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection) -> None:
    picker = None

    def show(module: "Any") -> None:
        nonlocal picker
        picker = picker or module.RulePicker(worker)
        picker.show()

    for opener in ("rule-chip", "show-rules"):
        on_click(opener, lambda: load("playlife.page.rule_picker", show))
