"""The data for the population graph."""

import time

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.playback.playback import Playback
from playlife.app.messages.playback import GRAPH_SIDE, Graph, WatchGraph

_INTERVAL = 0.2  # Seconds between graphs of a running board.


class GraphSender:
    """Sends the population graph to the page when it changes, as long as it is visible."""

    def __init__(self, channel: Channel, document: Document, playback: Playback) -> None:
        self._channel, self._document, self._playback = channel, document, playback
        self._watched = False
        self._sent: object = None
        self._sent_at = 0.0
        channel.on(WatchGraph, self._watch)

    @property
    def pending(self) -> bool:
        return self._watched and self._sent != self._version

    @property
    def _version(self) -> object:
        """A value that changes when the graph does. Identify can add samples to a paused board."""
        samples = self._document.populations.samples
        return self._document.revision, len(samples), samples[-1]

    def tick(self) -> None:
        too_soon = self._playback.busy and time.perf_counter() - self._sent_at < _INTERVAL
        if self.pending and not too_soon:
            self._send()

    def _watch(self, message: WatchGraph) -> None:
        self._watched, self._sent = message.on, None

    def _send(self) -> None:
        populations = self._document.populations
        samples, lowest, highest = populations.samples, populations.lowest, populations.highest
        first, last = samples[0][0], samples[-1][0]
        points = [
            f"{_place(generation, first, last)},{GRAPH_SIDE - _place(population, lowest[1], highest[1])}"
            for generation, population in samples
        ]
        graph = Graph(
            first=str(first),
            last=str(last),
            lowest=list(map(str, lowest)),
            highest=list(map(str, highest)),
            skipped=populations.skipped,
            line=" ".join(points),
            present=_place(self._document.universe.generation, first, last),
        )
        self._channel.send(graph)
        self._sent, self._sent_at = self._version, time.perf_counter()


def _place(value: int, least: int, most: int) -> int:
    return (value - least) * GRAPH_SIDE // (most - least) if most > least else GRAPH_SIDE // 2
