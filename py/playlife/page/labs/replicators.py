"""Explains Langton's loop and von Neumann's constructor, and opens them on the main board."""

from typing import Any

from playlife.messages.labs.replicators import MachineShown, ShowMachine
from playlife.messages.playback import GoTo, Play
from playlife.page.labs.lab import Lab
from playlife.page.labs.widgets import button, folded, heading, holding, labelled, paragraph, row
from playlife.page.shell import habits, panel
from playlife.page.shell.dom import element, listen, text

_DAUGHTER_BORN = "151"


def build(lab: Lab) -> None:
    def start_machine(sent: MachineShown) -> None:
        if sent.machine == "daughter":
            lab.worker.send(GoTo(text=_DAUGHTER_BORN))
        elif not habits.reduced_motion():
            lab.worker.send(Play())
        panel.close_sheet()

    loop, constructor = text("Langton’s loop"), text("Tape constructor")
    lab.on(MachineShown, start_machine)
    lab.add(
        heading(text("Langton’s loop, 1984")),
        paragraph(
            text(
                "Signals circle inside a sheath. Copies of them run down the arm, "
                "which grows, turns left and closes into a second loop."
            )
        ),
        row(
            button(text("Watch the loop"), lambda: lab.send(ShowMachine(machine="loop", title=loop))),
            button(text("See generation 151"), lambda: lab.send(ShowMachine(machine="daughter", title=loop))),
        ),
        heading(text("Von Neumann’s 29 states")),
        paragraph(
            text(
                "Arrows carry pulses, and pulses that reach empty ground build a new part there. "
                "This machine’s tape tells a wire how to write a word. "
                "A far larger machine can build a copy of itself."
            )
        ),
        row(
            button(
                text("Watch it build"),
                lambda: lab.send(ShowMachine(machine="constructor", title=constructor)),
            )
        ),
        folded(text("Write your own tape"), *_route_form(lab, constructor)),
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
        paragraph(
            text("Both run on the main board, so you can draw in them and share them."),
            quiet=True,
        ),
    )


def _route_form(lab: Lab, title: str) -> list[Any]:
    field = element("input", "field", type="text", value="N6 E6 S4 W2 N2 W2 S4 E6", autocomplete="off")
    field.spellcheck = False
    submit = element("button", "button outlined", text("Build my route"), type="submit")
    form = holding("form", "lab", labelled(text("Route"), field), row(submit))

    def send(event: Any) -> None:
        event.preventDefault()
        lab.send(ShowMachine(machine="route", route=field.value, title=title))

    listen(form, "submit", send)
    hint = text("Give steps north, east, south and west. The wire repeats them until it runs into something.")
    return [paragraph(hint, quiet=True), form]
