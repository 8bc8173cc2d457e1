"""The soup search's workers. They exist only while it runs."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.labs import LAB, Action, LabSignal, soups
from playlife.app.messages.playback import RUNNING, Pause
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import text

_ENTRY = "playlife.app.worker.searcher"
_MOST_REPLACED = 3  # Between one Play and the next. The cause may be a lack of memory, or the soup itself.


class WorkerPool:
    """Starts the search's workers, relays their messages, and replaces one that dies."""

    def __init__(self, lab: Lab, changed: Callable[[], object]) -> None:
        self._lab, self._changed = lab, changed
        self._workers: dict[int, Any] = {}
        self._size = self._last_number = self._deaths = 0
        self.working = 0
        """How many have started."""
        self._started: set[int] = set()
        lab.on(soups.Begun, self._begin)
        lab.on(soups.Batch, self._pass_on)
        lab.worker.watch(RUNNING, lambda _: self._follow())
        lab.worker.watch(LAB, lambda _: self._follow())
        lab.worker.on_restart(self._follow)

    @property
    def wanted(self) -> bool:
        status = self._lab.worker.status
        return status(RUNNING) and status(LAB) == self._lab.name

    def _begin(self, sent: soups.Begun) -> None:
        self._size = sent.workers
        self._follow()

    def _follow(self) -> None:
        if self.wanted and self._size and not self._workers:
            self._deaths = 0
            for _ in range(self._size):
                self._start()
            self._tell()
        elif self._workers and not self.wanted:
            self._end_all()

    def _start(self) -> None:
        number = self._last_number = self._last_number + 1

        def started() -> None:
            self._started.add(number)
            self._signal(soups.Idle(worker=number, answer=""))
            self._count()

        self._workers[number] = js.engine.extraWorker(
            _ENTRY,
            jsffi.create_proxy(started),
            jsffi.create_proxy(lambda answer: self._signal(soups.Idle(worker=number, answer=answer))),
            jsffi.create_proxy(lambda reason: self._replace(number, reason)),
        )

    def _pass_on(self, sent: soups.Batch) -> None:
        if sent.worker in self._workers:
            self._workers[sent.worker].post(sent.order)

    def _replace(self, number: int, reason: str) -> None:
        del self._workers[number]
        self._deaths += 1
        if self._deaths <= _MOST_REPLACED:
            self._start()
            self._tell()
            return
        self._lab.worker.send(Pause())
        self._end_all()
        self._lab.notices.error(
            text(
                "The search is paused, because its workers keep failing. Nothing is lost. {reason}",
                reason=reason,
            )
        )

    def _end_all(self) -> None:
        while self._workers:
            self._workers.popitem()[1].terminate()
        self._tell()

    def _tell(self) -> None:
        if self._lab.worker.status(LAB) == self._lab.name:
            self._signal(soups.Workers(workers=list(self._workers)))
        self._count()

    def _signal(self, action: Action) -> None:
        self._lab.send(action, inside=LabSignal)

    def _count(self) -> None:
        self._started = {number for number in self._started if number in self._workers}
        self.working = len(self._started)
        self._changed()
