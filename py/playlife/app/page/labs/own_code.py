"""The controls of the lab that runs the user's step function."""

from collections import OrderedDict
from typing import Any

import js

from playlife.app.messages import labs
from playlife.app.messages.console import Backup, MakeBackup, Rescue
from playlife.app.messages.labs import own_code as messages
from playlife.app.page.editor.code_editor import CodeEditor
from playlife.app.page.labs import stored, widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import element, listen, ours, text

_EXERCISE = "life"


def build(lab: Lab) -> None:
    lab.style()
    Controls(lab)


class Controls:
    """The editor, the sliders, the exercise's verdict and the chart."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._editor: CodeEditor | None = None
        self._titles: dict[str, str] = {}
        self._example = ""  # The example that the editor last followed.
        self._sliders: dict[str, widgets.Slider] = {}
        self._ranges: list[Any] = []
        self._ran = ""
        self._told: Any = None  # The verdict that is shown.
        self._editor_place, self._slider_place = element("div"), element("div", "own-sliders")
        self._verdict = element("div", "own-verdict", role="status")
        self._printed = element("pre", "own-printed")
        self._waiting = widgets.paragraph(text("Press Run to start your code."))
        self._show_code = widgets.button("", lambda: self._show_example(lab.settings["example"]))
        self._waiting.hidden = self._show_code.hidden = True
        self._checking = element("input", type="checkbox")
        self._chart = widgets.Chart(text("Population"), text("Generation"))
        listen(self._checking, "change", lambda _: lab.change(exercise=bool(self._checking.checked)))
        lab.add(
            widgets.row(
                widgets.button(text("Write Life yourself"), self._begin_exercise),
                Stopper(lab).button,
                self._show_code,
            ),
            self._slider_place,
            self._waiting,
            self._editor_place,
            self._verdict,
            self._printed,
            widgets.container("label", "own-check", self._checking, text("Check my code against Life")),
            self._chart.node,
            widgets.row(widgets.number(lab, "seed", text("Seed"))),
            _manual(),
        )
        lab.on(labs.Entered, lambda _: lab.send(messages.ListExamples(), labs.LabSignal))
        lab.on(messages.Examples, self._make_editor)
        lab.on(messages.Problem, self._show_problem)
        lab.on(messages.Report, self._show)
        lab.on_settings(lambda _: self._follow_settings())

    def _make_editor(self, sent: messages.Examples) -> None:
        if self._editor:
            return
        examples = OrderedDict([(slug, (text(title), ours(code))) for slug, title, code in sent.examples])
        self._titles = {slug: example[0] for slug, example in examples.items()}
        self._editor = CodeEditor("lab", examples, self._run)
        self._editor_place.append(self._editor.root)
        listen(self._editor.root, "change", self._run_chosen)
        self._follow_settings()

    def _follow_settings(self) -> None:
        """Show the code of the example that is running, unless the editor holds the user's own."""
        example, editor = self._lab.settings["example"], self._editor
        self._checking.checked = self._lab.settings["exercise"]
        self._checking.disabled = example == _EXERCISE
        if not editor:
            return
        if example and example != self._example and (editor.example or not editor.code.strip()):
            editor.show_example(example)
        self._example = example
        self._show_code.hidden = example in ("", _EXERCISE, editor.example)
        if example:
            self._show_code.textContent = text("Show the code of “{name}”", name=self._titles[example])

    def _show_example(self, slug: str) -> None:
        if self._editor:
            self._editor.show_example(slug)
            self._follow_settings()

    def _begin_exercise(self) -> None:
        """An attempt that is under way stays in the editor."""
        if not self._editor:
            return
        if self._editor.example or not self._lab.settings["exercise"]:
            self._show_example(_EXERCISE)
            self._run_chosen(None)
        self._editor.root.scrollIntoView()

    def _run_chosen(self, _event: object) -> None:
        """One of our examples starts as soon as it is chosen."""
        if self._editor and self._editor.example not in ("", self._lab.settings["example"]):
            self._run(self._editor.code)

    def _run(self, code: str) -> None:
        assert self._editor
        self._editor.clear_error()
        self._told, self._ran = None, code
        example = self._editor.example
        self._lab.send(messages.RunExample(example=example) if example else messages.RunCode(code=code))

    def _show_problem(self, sent: messages.Problem) -> None:
        if self._editor:
            # The line means nothing in code that has been edited since.
            line = sent.line if self._editor.code == self._ran else 0
            self._editor.mark_error(line, text(sent.template, **sent.values))
            _reveal(self._editor.root.querySelector(".code-problem"))

    def _show(self, report: messages.Report) -> None:
        self._waiting.hidden = not report.waiting
        if self._printed.textContent != report.printed:
            self._printed.textContent = report.printed
            self._printed.scrollTop = self._printed.scrollHeight
        self._show_sliders(report.sliders)
        first = report.generation + 1 - len(report.populations)
        self._chart.show(list(range(first, report.generation + 1)), [("", report.populations)])
        if self._told != (report.verdict, report.wrong):
            self._told = report.verdict, report.wrong
            self._show_verdict(report)

    def _show_sliders(self, sliders: list[list[Any]]) -> None:
        ranges = [[name, low, high, step] for name, _, low, high, step in sliders]
        if ranges != self._ranges:
            self._ranges, self._sliders = ranges, {each[0]: self._slider(*each) for each in ranges}
            self._slider_place.replaceChildren(*[self._sliders[each[0]].node for each in ranges])
        for slider in sliders:
            self._sliders[slider[0]].show(slider[1])

    def _slider(self, name: str, low: float, high: float, step: float) -> widgets.Slider:
        def move(value: float) -> None:
            self._lab.send(messages.Adjust(name=name, value=value))

        slider = widgets.Slider(
            name, low, high, step, move, lambda value: f"{value:.9f}".rstrip("0").rstrip(".")
        )
        slider.node.setAttribute("translate", "no")
        return slider

    def _show_verdict(self, report: messages.Report) -> None:
        lines = [widgets.paragraph(text(each["template"], **each["values"])) for each in report.verdict]
        for each in report.wrong:
            line = element("p", "own-wrong", text(each["template"], reason=each["reason"], **each["values"]))
            line.style.setProperty("--mark", each["colour"])
            lines.append(line)
        self._verdict.replaceChildren(*lines)
        if lines and not self._lab.settings["example"]:
            _reveal(lines[min(2, len(lines) - 1)])


