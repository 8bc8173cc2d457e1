"""Explains Langton's loop and von Neumann's constructor, and chooses between them."""

from typing import Any

from playlife.app.messages.labs import replicators as messages
from playlife.app.page.labs.drafts import Draft
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.widgets import (
    button,
    container,
    folded,
    follow,
    heading,
    labelled,
    paragraph,
    row,
)
from playlife.app.page.shell.dom import element, listen, set_flag, text
from playlife.text.numerals import narrowed


def build(lab: Lab) -> None:
    loop = button(text("Watch the loop"), lambda: lab.send(messages.ShowMachine(machine="loop")))
    builder = button(text("Watch it build"), lambda: lab.send(messages.ShowMachine(machine="constructor")))

    def mark(report: messages.Report) -> None:
        set_flag(loop, "aria-pressed", report.machine == "loop")
        set_flag(builder, "aria-pressed", report.machine == "constructor")

    def open_on_board() -> None:
        title = text("Langton’s loop") if lab.settings["machine"] == "loop" else text("Tape constructor")
        lab.send(messages.OpenOnBoard(title=title))

    lab.on(messages.Report, mark)
    lab.add(
        heading(text("Langton’s loop, 1984")),
        paragraph(
            text(
                "Signals circle inside a sheath. Copies of them run down the arm, "
                "which grows, turns left and closes into a second loop."
            )
        ),
        row(loop, button(text("See generation 151"), lambda: lab.send(messages.ShowDaughter()))),
        heading(text("Von Neumann’s 29 states")),
        paragraph(
            text(
                "Arrows carry pulses, and pulses that reach empty ground build a new part there. "
                "This machine’s tape tells a wire how to write a word. "
                "A far larger machine can build a copy of itself."
            )
        ),
        row(builder),
        folded(text("Write your own tape"), *_route_form(lab)),
        folded(
            text("What the signs mean"),
            paragraph(text("An arrow passes a pulse on. It changes colour while it holds one.")),
            paragraph(
                text("A diamond is a confluent. It fires when all arrows into it do, and splits the pulse.")
            ),
            paragraph(
                text(
                    "A cross is being built. Pulses 10000, 10001, 1001 and 1010 make an arrow right, up, left and down."
                )
            ),
            paragraph(
                text("A double chevron is a special arrow. Its pulse destroys an arrow or a confluent.")
            ),
        ),
        row(button(text("Open on the board"), open_on_board)),
        paragraph(text("On the board you can zoom in and draw in it."), quiet=True),
    )


def _route_form(lab: Lab) -> list[Any]:
    field = element("input", "field", type="text", autocomplete="off")
    field.spellcheck = False
    submit = element("button", "button outlined", text("Build my route"), type="submit")
    form = container("form", "lab", labelled(text("Route"), field), row(submit))

    def send(event: Any) -> None:
        event.preventDefault()
        lab.send(messages.BuildRoute(route=narrowed(field.value)), field=field)

    listen(form, "submit", send)
    follow(lab, "route", field)
    hint = text("Give steps north, east, south and west. The wire repeats them until it runs into something.")
    return [paragraph(hint, quiet=True), form, Draft(lab, field, "route").node]
