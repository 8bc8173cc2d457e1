"""Skips a lab's outdated reports, so that a slow page does not fall further and further behind."""

from collections.abc import Callable

from playlife.app.messages import labs
from playlife.app.messages.protocol import type_of


class ReportMerger:
    """Delivers every lab event, except a replaceable report that is directly followed by another.

    `schedule` must arrange a call of `flush` for when the queued messages have been read.
    """

    def __init__(self, deliver: Callable[[labs.LabEvent], object], schedule: Callable[[], object]) -> None:
        self._deliver, self._schedule = deliver, schedule
        self._report: labs.LabEvent | None = None

    def receive(self, sent: labs.LabEvent) -> None:
        if sent.replaceable:
            if not self._report:
                self._schedule()
            self._report = sent
            return
        if sent.event != type_of(labs.Store):  # Storing a run does not depend on what the controls show.
            self.flush()
        self._deliver(sent)

    def flush(self) -> None:
        report, self._report = self._report, None
        if report:
            self._deliver(report)
