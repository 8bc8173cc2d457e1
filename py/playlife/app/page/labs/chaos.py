"""The controls of the edge-of-chaos lab."""

from typing import Any

from playlife.app.messages import labs
from playlife.app.messages.labs.chaos import (
    AskDigits,
    Digits,
    Plot,
    Report,
    RunSweep,
    SaveCsv,
    SetUp,
    Swept,
    UseTable,
)
from playlife.app.page.labs import widgets
from playlife.app.page.labs.chaos_plots import plots
from playlife.app.page.labs.drafts import Draft
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import element, set_flag, text


def build(lab: Lab) -> None:
    figures = widgets.Figures(
        ("lambda", text("Actual λ")), ("filled", text("Non-zero entries")), ("entries", text("Table size"))
    )
    lab.on(Report, lambda report: figures.show(report.lambda_, report.filled, report.entries))
    lab.style()
    lab.add(
        _slider(lab),
        figures.node,
        _setups(lab),
        widgets.paragraph(
            text(
                "A rule is a table with an entry for every neighbourhood. Langton’s λ is the share of"
                " entries that give a live cell. Slide it to fill one table bit by bit: order gives way"
                " to chaos, often with long-lived structures in between. Random picks another table."
            )
        ),
        _reading(lab),
        widgets.container(
            "p",
            "chaos-caveat",
            text(
                "λ describes average behaviour and does not predict one rule: each table changes at a"
                " λ of its own. That life arises at the edge of chaos is a conjecture. Packard (1988)"
                " reported that rules evolved to compute gather near critical λ; Mitchell, Hraber and"
                " Crutchfield (1993) tried a similar experiment and got very different results."
            ),
        ),
        _rule_settings(lab),
        _own_table(lab),
        widgets.heading(text("Measure many tables")),
        *_sweep(lab),
    )


def _slider(lab: Lab) -> Any:
    slider = widgets.Slider(
        text("Target λ"),
        0,
        1,
        0.005,
        lambda value: lab.change(**{"lambda": value, "table": ""}),
        lambda value: f"{value:.3f}",
    )
    lab.on_settings(lambda settings: slider.show(settings["lambda"]))
    return slider.node


def _setups(lab: Lab) -> Any:
    line = widgets.button(text("1-D"), lambda: lab.send(SetUp(name="line")))
    plane = widgets.button(text("2-D"), lambda: lab.send(SetUp(name="plane")))

    def show(settings: Any) -> None:
        set_flag(line, "aria-pressed", settings["dimensions"] == 1)
        set_flag(plane, "aria-pressed", settings["dimensions"] == 2)

    lab.on_settings(show)
    return widgets.row(
        line, plane, widgets.button(text("Life’s table"), lambda: lab.send(SetUp(name="life")))
    )


def _reading(lab: Lab) -> Any:
    line = widgets.paragraph(text("The top row is now. Each row under it is one step later."), quiet=True)
    own = widgets.paragraph(text("A fixed table is running. Move the slider to go back to a random one."))

    def show(settings: Any) -> None:
        line.hidden, own.hidden = settings["dimensions"] != 1, not settings["table"]

    lab.on_settings(show)
    return widgets.container("div", "", line, own)


def _rule_settings(lab: Lab) -> Any:
    shape = widgets.choice(
        lab, "diagonals", text("Neighbourhood"), [(False, text("Cross")), (True, text("Square"))]
    )
    space = [
        widgets.number(lab, "states", text("States K")),
        widgets.number(lab, "radius", text("Radius r")),
        shape,
    ]
    limit = widgets.paragraph("", quiet=True)

    def show(settings: Any) -> None:
        shape.hidden = settings["dimensions"] == 1
        for field in space:
            field.control.disabled = bool(settings["table"])  # A typed table fixes this setting.

    def state_limit(report: Report) -> None:
        limit.textContent = text(
            "With N cells in a neighbourhood, a table has K^N entries. The limit is {limit}.",
            limit=f"{report.limit:,}",
        )

    lab.on_settings(show)
    lab.on(Report, state_limit)
    starts = [(False, text("All random")), (True, text("A 20-cell patch"))]
    return widgets.folded(
        text("States, radius and start"),
        widgets.row(*space),
        limit,
        widgets.row(
            widgets.number(lab, "size", text("Cells across")), widgets.number(lab, "seed", text("Seed"))
        ),
        widgets.choice(lab, "patch", text("Start"), starts),
    )


