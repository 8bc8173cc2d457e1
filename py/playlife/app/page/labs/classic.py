"""The classic demo's controls."""

from typing import Any

from playlife.app.messages.labs.classic import Report
from playlife.app.messages.playback import Play
from playlife.app.page.labs import widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import by_id, element, listen, text


def build(lab: Lab) -> None:
    prompt = element("strong", id="classic-prompt")
    figures = widgets.Figures(
        ("minimum", text("Minimum population")), ("maximum", text("Maximum population"))
    )
    settings = widgets.row(
        widgets.number(lab, "size", text("Size, 50 to 160")), widgets.number(lab, "seed", text("Seed"))
    )
    waiting, typing = True, False

    def show_prompt() -> None:
        if not waiting:
            prompt.textContent = text("Esc or Pause stops it.")
        elif typing:
            prompt.textContent = text("Press Enter when the number is right.")
        else:
            prompt.textContent = text("Press a key or tap the picture to start.")

    def show(report: Report) -> None:
        nonlocal waiting
        figures.show(report.minimum, report.maximum)
        waiting = report.waiting
        show_prompt()

    def follow_focus(event: Any) -> None:
        nonlocal typing
        typing = event.type == "focusin"
        show_prompt()

    def leave_field(event: Any) -> None:
        """Move the focus out of the field, so that the key that starts the demo is not typed into it."""
        if event.key == "Enter" and not event.isComposing:
            event.preventDefault()
            event.stopPropagation()
            by_id("lab-title").focus()

    def start(key: str) -> bool:
        # Tab, the modifiers and the function keys stay with the browser.
        starts = waiting and (len(key) == 1 or key in ("Enter", "Backspace") or key.startswith("Arrow"))
        if starts:
            lab.worker.send(Play())
        return starts

    listen(settings, "focusin", follow_focus)
    listen(settings, "focusout", follow_focus)
    listen(settings, "keydown", leave_field)
    lab.on(Report, show)
    lab.on_key = start
    lab.add(
        prompt,
        figures.node,
        settings,
        widgets.paragraph(
            text(
                "Life as a QBasic program of 2010 showed it. Every other column starts half full, by coin toss. "
                "The field is a torus: what leaves by one edge comes back by the other."
            ),
            quiet=True,
        ),
    )
