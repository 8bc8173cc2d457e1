"""The controls of Tierra."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.labs import tierra as messages
from playlife.app.page.labs import tierra_genotypes, widgets
from playlife.app.page.labs.drafts import Draft
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell import fields, uploads
from playlife.app.page.shell.dom import element, listen, show_error, text
from playlife.text.numerals import decimal_number


def build(lab: Lab) -> None:
    lab.style()
    lab.generation_label, lab.population_label = text("Instructions"), text("Creatures")
    lab.speed_label = lambda count: text("{count}/s", count=count)
    source = element(
        "textarea", "field", id="tierra-source", rows="8", spellcheck="false", autocapitalize="off"
    )
    draft = Draft(lab, source)
    editor = _editor(lab, source, draft)

    def edit(genome: str) -> None:
        draft.show(genome)
        editor.open = True
        source.focus()

    lab.on(messages.Source, lambda sent: edit(sent.source))
    lab.add(
        widgets.paragraph(
            text(
                "Each stripe is a program that copies itself, coloured by its genotype. Memory is scarce and copies "
                "mutate, so they evolve. Pick one to look inside."
            )
        ),
        widgets.heading(text("Commonest genotypes")),
        tierra_genotypes.commonest(lab),
        tierra_genotypes.card(lab, edit),
        _sizes(lab),
        widgets.row(widgets.button(text("Inject parasites"), lambda: lab.send(messages.InjectParasite()))),
        editor,
        _mutation(lab),
        _start(lab),
        _files(lab),
        widgets.paragraph(
            text(
                "A name begins with the genome’s size. Faint stripes are unborn daughters, grey is free memory, "
                "and the genotype you pick turns black or white. Parasites have no copy loop and "
                "borrow a neighbour’s; nothing here scripts them."
            ),
            quiet=True,
        ),
        widgets.paragraph(
            text("Tierra and its ancestor are the work of Thomas S. Ray. This is a reimplementation."),
            quiet=True,
        ),
    )


def _sizes(lab: Lab) -> Any:
    chart = widgets.Chart(text("Creatures by size"), text("instructions"))
    bands = text("under 40"), "40–59", "60–79", "80", text("over 80")
    shown: list[Any] = []

    def show(report: messages.Report) -> None:
        history = report.history
        if history != shown:
            shown[:] = history
            chart.show(history[0], [(band, history[index + 1]) for index, band in enumerate(bands)])

    lab.on(messages.Report, show)
    return chart.node


def _editor(lab: Lab, source: Any, draft: Draft) -> Any:
    def preset(name: messages.KnownGenome, label: str) -> Any:
        return widgets.button(label, lambda: lab.send(messages.AskSource(name=name)))

    return widgets.folded(
        text("Edit a genome"),
        widgets.row(
            preset("ancestor", text("Ancestor")),
            preset("parasite", text("Parasite")),
            preset("smallest", text("Smallest")),
        ),
        widgets.labelled(text("Instructions, with spaces between"), source),
        widgets.row(
            widgets.button(
                text("Inject this genome"),
                lambda: lab.send(messages.Inject(source=source.value), field=source),
            )
        ),
        draft.node,
    )


def _mutation(lab: Lab) -> Any:
    def live(setting: str, label: str, read: Callable[[Any], object] = fields.number_in) -> Any:
        return widgets.number(lab, setting, label, read, lambda changed: messages.Adjust(settings=changed))

    exact = element("input", type="checkbox")
    listen(exact, "change", lambda _: lab.send(messages.Adjust(settings={"exact_only": bool(exact.checked)})))
    lab.on_settings(lambda settings: setattr(exact, "checked", settings["exact_only"]))
    return widgets.folded(
        text("Mutation and selection"),
        widgets.paragraph(text("Changes apply to the running soup. 0 turns one off."), quiet=True),
        live("cosmic_ray", text("Instructions per cosmic ray")),
        live("copy_error", text("Copied cells per copy error")),
        live("flaw", text("Instructions per flawed result")),
        live("size_power", text("Time grows with size to this power (1 is fair)"), _power_in),
        widgets.container(
            "label", "tierra-check", exact, element("span", content=text("Only exact copies are born"))
        ),
    )


def _power_in(field: Any) -> float:
    number = decimal_number(field.value)
    if number is None:
        fields.refuse(field, text("“{label}” needs a number.", label=fields.label_of(field)))
    return number


def _start(lab: Lab) -> Any:
    starts = [
        ("ancestor", text("One ancestor")),
        ("pairs", text("Hosts and parasites")),
        ("saved", text("The restored soup")),
    ]
    menu, seed = (
        widgets.choice(lab, "start", text("Start with"), starts),
        widgets.number(lab, "seed", text("Seed")),
    )

    def offer_saved(report: messages.Report) -> None:
        option = menu.control.lastChild
        option.hidden = option.disabled = not report.has_saved

    lab.on(messages.Report, offer_saved)
    lab.on_settings(lambda settings: setattr(seed, "hidden", settings["start"] == "saved"))
    return widgets.folded(text("Start again"), menu, seed)


def _files(lab: Lab) -> Any:
    chooser = element("input", id="tierra-file", type="file", hidden="")

    def chosen(_event: object) -> None:
        if chooser.files.length:
            uploads.read(
                chooser.files.item(0), lambda data: lab.send(messages.RestoreSoup(data=data)), show_error
            )
        chooser.value = ""  # so that choosing the same file again is a change

    listen(chooser, "change", chosen)
    return widgets.row(
        widgets.button(text("Save soup"), lambda: lab.send(messages.SaveSoup())),
        widgets.button(text("Restore soup"), lambda: chooser.click()),
        chooser,
    )
