"""The soup search. Other workers run the soups. This schedules them, sums the hauls and describes the finds."""

import json
import time
from collections import deque
from dataclasses import replace

from playlife import memory
from playlife.analysis.soups.result import SoupResult
from playlife.analysis.soups.seeds import SYMMETRIES
from playlife.app.board.channel import spelled
from playlife.app.board.labs import soups_gallery as gallery
from playlife.app.board.labs import soups_plan
from playlife.app.board.labs.experiment import Experiment, LabHost, Settings
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.soups_files import read_search, result_of, write_csv, write_search
from playlife.app.board.labs.soups_plan import Plan, SettingError
from playlife.app.board.labs.soups_scheduler import BatchScheduler
from playlife.app.messages.labs import Action, Store
from playlife.app.messages.labs import soups as messages
from playlife.formats.records.boards import Record
from playlife.text.numerals import whole_number

_FINDS_A_PAGE = 60
_REPORT_SECONDS = 0.3
_STORE_SECONDS = 2.0
_RATE_SECONDS = 5.0


class SoupSearch(Experiment):
    """One soup search: it schedules batches for the page's workers, and reports their finds."""

    DEFAULTS = soups_plan.DEFAULTS
    PLAYS_AT_ONCE = True
    REPORTS_WHOLE_STATE = False  # Only the first report to list a find describes it.
    RUNS_IN_FRAMES = False

    def __init__(self, settings: Settings, host: LabHost) -> None:
        self._plan = plan = Plan.of(settings)
        super().__init__(plan.settings, host)
        self._scheduler = _continued(plan, *host.kept.get("search", (None, None)))
        host.kept["search"] = plan, self._scheduler
        self._idle: set[int] = host.kept.setdefault("idle", set())  # The workers outlive a search.
        self._most_listed = _FINDS_A_PAGE
        self._reported: messages.Report | None = None
        self._reported_at = self._stored_at = 0.0
        self._urgent = True
        self._progress: deque[tuple[float, int]] = deque()  # Times, and the soups counted by then.
        self._rate = 0.0

    @classmethod
    def restored(cls, text: str, host: LabHost) -> Experiment:
        plan, _ = host.kept["search"] = read_search(text)
        return cls(plan.settings, host)

    def stored(self) -> Store:
        self._stored_at = time.monotonic()
        return Store(text=write_search(self._plan, self._scheduler), begun=self._scheduler.result.soups > 0)

    def play(self) -> None:
        self.host.running = bool(self._scheduler.left)
        if not self.host.running:
            self.host.notice("This search is finished. Raise the number of soups to go on.")

    @property
    def figures(self) -> tuple[int, int]:
        return self._scheduler.result.soups, len(self._scheduler.result.counts)

    @property
    def has_news(self) -> bool:
        return self._urgent or time.monotonic() - self._reported_at >= _REPORT_SECONDS

    def paint(self, painter: LabPainter) -> None:
        """The page lays the gallery over the empty canvas."""

    def receive(self, action: Action) -> None:
        match action:
            case messages.Idle():
                self._count(action)
                self._idle.add(action.worker)
                self._deal()
                return
            case messages.Workers():
                self._scheduler.keep_only(action.workers)
                self._idle.intersection_update(action.workers)
                self._progress.clear()
                self._deal()
                self.host.store()
            case messages.Search():
                self._search(action)
            case messages.ShowMore():
                self._most_listed += _FINDS_A_PAGE
            case messages.OpenFind():
                self.host.open_on_board(Record(gallery.found_object(self._plan, action.code)))
            case messages.OpenSoup():
                self.host.open_on_board(
                    Record(replace(gallery.soup(self._plan, action.number), name=action.title))
                )
            case messages.ExportCsv():
                self.host.download("soups.csv", write_csv(self._plan, self._scheduler.result))
        self._urgent = True

    def report(self) -> messages.Report:
        plan, result, before = self._plan, self._scheduler.result, self._reported
        if not before:
            # An old symmetry is offered only to the search that already has it.
            offered = list(dict.fromkeys([*SYMMETRIES, plan.symmetry]))
            self.host.send(messages.Begun(symmetries=offered, workers=memory.searchers()))
            self._deal()
        codes = gallery.rarest_first(result)[: self._most_listed]
        known_codes = {code for code, *_ in before.finds} if before else set()
        known_soups = {number for number, _ in before.longest} if before else set()
        self._reported = messages.Report(
            searched=result.soups,
            soups=plan.soups,
            rate=self._rate,
            kinds=len(result.counts),
            finds=[[code, result.counts[code], result.samples[code]] for code in codes],
            longest=[list(each) for each in result.longest],
            new_finds={
                code: gallery.describe(plan, code, result.samples[code])
                for code in codes
                if code not in known_codes
            },
            new_soups={
                str(number): gallery.picture([gallery.soup(plan, number).cells])
                for number, _ in result.longest
                if number not in known_soups
            },
        )
        self._urgent, self._reported_at = False, time.monotonic()
        return self._reported

    def _search(self, form: messages.Search) -> None:
        typed = {"rule": form.rule, "symmetry": form.symmetry, "root": form.root}
        try:
            plan = Plan.of(typed | {"soups": whole_number(form.soups)})
        except SettingError as error:
            self.host.send(
                messages.Refused(setting=error.setting, template=error.template, values=spelled(error.values))
            )
            return
        self.host.store()  # The page saves the previous search as a row of My patterns.
        self.host.change(**plan.settings)
        _, scheduler = self.host.kept["search"]
        if plan != self._plan and scheduler.result is self._scheduler.result:
            self.host.send(messages.Continued())
        self.host.play()
        self.host.store()

    def _count(self, sent: messages.Idle) -> None:
        now = time.monotonic()
        if sent.answer:
            answer = json.loads(sent.answer)
            self._scheduler.count(sent.worker, result_of(answer["result"]), answer["seconds"])
        self._measure(now)
        finished = not self._scheduler.left
        if finished:
            self.host.running, self._urgent = False, True
        if finished or now - self._stored_at >= _STORE_SECONDS:
            self.host.store()

    def _measure(self, now: float) -> None:
        progress = self._progress
        progress.append((now, self._scheduler.result.soups))
        while len(progress) > 2 and now - progress[1][0] >= _RATE_SECONDS:
            progress.popleft()
        (then, before), (_, counted) = progress[0], progress[-1]
        if counted > before and now > then:
            self._rate = (counted - before) / (now - then)

    def _deal(self) -> None:
        for worker in sorted(self._idle) if self.host.running else ():
            if batch := self._scheduler.assign(worker):
                self._idle.remove(worker)
                order = self.settings | {"numbers": [batch.start, batch.stop]}
                self.host.send(messages.Batch(worker=worker, order=json.dumps(order)))


def _continued(plan: Plan, last: Plan | None, scheduler: BatchScheduler | None) -> BatchScheduler:
    """Continue the last search if it had the same soups and counted none past the new total. Otherwise start afresh."""
    if last and scheduler and plan.has_the_soups_of(last):
        runs = [*scheduler.left, range(last.soups, plan.soups)]
        left = [range(run.start, min(run.stop, plan.soups)) for run in runs]
        if scheduler.result.soups + sum(map(len, left)) == plan.soups:
            return BatchScheduler(scheduler.result, left)
    return BatchScheduler(SoupResult(), [range(plan.soups)])


EXPERIMENT = SoupSearch
