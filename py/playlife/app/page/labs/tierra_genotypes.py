"""Tierra's list of the commonest genotypes, and the card of the one that was picked."""

from collections.abc import Callable
from typing import Any

import jsffi

from playlife.app.messages.labs.tierra import CloseCard, Examine, Examined, GenotypeFacts, Report
from playlife.app.page.labs import widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import element, listen, text

_QUOTED = 6  # Instructions. A longer change is only counted.


def commonest(lab: Lab) -> Any:
    genotypes = GenotypeList(lab, "tierra-commonest")

    def show(report: Report) -> None:
        # Buttons are reused, so that focus stays, and held still under a press.
        if not genotypes.node.matches(":active"):
            genotypes.show(report.commonest)

    lab.on(Report, show)
    return genotypes.node


def card(lab: Lab, edit: Callable[[str], object]) -> Any:
    title, body = element("h4", tabindex="-1"), element("div", "lab")
    line, listing = GenotypeList(lab, "tierra-ancestry"), element("ol", "tierra-listing", start="0")
    gaps = widgets.paragraph("", quiet=True)
    instructions: list[str] = []
    node = widgets.container(
        "section",
        "lab tierra-card",
        widgets.container("header", "", title, widgets.button(text("Close"), lambda: lab.send(CloseCard()))),
        body,
        widgets.heading(text("Genome")),
        listing,
        widgets.row(widgets.button(text("Edit this genome"), lambda: edit(" ".join(instructions)))),
        widgets.heading(text("Ancestry, parent first")),
        line.node,
        gaps,
    )
    node.hidden = True

    def show(sent: Examined) -> None:
        genotype = sent.genotype
        title.textContent, instructions[:] = genotype["name"], sent.listing
        body.replaceChildren(*[widgets.paragraph(sentence) for sentence in _facts(sent)])
        changed = {each["offset"] + step for each in sent.changes for step in range(len(each["new"]))}
        listing.replaceChildren()
        for offset, name in enumerate(instructions):
            listing.append(element("li", "changed" if offset in changed else "", name))
        line.show(sent.ancestors)
        missing = genotype["depth"] - len(sent.ancestors)
        gaps.textContent = text("Ancestors not listed: {count}.", count=missing) if missing else ""
        if not genotype["depth"]:
            gaps.textContent = text("None: it was put into the soup, not born there.")
        node.hidden = False
        title.focus(jsffi.to_js({"preventScroll": True}))
        node.scrollIntoView()

    lab.on(Examined, show)
    lab.on(Report, lambda report: setattr(node, "hidden", not report.chosen))
    return node


def _facts(sent: Examined) -> list[str]:
    genotype, creature = sent.genotype, sent.creature
    facts = [
        text(
            "When picked: {living} alive, {births} ever born.",
            living=genotype["living"],
            births=genotype["births"],
        )
    ]
    if genotype["parasite"]:
        facts.append(text("A parasite: it breeds by running another creature’s copy loop."))
    if creature:
        facts.append(
            text(
                "This creature is at address {address}. Daughters: {daughters}. Errors: {errors}.",
                address=creature["address"],
                daughters=creature["daughters"],
                errors=creature["errors"],
            )
        )
        if creature["daughters"]:
            facts.append(text("Its latest daughter took {count} instructions.", count=creature["gestation"]))
    if sent.parent:
        facts.append(text("It differs from its parent, {name}, like this:", name=sent.parent))
    return facts + [_change(each["offset"], each["old"], each["new"]) for each in sent.changes]


def _change(offset: int, old: list[str], new: list[str]) -> str:
    if not new:
        return text("At {offset}: lost {old}.", offset=offset, old=_quote(old))
    if not old:
        return text("At {offset}: gained {new}.", offset=offset, new=_quote(new))
    return text("At {offset}: {old} became {new}.", offset=offset, old=_quote(old), new=_quote(new))


def _quote(names: list[str]) -> str:
    return " ".join(names) if len(names) <= _QUOTED else text("{count} instructions", count=len(names))


class GenotypeList:
    """A button for each genotype, in `node`. Only changes are written, since each call to the DOM is slow."""

    def __init__(self, lab: Lab, name: str) -> None:
        self.node = element("div", "tierra-genotypes", id=name)
        self._rows: list[_Row] = []

        def pick(event: Any) -> None:
            button = event.target.closest("button")
            if button:
                lab.send(Examine(name=button.value))

        listen(self.node, "click", pick)

    def show(self, genotypes: list[GenotypeFacts]) -> None:
        while len(self._rows) > len(genotypes):
            self._rows.pop().button.remove()
        while len(self._rows) < len(genotypes):
            self._rows.append(_Row())
            self.node.append(self._rows[-1].button)
        for index, genotype in enumerate(genotypes):
            self._rows[index].show(genotype)


class _Row:
    def __init__(self) -> None:
        self._name, self._count = element("b"), element("span", "lab-quiet")
        self.button = element("button", type="button")
        self.button.append(self._name, self._count)
        self._shown_name = self._shown_count = ""

    def show(self, genotype: GenotypeFacts) -> None:
        name, living = genotype["name"], genotype["living"]
        if name != self._shown_name:
            self._shown_name = self.button.value = self._name.textContent = name
            self.button.style.setProperty("--genotype", genotype["colour"])
        count = (
            text("{count} parasites", count=living)
            if genotype["parasite"] and living > 1
            else text("{count} alive", count=living)
        )
        if count != self._shown_count:
            self._shown_count = self._count.textContent = count
