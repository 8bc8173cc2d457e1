"""A sweep's three plots against λ."""

import math
from typing import Any

from playlife.app.messages.labs.chaos import Swept
from playlife.app.page.shell.dom import element, svg_element, text

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 290, 20, 104
_OVER_THE_CAP = 1.14  # A multiple of the plot's height, above every measured value.


def plots(sweep: Swept) -> list[Any]:
    cap, bits = sweep.cap, sweep.bits
    highest = max([row[2] for row in sweep.means + sweep.first] + [0.01])
    highest = math.ceil(highest * 50) / 50
    entropy = _Plot(text("Entropy, in bits"), sweep, [(0, "0"), (1, f"{bits:.2f}")])
    shared = _Plot(text("Mutual information, in bits"), sweep, [(0, "0"), (1, f"{highest:.2f}")])
    ticks = [(_steps(10**power, cap), f"{10**power:,}") for power in range(1, 6) if 3 * 10**power < cap]
    ticks += [(0, "0"), (1, f"{cap:,}")]
    transient = _Plot(text("Transient, in steps (log scale)"), sweep, ticks)
    for series, rows in (("first", sweep.first), ("means", sweep.means)):
        entropy.line(series, [(row[0], row[1] / bits) for row in rows])
        shared.line(series, [(row[0], row[2] / highest) for row in rows])
        transient.line(series, [(row[0], None if row[3] is None else _steps(row[3], cap)) for row in rows])
    for lambda_, _, _, median, runs, capped in sweep.means:
        transient.bar(lambda_, capped / runs)
        if median is None:
            transient.arrow(lambda_)
    return [entropy.figure, shared.figure, transient.figure]


def _steps(count: int, cap: int) -> float:
    return math.log(1 + count) / math.log(1 + cap)


class _Plot:
    """One plot against λ. Heights run from 0 to 1."""

    def __init__(self, title: str, sweep: Swept, ticks: list[tuple[float, str]]) -> None:
        self._widest = sweep.widest
        self.figure = element("figure", "chaos-plot")
        self.figure.append(element("figcaption", "", title))
        self._svg = _shape(self.figure, "svg", "", viewBox="0 0 300 124", role="img")
        self._svg.setAttribute("aria-label", title)
        self._bars = _shape(self._svg, "g", "capped")
        for height, label in ticks:
            _shape(self._svg, "path", "rule", d=f"M{_LEFT} {_y(height)}H{_RIGHT}")
            self._label("end", _LEFT - 6, _y(height) + 4, label)
        for fifth in range(int(self._widest * 5 + 0.01) + 1):
            self._label("middle", self._x(fifth / 5), _BOTTOM + 15, f"{fifth / 5:.1f}")
        self._label("end", _LEFT - 22, _BOTTOM + 15, "λ")
        life = self._x(sweep.life)
        _shape(self._svg, "path", "life", d=f"M{life} {_TOP - 6}V{_BOTTOM}")
        self._label("end", life + 3, _TOP - 9, text("Life {value}", value=f"{sweep.life:.3f}"))

    def line(self, series: str, points: list[Any]) -> None:
        """A height of None leaves a gap."""
        path, joined = "", False
        for lambda_, height in points:
            if height is not None:
                path += f"{'L' if joined else 'M'}{self._x(lambda_)} {_y(height)}h0"
            joined = height is not None
        _shape(self._svg, "path", series, d=path)

    def bar(self, lambda_: float, height: float) -> None:
        _shape(self._bars, "path", "", d=f"M{self._x(lambda_) - 4} {_BOTTOM}V{_y(height)}h8V{_BOTTOM}z")

    def arrow(self, lambda_: float) -> None:
        _shape(self._svg, "path", "beyond", d=f"M{self._x(lambda_)} {_y(_OVER_THE_CAP) + 5}l3.5 6h-7z")

    def _x(self, lambda_: float) -> float:
        return float(round(_LEFT + (_RIGHT - _LEFT) * min(1, lambda_ / self._widest), 1))

    def _label(self, anchor: str, x: float, y: float, words: str) -> None:
        _shape(self._svg, "text", anchor, x=x, y=y).textContent = words


def _y(height: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * height, 1)


def _shape(parent: Any, tag: str, class_name: str, **attributes: object) -> Any:
    node = svg_element(tag, **attributes)
    node.setAttribute("class", class_name)
    parent.append(node)
    return node