def _own_table(lab: Lab) -> Any:
    field = element("textarea", "field", rows="4", spellcheck="false", autocapitalize="off")
    draft = Draft(lab, field)
    lab.on(Digits, lambda sent: draft.show(sent.digits))
    return widgets.folded(
        text("Write your own table"),
        widgets.paragraph(
            text(
                "One digit for each neighbourhood, counting up from all zeros; a to f stand for 10 to 15."
                " In 1-D with 2 states and radius 1, rule 110 is 01110110."
            ),
            quiet=True,
        ),
        widgets.labelled(text("Entries"), field),
        widgets.row(
            widgets.button(text("Use table"), lambda: lab.send(UseTable(digits=field.value), field=field)),
            widgets.button(text("Show current"), lambda: lab.send(AskDigits())),
        ),
        draft.node,
    )


def _sweep(lab: Lab) -> list[Any]:
    results = element("div", "lab", id="chaos-results")
    export = widgets.button(text("Export CSV"), lambda: lab.send(SaveCsv()))
    stale = widgets.paragraph(text("Out of date: this sweep was run with other settings. Run it again."))
    stale.id, stale.hidden = "chaos-stale", True
    asked = False

    def forget(sent: labs.Entered) -> None:
        if not sent.resumed:
            results.replaceChildren()
            export.disabled = True
            lab.send(Plot(), labs.LabSignal)  # A run that was stored may have a sweep.

    def run() -> None:
        nonlocal asked
        asked = True
        lab.send(RunSweep())

    def progress(sent: labs.Progress) -> None:
        if sent.share is None:
            lab.send(Plot(), labs.LabSignal)

    def show(sweep: Swept) -> None:
        first = not results.childElementCount
        export.disabled = not sweep.runs
        results.setAttribute("data-runs", str(sweep.runs))
        results.replaceChildren(_tally(sweep), *plots(sweep), _legend(sweep))
        if first and asked:
            export.scrollIntoView()

    lab.on(labs.Entered, forget)
    lab.on(labs.Progress, progress)
    lab.on(Swept, show)
    lab.on(Report, lambda report: setattr(stale, "hidden", not report.sweep_is_stale))
    return [
        widgets.paragraph(
            text(
                "A sweep runs random tables at every 0.05 of λ. Entropy is how mixed the states are. Mutual"
                " information is how much a cell tells of itself a step later. The transient is the number"
                " of steps before the run starts to repeat."
            ),
            quiet=True,
        ),
        widgets.row(
            widgets.number(lab, "tables", text("Tables")), widgets.number(lab, "cap", text("Cap, in steps"))
        ),
        widgets.row(widgets.button(text("Run sweep"), run), export),
        stale,
        results,
    ]


def _tally(sweep: Swept) -> Any:
    counts = {"runs": sweep.runs, "total": sweep.total, "capped": sweep.capped, "cap": sweep.cap}
    counts.update(cells=sweep.cells, states=sweep.states, neighbours=sweep.neighbours)
    values = {name: f"{count:,}" for name, count in counts.items()}
    if sweep.running or sweep.runs == sweep.total:
        done = text("{runs} of {total} runs done.", **values)
    else:
        done = text("Cancelled after {runs} of {total} runs.", **values)
    return widgets.container(
        "div",
        "",
        widgets.paragraph(done),
        widgets.paragraph(text("{capped} had no repeat within the cap of {cap} steps.", **values)),
        widgets.paragraph(text("K = {states}, N = {neighbours}, {cells} cells.", **values), quiet=True),
    )


def _legend(sweep: Swept) -> Any:
    keys = (
        ("means", text("Mean of all tables; for transients, the median")),
        ("first", text("The table of seed {seed} alone", seed=sweep.seed)),
        ("capped", text("Share of runs with no repeat within the cap; full height is all of them")),
        ("beyond", text("The median is over the cap. That need not be chaos: a period can be very long.")),
    )
    return widgets.container("ul", "chaos-legend", *[element("li", look, words) for look, words in keys])
