"""The soup search: its form in the panel, its progress and gallery on the stage, and the way back from a find."""

import js

from playlife.app.messages import labs
from playlife.app.messages.labs import soups
from playlife.app.messages.playback import RUNNING, Play
from playlife.app.messages.storage.my_patterns import OLD
from playlife.app.page.labs import stored
from playlife.app.page.labs.lab import Lab
from playlife.app.page.labs.soups_form import Form
from playlife.app.page.labs.soups_gallery import Gallery
from playlife.app.page.labs.soups_pool import WorkerPool
from playlife.app.page.labs.soups_saving import SearchSaver
from playlife.app.page.labs.widgets import container, paragraph
from playlife.app.page.shell.dom import by_id, element, listen, text
from playlife.app.page.shell.notices import announce

_CRAMPED = "(max-width: 660px), (max-height: 500px)"


def build(lab: Lab) -> None:
    progress, way_back = _Progress(lab), _BackToSearchBar(lab)
    stage = container("section", "", progress.node, Gallery(lab, way_back.leave_for).node)
    stage.id, stage.hidden = "soup-stage", True
    stage.setAttribute("aria-label", text("Soup search"))
    by_id("clear-view").append(stage)
    lab.worker.watch(labs.LAB, lambda name: setattr(stage, "hidden", name != lab.name))
    lab.worker.on_restart(lambda: setattr(stage, "hidden", True))
    SearchSaver(lab)
    lab.style()
    lab.generation_label, lab.population_label = text("Soups"), text("Kinds found")
    lab.on(soups.Begun, lambda _: _make_room())
    lab.on(labs.Entered, lambda _: _make_room())
    origin = paragraph("", quiet=True)
    lab.on_settings(lambda settings: setattr(origin, "textContent", _origin(settings["symmetry"])))
    lab.add(
        Form(lab).node,
        origin,
        paragraph(
            text(
                "The root text and a soup’s number decide its cells, so anyone can repeat a find. "
                "The search runs on this device, and nothing is uploaded."
            ),
            quiet=True,
        ),
    )


def _origin(symmetry: str) -> str:
    if symmetry.endswith(OLD):
        return text(
            "This search uses the soups of an earlier Play Life, which are not Catagolue’s. "
            "For Catagolue’s, choose {symmetry}.",
            symmetry=symmetry[: -len(OLD)],
        )
    return text("These soups are the same as Catagolue’s.")


def _make_room() -> None:
    """A phone has room for the gallery or the form."""
    if js.matchMedia(_CRAMPED).matches:
        by_id("close-panel").click()


class _Progress:
    def __init__(self, lab: Lab) -> None:
        self._report: soups.Report | None = None
        self._words, self._subject = (
            element("span", id="soup-state"),
            element("span", "lab-quiet", translate="no"),
        )
        self._bar = element("progress", aria_label=text("Progress"))
        self.node = container("header", "", container("p", "", self._words, self._subject), self._bar)
        self._pool = WorkerPool(lab, self._show)
        lab.on(soups.Report, self._hear)
        lab.on_settings(self._name)

    def _name(self, settings: dict[str, str]) -> None:
        self._subject.textContent = " · ".join([settings["rule"], settings["symmetry"], settings["root"]])

    def _hear(self, report: soups.Report) -> None:
        before, self._report = self._report, report
        self._show()
        if before and before.searched < report.searched == report.soups:
            announce(self._words.textContent)

    def _show(self) -> None:
        if report := self._report:
            self._bar.value = report.searched / report.soups
            self._words.textContent = self._state(report)

    def _state(self, report: soups.Report) -> str:
        total, percent = f"{report.soups:,}", 100 * report.searched // report.soups
        if report.searched == report.soups:
            return text("Finished. Soups searched: {total}", total=total)
        if not (self._pool.wanted or report.searched):
            return text("Press Play to begin. Soups to search: {total}", total=total)
        if not self._pool.wanted:
            return text("Paused at {percent}% of {total}", percent=percent, total=total)
        if not (self._pool.working and report.rate):
            return text("Warming up…")
        return text(
            "{percent}% of {total} · {rate} soups a second · cores: {cores}",
            percent=percent,
            total=total,
            rate=f"{round(report.rate):,}" if report.rate >= 10 else f"{report.rate:.1f}",
            cores=self._pool.working,
        )


class _BackToSearchBar:
    """A bar over the board, from when a find is opened until it is dismissed or a lab is entered."""

    def __init__(self, lab: Lab) -> None:
        self._lab, self._was_running = lab, False
        back = element("button", "button", "← " + text("Back to the search"))
        dismiss = element("button", "button", "×", aria_label=text("Dismiss"), title=text("Dismiss"))
        self._bar = container("div", "card", back, dismiss)
        self._bar.id = "soup-way-back"
        listen(back, "click", self._go_back)
        listen(dismiss, "click", lambda _: self._bar.remove())
        lab.worker.watch(labs.LAB, lambda name: self._bar.remove() if name else None)

    def leave_for(self, action: labs.Action) -> None:
        self._was_running = self._lab.worker.status(RUNNING)
        self._lab.send(action)
        js.document.querySelector(".last-bar").before(self._bar)

    def _go_back(self, _event: object) -> None:
        name, worker = self._lab.name, self._lab.worker
        worker.send(labs.OpenLab(lab=name, stored=stored.run_of(name)))
        if self._was_running:
            worker.send(Play())