class Stopper:
    """Ends code that does not return, as the console does: it restarts the worker and restores the board."""

    def __init__(self, lab: Lab) -> None:
        self._lab, self._worker = lab, lab.worker
        self._backup: Any = None
        self._stopped = False
        self.button = widgets.button(text("Stop stuck code"), self._stop)
        # The board cannot change while a lab is open, so one backup is enough.
        lab.on(labs.Entered, lambda _: self._worker.send(MakeBackup()))
        lab.on(labs.Left, lambda _: setattr(self, "_backup", None))
        self._worker.on(Backup, lambda sent: setattr(self, "_backup", sent.data))
        self._worker.on_ready(self._reopen)

    def _stop(self) -> None:
        if self._backup:
            backup, self._backup, self._stopped = self._backup, None, True
            self._worker.restart()
            self._worker.send(Rescue(data=backup))

    def _reopen(self) -> None:
        if self._stopped:
            self._stopped = False
            self._worker.send(labs.OpenLab(lab=self._lab.name, stored=stored.run_of(self._lab.name)))


def _reveal(node: Any) -> None:
    node.scrollIntoView(js.JSON.parse('{"block": "nearest"}'))


def _manual() -> Any:
    terms = (
        (
            "def step(grid):",
            text("Returns the next grid: rows of integers or floats, as lists or a NumPy array."),
        ),
        (
            "def step(grid, random, generation):",
            text("Add either name for chance that the seed repeats, or for the number of the step."),
        ),
        ("def start(size, random):", text("Returns the first grid. Without it, the start is random.")),
        ("RATE = 0.5  # slider 0 to 1", text("Gives the number a slider.")),
        ('COLOURS = ["#000000", "#ffcc00"]', text("A colour for each state. Floats from 0 to 1 blend them.")),
        (
            "SIZE, PEN, BRUSH = 64, 1, 0",
            text("The grid’s side, the value that you draw, and the brush’s radius."),
        ),
    )
    entries = [
        widgets.container("p", "own-term", element("code", content=code), words) for code, words in terms
    ]
    return widgets.folded(text("What your code can have"), *entries)
