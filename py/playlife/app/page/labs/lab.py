"""Carries messages between a lab's controls and its experiment in the worker."""

from collections.abc import Callable
from typing import Any, TypeVar

import js

from playlife.app.messages import labs
from playlife.app.messages.protocol import fields_of, type_of
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import element, text
from playlife.app.page.shell.notices import Notices

Kind = TypeVar("Kind", bound=labs.Event)


class Lab:
    """Sends a lab's actions and dispatches its events. Each lab's `build(lab)` is given one."""

    def __init__(self, name: str, worker: Connection, notices: Notices) -> None:
        self.name, self.worker, self.notices = name, worker, notices
        self.root = element("div", "lab", id="lab-" + name)
        self.settings: dict[str, Any] = {}
        self.generation_label, self.population_label = text("Generation"), text("Population")
        self.speed_label: Callable[[str], str] = lambda count: text("{count} gen/s", count=count)
        self.on_key: Callable[[str], bool] = lambda _key: False
        """Hears a key that no field or button wants, and says whether it used it."""
        self._listeners: dict[str, list[tuple[type[labs.Event], Callable[[Any], object]]]] = {}
        self._fields: list[Any] = []
        self.on_settings(self._take_settings)
        self.on(labs.FieldRefused, self._show_field_error)

    def add(self, *nodes: Any) -> None:
        self.root.append(*nodes)

    def style(self) -> None:
        """Load the lab's own style sheet."""
        js.document.head.append(element("link", rel="stylesheet", href=f"static/labs/{self.name}.css"))

    def change(self, **settings: object) -> None:
        """Start the run again with these settings changed."""
        self.submit(None, settings)

    def submit(self, field: Any, settings: dict[str, Any]) -> None:
        """Like `change`, and an error is shown beside the field."""
        self.worker.send(labs.ChangeLab(lab=self.name, settings=settings, field=self._number_of(field)))

    def send(
        self, action: labs.Action, inside: type[labs.WithAction] = labs.LabAction, field: Any = None
    ) -> None:
        """An error is shown beside `field`, if one is given."""
        values, name = fields_of(action), type_of(type(action))
        data = values.pop("data", None)
        self.worker.send(
            inside(lab=self.name, action=name, fields=values, data=data, field=self._number_of(field))
        )

    def on(self, kind: type[Kind], listener: Callable[[Kind], object]) -> None:
        """Call `listener(event)` when the experiment sends one of this kind. Several controls may follow one."""
        self._listeners.setdefault(type_of(kind), []).append((kind, listener))

    def on_settings(self, listener: Callable[[dict[str, Any]], object]) -> None:
        self.on(labs.Settings, lambda sent: listener(sent.settings))

    def hear(self, sent: labs.LabEvent) -> None:
        for kind, listener in self._listeners[sent.event]:
            listener(kind(**sent.fields))

    def _take_settings(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        if not self.root.querySelector("[aria-invalid]:focus"):
            fields.clear_error()

    def _number_of(self, field: Any) -> int | None:
        if field is None:
            return None
        fields.clear_error()
        if not field.hasAttribute("data-field"):
            field.setAttribute("data-field", str(len(self._fields)))
            self._fields.append(field)
        return int(field.getAttribute("data-field"))

    def _show_field_error(self, sent: labs.FieldRefused) -> None:
        field = self._fields[sent.field]
        label, reason = fields.label_of(field), text(sent.template, **sent.values)
        fields.show_error(field, text("“{label}”: {reason}", label=label, reason=reason), focus=True)
