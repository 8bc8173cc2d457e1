"""Sends the population graph, while someone is looking at it."""

import time

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.messages.time_travel import GRAPH, GRAPH_SIDE, WATCH_GRAPH

_INTERVAL = 0.2  # Seconds between graphs of a running board.


class Graph:
    def __init__(self, parts: Parts) -> None:
        self._channel, self._document, self._playback = parts.channel, parts.document, parts.playback
        self._watched = False
        self._sent_revision: int | None = None
        self._sent_at = 0.0
        parts.channel.on(WATCH_GRAPH, self._watch)

    @property
    def pending(self) -> bool:
        return self._watched and self._sent_revision != self._document.revision

    def tick(self) -> None:
        moving = self._playback.running or self._playback.journey
        if self.pending and not (moving and time.perf_counter() - self._sent_at < _INTERVAL):
            self._send()

    def _watch(self, message: Message) -> None:
        self._watched, self._sent_revision = message["on"], None

    def _send(self) -> None:
        populations = self._document.populations
        samples, lowest, highest = populations.samples, populations.lowest, populations.highest
        first, last = samples[0][0], samples[-1][0]
        points = [
            f"{_place(generation, first, last)},{GRAPH_SIDE - _place(population, lowest[1], highest[1])}"
            for generation, population in samples
        ]
        self._channel.send(
            GRAPH,
            first=str(first),
            last=str(last),
            lowest=list(map(str, lowest)),
            highest=list(map(str, highest)),
            skipped=populations.skipped,
            line=" ".join(points),
            present=_place(self._document.universe.generation, first, last),
        )
        self._sent_revision, self._sent_at = self._document.revision, time.perf_counter()


def _place(value: int, least: int, most: int) -> int:
    return (value - least) * GRAPH_SIDE // (most - least) if most > least else GRAPH_SIDE // 2
