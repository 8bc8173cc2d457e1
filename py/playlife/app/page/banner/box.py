"""The pop-up in which a flying message is typed and previewed."""

from typing import Any

from playlife.app.messages.banner import Banner, Lettering, OpenBanner, PreviewBanner
from playlife.app.page.banner import typesetting
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, set_flag, text
from playlife.app.page.shell.figures import grouped

LONGEST = 30  # characters


class BannerBox:
    """Previews the message as the user types, and sends it to be opened as a fleet."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._field = by_id("banner-text")
        listen(self._field, "input", lambda _: self._preview())
        listen(by_id("banner-form"), "submit", self._launch)
        worker.on(Banner, self._show_preview)

    def show(self) -> None:
        by_id("banner-box").togglePopover(True)
        self._field.focus()
        self._field.select()
        self._preview()

    def _message(self) -> str:
        return " ".join(self._field.value.replace("\u3000", " ").split())

    def _preview(self) -> None:
        message = self._message()
        problem = _problem(message) if message else ""
        self._show_problem(problem)
        if message and not problem:
            self._send(PreviewBanner, message)
        else:
            by_id("banner-dots").removeAttribute("d")
            by_id("banner-count").textContent = ""

    def _launch(self, event: Any) -> None:
        event.preventDefault()
        message = self._message()
        problem = _problem(message)
        self._show_problem(problem)
        if problem:
            self._field.focus()
        else:
            self._send(OpenBanner, message)
            by_id("banner-box").togglePopover(False)
            by_id("board").focus()

    def _send(self, kind: type[Lettering], message: str) -> None:
        image = typesetting.draw(message)
        self._worker.send(kind(text=message, width=image.width, data=image.data.buffer))

    def _show_preview(self, answer: Banner) -> None:
        if answer.text == self._message():
            frame = f"-1 -1 {answer.width + 1} {answer.height + 1}"
            by_id("banner-preview").setAttribute("viewBox", frame)
            by_id("banner-dots").setAttribute("d", answer.path)
            count = grouped(str(answer.ships))
            by_id("banner-count").textContent = text("Spaceships: {count}", count=count)

    def _show_problem(self, sentence: str) -> None:
        by_id("banner-problem").textContent = sentence
        set_flag(self._field, "aria-invalid", bool(sentence))


def _problem(message: str) -> str:
    """Return what is wrong with the message, or ""."""
    characters = typesetting.characters(message, LONGEST + 1)
    if len(characters) > LONGEST:
        return text("This message is too long. Use at most {limit} characters.", limit=LONGEST)
    for character in characters:
        if typesetting.lacks_glyph(character):
            return text(
                "This device has no font for “{character}” (U+{code}). Remove it or use another character.",
                character=character,
                code=f"{ord(character[0]):04X}",
            )
    return "" if typesetting.has_ink(message) else text("Type a message first.")
