"""Skips a lab's outdated reports, so that a slow page does not fall further and further behind."""

from collections.abc import Callable

from playlife.app.messages import labs
from playlife.app.messages.protocol import type_of

_REST = 4  # Times as long as the last report took to draw.
_LONGEST_REST = 2000  # Milliseconds.


class ReportMerger:
    """Delivers every lab event, except a replaceable report that is directly followed by another.

    After a report it rests, so that most of a slow page's time is left for the user's input.
    `schedule(delay)` must arrange a call of `flush` for when the queued messages have been read and the
    delay is over. Delays and `clock` are in milliseconds.
    """

    def __init__(
        self,
        deliver: Callable[[labs.LabEvent], object],
        schedule: Callable[[float], object],
        clock: Callable[[], float],
    ) -> None:
        self._deliver, self._schedule, self._clock = deliver, schedule, clock
        self._rest_until = 0.0
        self._report: labs.LabEvent | None = None

    def receive(self, sent: labs.LabEvent) -> None:
        if sent.replaceable:
            if not self._report:
                self._schedule(max(0, self._rest_until - self._clock()))
            self._report = sent
            return
        if sent.event != type_of(labs.Store):  # Storing a run does not depend on what the controls show.
            self.flush()
        self._deliver(sent)

    def flush(self) -> None:
        report, self._report = self._report, None
        if report:
            began = self._clock()
            self._deliver(report)
            now = self._clock()
            self._rest_until = now + min(_REST * (now - began), _LONGEST_REST)
