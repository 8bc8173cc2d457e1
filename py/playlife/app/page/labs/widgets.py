"""The pieces that labs' controls are made of. Each function gives an element."""

from collections.abc import Callable, Sequence
from typing import Any

from playlife.app.messages.labs import Action
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell import fields
from playlife.app.page.shell.dom import element, listen, svg_element

_LOOKS = 6  # Of lines, in labs.css.
_CHART_SIDE = 1000


def container(tag: str, class_name: str, *children: Any) -> Any:
    node = element(tag, class_name)
    node.append(*children)
    return node


def paragraph(sentences: str, quiet: bool = False) -> Any:
    return element("p", "lab-quiet" if quiet else "", sentences)


def heading(words: str) -> Any:
    return element("h4", content=words)


def row(*children: Any) -> Any:
    return container("div", "lab-row", *children)


def folded(summary: str, *children: Any) -> Any:
    return container("details", "", element("summary", content=summary), container("div", "lab", *children))


def labelled(label: str, control: Any) -> Any:
    """The control is the result's `.control`."""
    return container("label", "lab-field", element("span", content=label), control)


def button(label: str, action: Callable[[], object]) -> Any:
    node = element("button", "button outlined", label, type="button")
    listen(node, "click", lambda _: action())
    return node


def number(
    lab: Lab,
    setting: str,
    label: str,
    read: Callable[[Any], object] = fields.number_in,
    action: Callable[[dict[str, Any]], Action] | None = None,
) -> Any:
    """A field for a numeric setting, which the experiment checks. The run restarts, unless `action` is given."""
    field = element("input", "field", type="text", inputmode="decimal", autocomplete="off")

    def use(_event: object) -> None:
        try:
            settings = {setting: read(field)}
        except fields.InvalidField:
            return
        if action:
            lab.send(action(settings), field=field)
        else:
            lab.submit(field, settings)

    listen(field, "change", use)
    follow(lab, setting, field)
    return labelled(label, field)


def follow(lab: Lab, setting: str, field: Any) -> None:
    """Show a setting in a field. Text that is being typed there, or was refused, is not overwritten."""
    shown, typing = "", False

    def note_typing(event: Any) -> None:
        nonlocal typing
        typing = event.type == "input"

    def show(settings: Any) -> None:
        nonlocal shown
        value = str(settings[setting])
        if not (field.matches(":focus") and (typing or value == shown)):
            field.value = shown = value
            fields.clear_error_of(field)

    for name in ("input", "change", "blur"):
        listen(field, name, note_typing)
    lab.on_settings(show)


def choice(lab: Lab, setting: str, label: str, options: Sequence[tuple[object, str]]) -> Any:
    """A menu for a setting, from pairs of a value and its words."""
    values = [value for value, _ in options]
    menu = container("select", "field", *[element("option", content=words) for _, words in options])

    def show(settings: Any) -> None:
        menu.selectedIndex = values.index(settings[setting]) if settings[setting] in values else -1

    listen(menu, "change", lambda _: lab.submit(menu, {setting: values[menu.selectedIndex]}))
    lab.on_settings(show)
    return labelled(label, menu)


class Slider:
    """Calls `moved(value)` all through a drag. Its `node` shows `describe(value)` beside the label."""

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        step: float,
        moved: Callable[[Any], object],
        describe: Callable[[Any], str] = str,
    ) -> None:
        self._low, self._high, self._describe = low, high, describe
        self._input = element(
            "input", type="range", min=str(low), max=str(high), step=str(step), aria_label=label
        )
        self._words = element("span", "lab-quiet", aria_hidden="true")
        self.node = container("label", "lab-slider", element("span", content=label), self._words, self._input)

        def slide(_event: object) -> None:
            value = type(step)(self._input.value)
            self._describe_value(value)
            moved(value)

        listen(self._input, "input", slide)

    def show(self, value: float) -> None:
        if not self._input.matches(":active"):  # An answer to an earlier move must not pull the thumb back.
            self._input.value = value
            self._describe_value(value)

    def _describe_value(self, value: Any) -> None:
        self._words.textContent = self._describe(value)
        self._input.setAttribute("aria-valuetext", self._describe(value))
        self._input.style.setProperty("--share", (value - self._low) / (self._high - self._low))


class Figures:
    """Labelled figures, in `node`, from pairs of a key and its label."""

    def __init__(self, *labels: tuple[str, str]) -> None:
        self._cells = [element("dd", data_figure=key) for key, _ in labels]
        self.node = element("dl", "lab-figures")
        for at, (_, label) in enumerate(labels):
            self.node.append(container("div", "", element("dt", content=label), self._cells[at]))

    def show(self, *values: int | str | None) -> None:
        for at, value in enumerate(values):
            self._cells[at].textContent = f"{value:,}" if isinstance(value, int) else value or "–"


class Chart:
    """A line chart, in `node`. The title also names the vertical axis."""

    def __init__(self, title: str, across: str) -> None:
        self._plot = svg_element(
            "svg", viewBox=f"0 0 {_CHART_SIDE} {_CHART_SIDE}", preserveAspectRatio="none"
        )
        self._plot.setAttribute("role", "img")
        self._plot.setAttribute("aria-label", title)
        self._range, self._first, self._last = element("span", "lab-quiet"), element("span"), element("span")
        self._legend = element("p", "lab-legend")
        self.node = container(
            "figure",
            "lab-chart",
            container("figcaption", "", element("span", content=title), self._range),
            self._plot,
            container("p", "lab-quiet", self._first, element("span", content=across), self._last),
            self._legend,
        )

    def show(
        self,
        xs: Sequence[float],
        lines: Sequence[tuple[str, Sequence[float]]],
        mark: tuple[str, float] | None = None,
    ) -> None:
        """Each line is a name and a value for each x. `mark` is a labelled, dashed vertical line."""
        values = [value for _, line in lines for value in line] + [0]
        spread = list(xs) + ([mark[1]] if mark else []) or [0]
        left, right, low, high = min(spread), max(spread), min(values), max(values)
        self._plot.replaceChildren()
        self._legend.replaceChildren()

        def draw(name: str, look: str, across: list[int], line: Sequence[float]) -> None:
            points = [f"{across[at]},{_CHART_SIDE - y}" for at, y in enumerate(_scaled(line, low, high))]
            self._plot.append(svg_element("polyline", points=" ".join(points), data_line=look))
            if name:
                self._legend.append(element("span", content=name, data_line=look))

        across = _scaled(xs, left, right)
        for index, (name, line) in enumerate(lines):
            draw(name, str(index % _LOOKS), across, line)
        if mark:
            draw(mark[0], "mark", _scaled([mark[1]] * 2, left, right), [low, high])
        self._first.textContent, self._last.textContent = _brief(left), _brief(right)
        self._range.textContent = _brief(low) + " – " + _brief(high)


def _scaled(values: Sequence[float], low: float, high: float) -> list[int]:
    span = (high - low) or 1
    return [round((value - low) * _CHART_SIDE / span) for value in values]


def _brief(value: float) -> str:
    return f"{round(value):,}" if abs(value) >= 100 else f"{value:.3g}"
