"""The controls of Wolfram's automata: the rule, its cases, the first row and the gallery."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages import labs
from playlife.app.messages.labs import wolfram as messages
from playlife.app.page.labs import widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import element, listed, listen, set_flag, svg_element, text
from playlife.text.numerals import narrowed

_LOOKS = {"ArrowLeft": -16, "ArrowRight": 16}


def build(lab: Lab) -> None:
    def press(key: str) -> bool:
        if key in _LOOKS:
            lab.send(messages.Look(by=_LOOKS[key]))
        return key in _LOOKS

    lab.style()
    lab.generation_label, lab.population_label = text("Row"), text("Live cells")
    lab.speed_label = lambda count: text("{count} rows/s", count=count)
    lab.on_key = press
    kinds = [("elementary", text("Elementary")), ("totalistic", text("Totalistic"))]
    starts = [("one", text("One cell")), ("random", text("Random row")), ("drawn", text("Drawn row"))]
    size = widgets.Slider(text("Cell size"), 1, 32, 1, lambda cell: lab.send(messages.CellSize(cell=cell)))
    lab.on_settings(lambda settings: size.show(settings["cell"]))
    lab.add(
        widgets.row(
            _menu(lab, "kind", text("Kind"), kinds, lambda kind: messages.Kind(kind=kind)),
            _only(lab, "kind", "elementary", widgets.number(lab, "rule", text("Rule, 0 to 255"))),
            _only(lab, "kind", "totalistic", _digits(lab, "code", text("Code"))),
        ),
        _cases(lab),
        _only(lab, "kind", "totalistic", _totalistic(lab)),
        widgets.paragraph(
            text(
                "The world is one endless row, and time runs down the picture. Each case above shows "
                "what a cell and its neighbours become in the next row. Press a case to change it."
            )
        ),
        widgets.row(
            _menu(lab, "start", text("Start from"), starts, lambda start: messages.Start(start=start)),
            _only(lab, "start", "random", widgets.number(lab, "seed", text("Seed"))),
            _only(lab, "start", "drawn", _digits(lab, "row", text("First row"))),
        ),
        _only(
            lab,
            "start",
            "drawn",
            widgets.paragraph(text("Press or drag on the picture to draw its first row.")),
        ),
        size.node,
        widgets.paragraph(
            text("Faint rows are still to come. Live cells are counted in the middle 4,096 of the row."),
            quiet=True,
        ),
        widgets.heading(text("The 88 families")),
        widgets.paragraph(
            text(
                "Mirroring a rule or swapping its colours gives another of its family. Classes describe "
                "what happens from a random row. They are judged by eye, and tables disagree about 41 and 106."
            ),
            quiet=True,
        ),
        _Gallery(lab).node,
    )


def _only(lab: Lab, setting: str, value: str, node: Any) -> Any:
    """The node, hidden unless the setting has this value."""
    node.hidden = True
    lab.on_settings(lambda settings: setattr(node, "hidden", settings[setting] != value))
    return node


def _menu(
    lab: Lab, setting: str, label: str, options: list[Any], action: Callable[[Any], labs.Action]
) -> Any:
    """A menu for a setting that others depend on. The experiment updates those."""
    menu = element("select", "field", name=setting)
    menu.append(*[element("option", content=words, value=str(value)) for value, words in options])
    listen(menu, "change", lambda _: lab.send(action(options[menu.selectedIndex][0])))
    lab.on_settings(lambda settings: setattr(menu, "value", str(settings[setting])))
    return widgets.labelled(label, menu)


def _digits(lab: Lab, setting: str, label: str) -> Any:
    field = element("input", "field", type="text", inputmode="numeric", autocomplete="off", name=setting)
    listen(field, "change", lambda _: lab.submit(field, {setting: narrowed(field.value).strip()}))
    widgets.follow(lab, setting, field)
    return widgets.labelled(label, field)


def _totalistic(lab: Lab) -> Any:
    colours = [(count, str(count)) for count in range(2, 7)]
    radii = [(reach, str(reach)) for reach in range(1, 5)]
    return widgets.container(
        "div",
        "lab",
        widgets.row(
            _menu(lab, "colours", text("Colours"), colours, lambda count: messages.Shape(colours=count)),
            _menu(lab, "radius", text("Radius"), radii, lambda reach: messages.Shape(radius=reach)),
            widgets.button(text("Any code"), lambda: lab.send(messages.AnyCode())),
        ),
        widgets.paragraph(
            text(
                "Colours count as 0, 1, 2 and so on. A case is the sum of a cell and all within the radius."
            ),
            quiet=True,
        ),
    )


def _cases(lab: Lab) -> Any:
    node = element("div", "wolfram-cases", role="group", aria_label=text("The rule's cases"))
    buttons: list[Any] = []
    shown: list[Any] = []

    def case_button(case: int, totalistic: bool) -> Any:
        cells = [] if totalistic else [element("i", data_colour=bit) for bit in f"{case:03b}"]
        above = element("span", content=str(case)) if totalistic else widgets.container("span", "", *cells)
        button = widgets.container("button", "button", above, element("i"))
        listen(button, "click", lambda _: lab.send(messages.ChangeCase(case=case)))
        return button

    def show(report: messages.Report) -> None:
        table, totalistic = report.table, lab.settings["kind"] == "totalistic"
        if shown == [totalistic, len(table), table]:
            return
        if shown[:2] != [totalistic, len(table)]:  # Otherwise the buttons stay, and keep the focus.
            buttons[:] = [case_button(case, totalistic) for case in range(len(table))]
            node.replaceChildren(*reversed(buttons))
        shown[:] = [totalistic, len(table), table]
        for case, colour in enumerate(table):
            if totalistic:
                name = text("The sum {sum} gives {colour}", sum=case, colour=colour)
            else:
                name = text("The cells {cells} give {colour}", cells=" ".join(f"{case:03b}"), colour=colour)
            buttons[case].setAttribute("aria-label", name)
            buttons[case].lastChild.setAttribute("data-colour", str(colour))

    lab.on(messages.Report, show)
    return node


class _Gallery:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.node = element("div", "wolfram-gallery")
        self._buttons: dict[int, Any] = {}
        self._marked: Any = None
        lab.on(labs.Entered, lambda _: None if self._buttons else lab.send(messages.AskGallery()))
        lab.on(messages.Gallery, self._fill)
        lab.on_settings(self._mark)

    def _fill(self, sent: messages.Gallery) -> None:
        titles = (
            (4, text("Class IV: structures that interact")),
            (3, text("Class III: chaotic")),
            (2, text("Class II: still or periodic")),
            (1, text("Class I: turns uniform")),
        )
        box = f"0 -0.5 {sent.width} {sent.rows}"
        self.node.replaceChildren()
        for label, title in titles:
            buttons = [
                self._button(family, box) for family in sent.families if family["wolfram_class"] == label
            ]
            section = widgets.folded(title, widgets.container("div", "wolfram-families", *buttons))
            section.open = label >= 3
            self.node.append(section)
        self._mark(self._lab.settings)

    def _button(self, family: messages.Family, box: str) -> Any:
        members = family["members"]
        thumbnail = svg_element("svg", viewBox=box)
        thumbnail.append(svg_element("path", d=family["path"]))
        button = widgets.container("button", "button", thumbnail, text("Rule {number}", number=members[0]))
        button.title = text("Its family: {rules}", rules=listed([str(number) for number in members]))
        set_flag(button, "aria-pressed", False)
        listen(button, "click", lambda _: self._lab.send(messages.ShowFamily(rule=members[0])))
        for number in members:
            self._buttons[number] = button
        return button

    def _mark(self, settings: Any) -> None:
        if self._marked:
            set_flag(self._marked, "aria-pressed", False)
        self._marked = self._buttons.get(settings["rule"]) if settings.get("kind") == "elementary" else None
        if self._marked:
            set_flag(self._marked, "aria-pressed", True)
