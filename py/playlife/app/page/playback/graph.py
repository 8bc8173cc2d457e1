"""The population graph."""

from typing import Any

import js
import jsffi

from playlife.app.messages.playback import GRAPH_SIDE, Graph, WatchGraph
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, text
from playlife.app.page.shell.figures import brief, grouped


def wire(worker: Connection) -> None:
    def report(entries: Any, _observer: object) -> None:
        worker.setting(WatchGraph(on=bool(entries.at(-1).isIntersecting)))

    # One observer covers switching tabs, closing the panel and scrolling away.
    js.IntersectionObserver.new(jsffi.create_proxy(report)).observe(by_id("graph"))
    worker.on(Graph, _show)


def _show(graph: Graph) -> None:
    by_id("graph-line").setAttribute("points", graph.line)
    by_id("graph-present").setAttribute("d", f"M{graph.present} 0v{GRAPH_SIDE}")
    by_id("graph-first").textContent = brief(graph.first)
    by_id("graph-last").textContent = brief(graph.last)
    _show_extreme("graph-lowest", *graph.lowest)
    _show_extreme("graph-highest", *graph.highest)
    by_id("graph-extremes").hidden = graph.first == graph.last  # One generation has no range.
    if graph.first == graph.last:
        note = text("Run the pattern to see how its population changes.")
    elif graph.skipped:
        note = text("Some generations were skipped. The minimum and maximum are of those that were counted.")
    else:
        note = text("Every generation was counted.")
    by_id("graph-note").textContent = note


def _show_extreme(name: str, generation: str, population: str) -> None:
    by_id(name).textContent, by_id(name).title = brief(population), grouped(population)
    by_id(name + "-at").textContent = text("at generation {at}", at=brief(generation))
