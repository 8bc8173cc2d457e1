"""The list of earlier runs, under a lab's controls."""

from typing import Any

import js

from playlife.app.messages import labs
from playlife.app.page.labs import stored, widgets
from playlife.app.page.labs.earlier_runs import EarlierRuns, Entry
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import element, is_embedded, text
from playlife.app.page.shell.figures import grouped


def attach(lab: Lab, runs: EarlierRuns) -> None:
    """Call it after the lab's own controls are built."""
    buttons = element("div", "lab-earlier-runs")
    hint = widgets.paragraph(text("Choose one to go back to it. The present run is kept too."), quiet=True)
    node = widgets.folded(text("Earlier runs"), hint, buttons)
    node.className, node.open = "lab-earlier", True
    latest, announced = "", False

    def remember(sent: labs.Store) -> None:
        nonlocal latest
        latest = sent.text

    def set_aside(sent: labs.SetAside) -> None:
        nonlocal announced
        runs.discard(lab.name, sent.reopened)
        now = js.Date.new()
        time = f"{now.getHours():02}:{now.getMinutes():02}"
        if runs.add(lab.name, latest or stored.run_of(lab.name), time, sent.only_watched):
            if not (runs.all_stored or is_embedded()):
                lab.notices.error(text("The browser would not store this run, so a reload will lose it."))
            if not (announced or sent.reopened):
                lab.notices.notice(
                    text("The run before this one is kept in Earlier runs, under the controls.")
                )
            announced = True
        show()

    def button(entry: Entry) -> Any:
        made = widgets.button(
            f"{lab.generation_label} {grouped(str(entry['steps']))}",
            lambda: lab.worker.send(labs.OpenLab(lab=lab.name, stored=runs.text_of(entry), earlier=True)),
        )
        detail = text("{time}, with your changes", time=entry["time"]) if entry["made"] else entry["time"]
        made.append(" ", element("span", "lab-quiet", detail))
        return made

    def show() -> None:
        entries = runs.of_lab(lab.name)
        node.hidden = not entries
        buttons.replaceChildren(*[button(entry) for entry in reversed(entries)])

    lab.on(labs.Store, remember)
    lab.on(labs.SetAside, set_aside)
    lab.on(labs.Entered, lambda _: show())
    node.hidden = True
    lab.add(node)
