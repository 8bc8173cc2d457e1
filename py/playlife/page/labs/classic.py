"""The classic demo's controls."""

from playlife.messages.labs.classic import Report
from playlife.messages.playback import Play
from playlife.page.labs import widgets
from playlife.page.labs.lab import Lab
from playlife.page.shell.dom import element, text


def build(lab: Lab) -> None:
    prompt = element("strong", id="classic-prompt")
    figures = widgets.Figures(
        ("minimum", text("Minimum population")), ("maximum", text("Maximum population"))
    )
    waiting = True

    def show(report: Report) -> None:
        nonlocal waiting
        figures.show(report.minimum, report.maximum)
        waiting = report.waiting
        prompt.textContent = (
            text("Press a key or tap the picture to start.") if waiting else text("Esc or Pause stops it.")
        )

    def start(key: str) -> bool:
        # Tab, the modifiers and the function keys stay with the browser.
        starts = waiting and (len(key) == 1 or key in ("Enter", "Backspace") or key.startswith("Arrow"))
        if starts:
            lab.worker.send(Play())
        return starts

    lab.on(Report, show)
    lab.on_key = start
    lab.add(
        prompt,
        figures.node,
        widgets.row(
            widgets.number(lab, "size", text("Size, 50 to 160")), widgets.number(lab, "seed", text("Seed"))
        ),
        widgets.paragraph(
            text(
                "Life as a QBasic program of 2010 showed it. Every other column starts half full, by coin toss. "
                "The field is a torus: what leaves by one edge comes back by the other."
            ),
            quiet=True,
        ),
    )
