"""The target of Run backwards, when that is a word or a picture."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.backwards import Trace, Traced
from playlife.app.page.backwards.results import show_cells
from playlife.app.page.banner import typesetting
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, on_click, text

_LONGEST_WORD = 30  # Characters.
# Brightness out of 256. It is over half, so that a thin stroke across two pixels is kept.
_INK_THRESHOLD = 136


class Drawing:
    """Reads the word or picture from the form, has the worker turn it into cells, and shows them."""

    def __init__(self, worker: Connection, changed: Callable[[], None]) -> None:
        self._worker, self._changed = worker, changed
        self._picture: Any = None
        self._pictures_taken = 0
        self._decoded, self._undecodable = jsffi.create_proxy(self._keep), jsffi.create_proxy(self._refuse)
        on_click("past-choose", lambda: by_id("past-file").click())
        listen(by_id("past-file"), "change", self._chosen)
        for name in ("past-source", "past-word", "past-threshold", "past-size", "past-inverted"):
            listen(by_id(name), "input", lambda _: self.change())
        worker.on(Traced, self._show)

    def take_picture(self, file: Any) -> None:
        js.createImageBitmap(file).then(self._decoded, self._undecodable)

    def settings(self) -> object:
        """Return the choices that decide the target."""
        source = by_id("past-source").value
        if source == "picture":
            sliders = by_id("past-size").value, by_id("past-threshold").value
            return source, self._pictures_taken, sliders, by_id("past-inverted").checked
        return source, typed_word() if source == "word" else ""

    def change(self) -> None:
        self._changed()
        self.trace()

    def trace(self) -> bool:
        """Send the worker the word or the picture, if one is chosen. Returns whether there was one."""
        source = by_id("past-source").value
        by_id("past-word-row").hidden = source != "word"
        by_id("past-picture-rows").hidden = source != "picture"
        fields.clear_error()
        message = self._word() if source == "word" else self._pixels() if source == "picture" else None
        if message:
            self._worker.send(message)
        by_id("past-target").hidden = message is None
        return message is not None

    def require(self) -> None:
        """Like `trace`, but shows an error and raises `InvalidField` if there is no word or picture."""
        if self.trace():
            return
        if by_id("past-source").value == "picture":
            fields.refuse(by_id("past-source"), text("Choose a picture first, or drop one on the page."))
        fields.refuse(by_id("past-word"), _missing_glyph() or text("Type a word first."))

    def _word(self) -> Trace | None:
        word = typed_word()
        if problem := _missing_glyph():
            fields.show_error(by_id("past-word"), problem)
        if problem or not typesetting.has_ink(word):
            return None
        image = typesetting.draw(word)
        return Trace(width=image.width, data=image.data.buffer, threshold=_INK_THRESHOLD, inverted=False)

    def _pixels(self) -> Trace | None:
        picture, size, threshold = self._picture, by_id("past-size"), by_id("past-threshold")
        for slider in (size, threshold):
            low, high = int(slider.min), int(slider.max)
            slider.style.setProperty("--share", (int(slider.value) - low) / (high - low))
        if picture is None:
            return None
        scale = min(1, int(size.value) / max(picture.width, picture.height))
        width, height = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        pen = element("canvas", width=str(width), height=str(height)).getContext("2d")
        pen.imageSmoothingQuality = "high"
        pen.drawImage(picture, 0, 0, width, height)
        data = pen.getImageData(0, 0, width, height).data.buffer
        return Trace(
            width=width, data=data, threshold=int(threshold.value), inverted=by_id("past-inverted").checked
        )

    def _chosen(self, event: Any) -> None:
        if event.target.files.length:
            self.take_picture(event.target.files.item(0))
        event.target.value = ""  # So that choosing the same file again is a change.

    def _keep(self, picture: Any) -> None:
        self._picture = picture
        self._pictures_taken += 1
        self.change()

    def _refuse(self, _problem: object) -> None:
        fields.show_error(by_id("past-source"), text("This picture could not be read. Try a PNG or a JPEG."))

    def _show(self, sent: Traced) -> None:
        show_cells(by_id("past-target"), sent.width, sent.height, sent.path)


def typed_word() -> str:
    return " ".join(by_id("past-word").value.split())


def _missing_glyph() -> str:
    for character in typesetting.characters(by_id("past-word").value, _LONGEST_WORD):
        if typesetting.lacks_glyph(character):
            return text("This device has no font for “{character}”.", character=character)
    return ""
