"""The card in the dock that holds a pattern's caption, its comments, and Next and Back."""

from playlife.app.messages.document import SLUG
from playlife.app.messages.modes import LeaveMode
from playlife.app.messages.present import CAPTION, CARD, STEP, Card, CloseCard, TurnStep
from playlife.app.page import modes
from playlife.app.page.present import full_screen
from playlife.app.page.shell import keys
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, on_click, ours, set_flag, text


class CaptionCard:
    """Shows a pattern's caption and comments, with Next and Back for its steps."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._steps, self._board = 1, 0
        on_click("end-tour", self._close)
        on_click("tour-previous", lambda: self._turn(-1))
        on_click("tour-next", self._next)
        on_click("present-card", lambda: full_screen.present(worker))
        # What a presenter's clicker sends.
        keys.bind("pagedown", lambda: self._turn(1), "", self._has_steps)
        keys.bind("pageup", lambda: self._turn(-1), "", self._has_steps)
        keys.bind("arrowright", lambda: self._turn(1), "", self._presents_steps)
        keys.bind("arrowleft", lambda: self._turn(-1), "", self._presents_steps)
        worker.watch(CARD, self._show)
        worker.watch(CAPTION, self._show_caption)
        worker.watch(SLUG, lambda _: self._show_caption(worker.status(CAPTION)))
        worker.watch(STEP, self._show_step)
        for mode in ("captions", "present"):
            modes.follow(worker, mode, lambda _: self._reopen())

    def _has_steps(self) -> bool:
        return self._steps > 1 and not by_id("tour").hidden

    def _presents_steps(self) -> bool:
        return self._has_steps() and modes.is_active(self._worker, "present")

    def _turn(self, change: int) -> None:
        self._worker.send(TurnStep(change=1 if change > 0 else -1))

    def _next(self) -> None:
        if self._worker.status(STEP) + 1 < self._steps:
            self._turn(1)
        elif modes.is_active(self._worker, "present"):
            self._worker.send(LeaveMode(mode="present"))
        else:
            self._close()

    def _close(self) -> None:
        self._worker.send(CloseCard())
        by_id("tour").hidden = True
        by_id("board").focus()

    def _reopen(self) -> None:
        by_id("tour").hidden = not self._worker.status(CARD)

    def _show(self, card: Card | None) -> None:
        node = by_id("tour")
        if not card:
            node.hidden, self._steps, self._board = True, 1, 0
            return
        if card["board"] != self._board:
            node.hidden = False
        self._steps, self._board = card["steps"], card["board"]
        set_flag(node, "data-steps", self._steps > 1)
        by_id("about").textContent = self._worded(card["about"])
        by_id("about-author").textContent = card["author"] if card["about"] else ""
        remarks = [
            element("li", content=text(each["template"], **each["values"])) for each in card["remarks"]
        ]
        by_id("script-remarks").replaceChildren(*remarks)
        by_id("end-tour").setAttribute("aria-label", text("End tour") if self._steps > 1 else text("Close"))
        self._show_step(self._worker.status(STEP))
        if node.hasAttribute("data-focus"):
            node.removeAttribute("data-focus")
            by_id("tour-next").focus()

    def _show_caption(self, caption: str) -> None:
        """The first of several lines is a heading."""
        title, line_break, rest = self._worded(caption).partition("\n")
        by_id("tour-title").textContent = title if line_break else ""
        by_id("tour-break").textContent = line_break
        by_id("tour-text").textContent = rest if line_break else title
        set_flag(by_id("tour"), "data-caption", bool(caption))
        by_id("tour-words").scrollTop = 0

    def _show_step(self, step: int) -> None:
        number = min(step + 1, self._steps)
        by_id("tour-place").textContent = text("{number} of {count}", number=number, count=self._steps)
        by_id("tour-hint").textContent = self._hint(step)
        if not step and by_id("tour-previous").matches(":focus"):
            by_id("tour-next").focus()
        by_id("tour-previous").disabled = not step
        set_flag(by_id("tour"), "data-last", number == self._steps)
        by_id("tour-next").textContent = text("Next") if number < self._steps else text("Finish")

    def _hint(self, step: int) -> str:
        """What the card says in place of a caption, before the first one and after the last."""
        if self._steps == 1 or 0 < step < self._steps:
            return ""
        return text("That was the last step.") if step else text("Press Next or Play to begin.")

    def _worded(self, words: str) -> str:
        return ours(words) if self._worker.status(SLUG) else words
