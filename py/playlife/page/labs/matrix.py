"""The controls of the matrix after D days."""

from typing import Any

from playlife.messages.labs.matrix import Days, ListDays, OpenOnBoard, Report, Request, ShowLastDay
from playlife.page.labs import widgets
from playlife.page.labs.lab import Lab
from playlife.page.shell.dom import element, listen, text


def build(lab: Lab) -> None:
    matrix = element("textarea", "field", rows="5", wrap="off", spellcheck="false", autocomplete="off")
    days = element("input", "field", type="text", inputmode="numeric", autocomplete="off")
    answer = element("p", id="matrix-answer", lang="zh", role="status")
    listing = element("div", "lab", id="matrix-days")

    figures = widgets.Figures(("alive", text("Alive on day D")), ("ever", text("Ever alive")))

    def typed() -> dict[str, object]:
        return {"matrix": matrix.value, "days": widgets.as_number(days.value)}

    def work_out(_event: object = None) -> None:
        lab.change(**typed())

    def ask(kind: type[Request]) -> None:
        lab.send(kind(typed=typed()))

    def show_settings(settings: Any) -> None:
        matrix.value, days.value = settings["matrix"], str(settings["days"])
        listing.replaceChildren()

    def show_answer(report: Report) -> None:
        figures.show(report.alive, report.ever)
        if answer.textContent != report.answer:  # Or a screen reader would say it every day.
            answer.textContent = report.answer

    def list_days(sent: Days) -> None:
        listing.replaceChildren()
        if not sent.whole:
            listing.append(widgets.paragraph(text("Listed up to day {day} only.", day=len(sent.days)), True))
        elif not sent.days:
            listing.append(widgets.paragraph(text("D is 0, so there are no days to list."), True))
        for index, rows in enumerate(sent.days):
            listing.append(widgets.heading(text("Day {day}", day=index + 1)), element("pre", content=rows))
        listing.scrollIntoView()

    lab.style()
    lab.generation_label, lab.population_label = text("Day"), text("Alive")
    lab.speed_label = lambda count: text("{count} days/s", count=count)
    listen(matrix, "change", work_out)
    listen(days, "change", work_out)
    lab.on_settings(show_settings)
    lab.on(Report, show_answer)
    lab.on(Days, list_days)
    lab.add(
        figures.node,
        answer,
        widgets.row(widgets.labelled(text("Days, D"), days), widgets.button(text("Work it out"), work_out)),
        widgets.labelled(text("Matrix of 0 and 1"), matrix),
        widgets.row(
            widgets.button(text("Show day D"), lambda: ask(ShowLastDay)),
            widgets.button(text("List each day"), lambda: ask(ListDays)),
            widgets.button(text("Open on the board"), lambda: ask(OpenOnBoard)),
        ),
        widgets.paragraph(
            text(
                "Each day is one generation of Life, and cells beyond the edges stay dead. "
                "The Chinese line is what life_game returns. Type or paste a matrix, or tap its cells on day 0. "
                "Tinted cells were alive on an earlier day."
            ),
            quiet=True,
        ),
        listing,
    )
