"""A lab's controls' end of the conversation with its exhibit."""

import js

from playlife.messages import labs
from playlife.page.connection import Connection
from playlife.page.dom import element, text
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[Any], object]


class Lab:
    """What `build(lab)` in a lab's page module is given, once."""

    def __init__(self, name: str, worker: Connection, notices: Notices) -> None:
        self.name, self.worker, self.notices = name, worker, notices
        self.root = element("div", "lab", id="lab-" + name)
        self.settings: dict[str, Any] = {}
        self.generation_label, self.population_label = text("Generation"), text("Population")
        self.speed_label: Callable[[str], str] = lambda count: text("{count} gen/s", count=count)
        self.on_key: Callable[[str], bool] = lambda _key: False
        """Hears a key that no field or button wants, and says whether it used it."""
        self._handlers: dict[str, list[Handler]] = {}

    def add(self, *nodes: "Any") -> None:
        self.root.append(*nodes)

    def style(self) -> None:
        """Load the lab's own style sheet."""
        js.document.head.append(element("link", rel="stylesheet", href=f"static/labs/{self.name}.css"))

    def change(self, **settings: object) -> None:
        """Start the run again with these settings changed."""
        self.worker.send(labs.CHANGE_LAB, lab=self.name, settings=settings)

    def send(self, action: str, data: object = None, **fields: object) -> None:
        self.worker.send(labs.LAB_ACTION, data, lab=self.name, action=action, **fields)

    def on(self, event: str, handler: "Handler") -> None:
        """Call `handler(message)` when the exhibit sends this event."""
        self._handlers.setdefault(event, []).append(handler)

    def on_settings(self, handler: "Handler") -> None:
        self.on(labs.SETTINGS, lambda sent: handler(sent["settings"]))

    def on_report(self, handler: "Handler") -> None:
        self.on(labs.REPORT, lambda sent: handler(sent["report"]))

    def hear(self, sent: "Any") -> None:
        if sent["event"] == labs.SETTINGS:
            self.settings = sent["settings"]
        for handler in self._handlers.get(sent["event"], ()):
            handler(sent)
