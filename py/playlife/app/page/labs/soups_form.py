"""The form that starts a soup search. Typing in it changes nothing until it is sent."""

from typing import Any

import js

from playlife.app.messages.labs import soups
from playlife.app.messages.storage.my_patterns import OLD
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.widgets import button, container, labelled, paragraph, row
from playlife.app.page.shell import fields
from playlife.app.page.shell.dom import element, listen, text

_ROOT_LETTERS, _ROOT_LENGTH = "abcdefghjkmnpqrstuvwxyz", 8


class Form:
    """The fields of a soup search, and their errors."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._fields = {
            "rule": _text_field(),
            "symmetry": element("select", "field"),
            "root": _text_field(),
            "soups": element("input", "field", type="text", inputmode="numeric", autocomplete="off"),
        }
        self._unsent = paragraph("", quiet=True)
        self._unsent.id = "soup-unsent"
        submit = element("button", "button outlined", text("Start search"), type="submit", id="soup-start")
        export = button(text("Export CSV"), lambda: lab.send(soups.ExportCsv()))
        self.node = container(
            "form",
            "lab",
            row(labelled(text("Rule"), self._fields["rule"])),
            row(labelled(text("Symmetry"), self._fields["symmetry"])),
            row(labelled(text("Root text"), self._fields["root"]), button(text("Shuffle"), self._shuffle)),
            row(labelled(text("Number of soups"), self._fields["soups"])),
            self._unsent,
            row(submit, export),
        )
        listen(self.node, "submit", self._send)
        listen(self.node, "input", lambda _: self._mark_unsent())
        lab.on_settings(lambda _: self._fill())
        lab.on(soups.Begun, self._offer)
        lab.on(soups.Refused, self._refuse)

    def _offer(self, sent: soups.Begun) -> None:
        options = [
            element("option", content=f"{name} · {_symmetry(name)}", value=name) for name in sent.symmetries
        ]
        self._fields["symmetry"].replaceChildren(*options)
        self._fill()

    def _as_searched(self, name: str) -> str:
        value = self._lab.settings[name]
        return f"{value:,}" if isinstance(value, int) else str(value)

    def _fill(self) -> None:
        for name, field in self._fields.items():
            field.value = self._as_searched(name)
        self._mark_unsent()

    def _mark_unsent(self) -> None:
        fields.clear_error()
        changed = [name for name, field in self._fields.items() if field.value != self._as_searched(name)]
        self._unsent.hidden = not changed
        self._unsent.textContent = (
            text("Not in use yet. A higher number goes on from where the search is.")
            if changed == ["soups"]
            else text("Not in use yet. The search that is shown will stay in the Mine tab.")
        )

    def _shuffle(self) -> None:
        letters = [_ROOT_LETTERS[int(js.Math.random() * len(_ROOT_LETTERS))] for _ in range(_ROOT_LENGTH)]
        self._fields["root"].value = "k_" + "".join(letters)
        self._mark_unsent()

    def _send(self, event: Any) -> None:
        event.preventDefault()
        self._lab.send(soups.Search(**{name: field.value for name, field in self._fields.items()}))

    def _refuse(self, sent: soups.Refused) -> None:
        fields.show_error(self._fields[sent.setting], text(sent.template, **sent.values), focus=True)


def _text_field() -> Any:
    return element(
        "input", "field", type="text", autocomplete="off", autocapitalize="off", spellcheck="false"
    )


def _symmetry(name: str) -> str:
    if name.endswith(OLD):
        return text("Old soups")
    plain = {
        "C1": text("No symmetry"),
        "C2": text("Half turn"),
        "C4": text("Quarter turn"),
        "D2": text("One diagonal mirror") if "x" in name else text("One mirror"),
        "D4": text("Two diagonal mirrors") if "x" in name else text("Two mirrors"),
        "D8": text("Four mirrors"),
    }
    return plain[name[:2]]
