"""The list of earlier runs, under a lab's controls."""

from typing import Any

from playlife.app.messages import labs
from playlife.app.page.labs import widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.saving import RunSaver
from playlife.app.page.shell.dom import element, text
from playlife.app.page.shell.figures import grouped
from playlife.app.page.storage import runs
from playlife.app.page.storage.database import DATABASE
from playlife.app.page.storage.rows import date
from playlife.app.page.storage.transactions import RUNS


class EarlierRuns:
    """Lists a lab's stored runs, except the one on screen. Make it after the lab's own controls."""

    def __init__(self, lab: Lab, saver: RunSaver) -> None:
        self._lab, self._saver = lab, saver
        self._shown: list[str] = []
        self._buttons = element("div", "lab-earlier-runs")
        hint = widgets.paragraph(
            text("Choose one to go back to it. The present run is kept too."), quiet=True
        )
        self._node = widgets.folded(text("Earlier runs"), hint, self._buttons)
        self._node.className, self._node.open, self._node.hidden = "lab-earlier", True, True
        lab.add(self._node)
        lab.on(labs.Entered, lambda _: self._refresh())
        lab.on(labs.SetAside, lambda _: self._refresh())
        DATABASE.on_change(lambda table: self._refresh() if table == RUNS else None)

    def _refresh(self) -> None:
        if self._lab.root.isConnected:
            runs.of_lab(self._lab.name, self._show)

    def _show(self, summaries: list[Any]) -> None:
        earlier = [each for each in summaries if each.id != self._saver.key]
        before, self._shown = self._shown, [each.id for each in earlier]
        if before != self._shown:  # Rebuilding loses the focus, so do it only after a change.
            self._node.hidden = not earlier
            self._buttons.replaceChildren(*[self._button(each) for each in earlier])

    def _button(self, summary: Any) -> Any:
        label, when = f"{self._lab.generation_label} {grouped(str(runs.steps(summary)))}", date(summary.time)
        button = widgets.button(label, lambda: runs.read(summary.id, self._open))
        detail = text("{time}, with your changes", time=when) if summary.edited else when
        button.append(" ", element("span", "lab-quiet", detail))
        return button

    def _open(self, run: str) -> None:
        if run:
            self._lab.worker.send(labs.OpenLab(lab=self._lab.name, stored=run, earlier=True))
        else:
            self._lab.notices.error(text("The browser could not read this from its storage."))
            self._refresh()
