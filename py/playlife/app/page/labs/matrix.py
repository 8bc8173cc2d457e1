"""The controls of the matrix after D days."""

from typing import Any

from playlife.app.messages.labs.matrix import (
    MOST_DAYS,
    Days,
    ListDays,
    OpenOnBoard,
    Report,
    Request,
    ShowLastDay,
)
from playlife.app.page.labs import widgets
from playlife.app.page.labs.drafts import Draft
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell import fields
from playlife.app.page.shell.dom import element, listen, text
from playlife.text.numerals import whole_number


def build(lab: Lab) -> None:
    matrix = element("textarea", "field", rows="5", wrap="off", spellcheck="false", autocomplete="off")
    days = element("input", "field", type="text", inputmode="numeric", autocomplete="off")
    answer = element("p", id="matrix-answer", lang="zh", role="status")
    listing = element("div", "lab", id="matrix-days")

    figures = widgets.Figures(("alive", text("Alive on day D")), ("ever", text("Ever alive")))

    report = Report()

    def typed() -> Any:
        try:
            return {"matrix": matrix.value, "days": fields.number_in(days, 0, MOST_DAYS)}
        except fields.InvalidField:
            return None

    def work_out(_event: object = None) -> None:
        if settings := typed():
            lab.submit(matrix, settings)

    def ask(kind: type[Request]) -> None:
        if settings := typed():
            lab.send(kind(typed=settings), field=matrix)

    def hear(sent: Report) -> None:
        nonlocal report
        report = sent
        show_answer()

    def show_answer(_event: object = None) -> None:
        """Show the answer only while it matches the fields. Its space is kept, so the fields do not move."""
        answered = (lab.settings["matrix"].splitlines(), lab.settings["days"])
        stale = answered != (matrix.value.splitlines(), whole_number(days.value))
        answer.style.visibility, listing.hidden = "hidden" if stale else "", stale
        figures.show(*((None, None) if stale else (report.alive, report.ever)))
        if answer.textContent != report.answer:  # Otherwise a screen reader would repeat it.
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
    widgets.follow(lab, "matrix", matrix)
    widgets.follow(lab, "days", days)
    lab.on_settings(lambda _: listing.replaceChildren())
    listen(lab.root, "input", show_answer)
    lab.on(Report, hear)
    lab.on(Days, list_days)
    lab.add(
        figures.node,
        answer,
        widgets.row(widgets.labelled(text("Days, D"), days), widgets.button(text("Work it out"), work_out)),
        widgets.labelled(text("Matrix of 0 and 1"), matrix),
        Draft(lab, matrix, "matrix").node,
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
