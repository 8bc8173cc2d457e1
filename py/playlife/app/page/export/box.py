"""The pop-up that exports a picture."""

from typing import Any

from playlife.app.messages import export as messages
from playlife.app.messages.labs import LAB
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, joined, listen, on_click, text, worded
from playlife.app.page.shell.downloads import download
from playlife.limits import MOST_FRAMES


class ExportBox:
    """Reads the export options, shows the progress, and downloads the picture."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        listen(by_id("export-form"), "input", _forget_outcome)
        listen(by_id("export-form"), "submit", self._begin)
        listen(by_id("export-form"), "change", self._show_options)
        on_click("export-cancel", lambda: worker.send(messages.CancelExport()))
        worker.on(messages.Exported, self._deliver)
        worker.on(messages.ExportRefused, self._refuse)
        worker.watch(messages.EXPORT_PERCENT, _show_progress)
        worker.on_restart(lambda: _show_progress(None))
        worker.watch(LAB, self._show_options)
        self._show_options()

    def show(self) -> None:
        _forget_outcome()
        by_id("export-box").togglePopover(True)
        (by_id("export-start") if self._worker.status(LAB) else _chosen_format()).focus()

    def _format(self) -> Any:
        return "png" if self._worker.status(LAB) else _chosen_format().value

    def _show_options(self, *_: object) -> None:
        """A lab has no options, because its only picture is a PNG of what is in view."""
        in_lab = bool(self._worker.status(LAB))
        _chosen_format().closest("[role=radiogroup]").hidden = in_lab
        by_id("export-area").closest(".row").hidden = in_lab
        film = by_id("export-film")
        film.hidden = film.disabled = self._format() != "gif"

    def _begin(self, event: Any) -> None:
        event.preventDefault()
        _forget_outcome()
        format = self._format()
        try:
            frames = fields.number_in(by_id("export-frames"), 1, MOST_FRAMES) if format == "gif" else 1
        except fields.InvalidField:
            return
        request = messages.Export(
            format=format,
            whole=by_id("export-area").value == "pattern",
            loop=by_id("export-loop").checked,
            frames=frames,
            rate=int(by_id("export-rate").value),
        )

        self._worker.send(request)

    def _deliver(self, sent: messages.Exported) -> None:
        facts = {"name": sent.name, "width": sent.width, "height": sent.height}
        if download(sent.name, sent.data):
            sentences = [text("Saved {name}, {width} × {height} pixels.", **facts)]
        else:
            sentences = [text("Made {name}, {width} × {height} pixels.", **facts)]
        if sent.cropped:
            sentences.append(text("The pattern is too big for one picture, so this is the part in view."))
        if sent.loop:
            sentences.append(_about_loop(sent.loop, sent.frames))
            if sent.skipped:
                sentences.append(text("It starts {count} generations from now.", count=sent.skipped))
        by_id("export-result").textContent = joined(sentences)

    def _refuse(self, sent: messages.ExportRefused) -> None:
        by_id("export-box").togglePopover(True)
        by_id("export-problem").textContent = worded(sent)


def _forget_outcome(*_: object) -> None:
    """Clear what was said of the last picture, which is not true of other options or another board."""
    fields.clear_error()
    by_id("export-result").textContent = by_id("export-problem").textContent = ""


def _about_loop(loop: str, frames: int) -> str:
    if loop == "still":
        return text("The pattern never changes, so the GIF has one frame.")
    if loop == "oscillator":
        return text("It loops exactly, with period {period}.", period=frames)
    if loop == "spaceship":
        return text("It follows the spaceship and loops exactly, with period {period}.", period=frames)
    if loop == "picture":
        return text(
            "What is in the picture repeats, so it loops exactly, with period {period}.", period=frames
        )
    if loop == "unsought":
        return text("It jumps back to the start after {count} generations.", count=frames)
    return text(
        "It does not loop: no period up to {limit} was found, so it jumps back after {count} generations.",
        limit=MOST_FRAMES,
        count=frames,
    )


def _chosen_format() -> Any:
    return by_id("export-form").querySelector("[name=export-format]:checked")


def _show_progress(percent: int | None) -> None:
    progress, busy = by_id("export-progress"), percent is not None
    by_id("export-bar").value = percent or 0
    if progress.hidden == busy:
        start, cancel = by_id("export-start"), by_id("export-cancel")
        focused = (start if busy else cancel).matches(":focus")
        progress.hidden, start.hidden = not busy, busy
        if focused:
            (cancel if busy else start).focus()
