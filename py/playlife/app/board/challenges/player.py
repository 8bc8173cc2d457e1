"""Leads the user through a list of challenges, and keeps their progress."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from playlife import formats
from playlife.app.board.challenges import OnVerdict
from playlife.app.board.challenges.briefs import brief_of, row_of
from playlife.app.board.challenges.mode import ChallengeMode
from playlife.app.board.context import BoardContext
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages.challenges import ChallengeAction, Course, StoreProgress
from playlife.challenges import Challenge, Verdict, catalogue, daily, sharing
from playlife.challenges.cells import Cells
from playlife.errors import PatternError
from playlife.formats.links.challenges import slug_link
from playlife.formats.records.progress import Progress, read_progress, write_progress
from playlife.formats.records.stored_json import parsed

_NUMBER = re.compile(r"&n=([1-9][0-9]{0,3})")  # Which of a set's challenges a link opens.


class _Series(NamedTuple):
    challenges: Sequence[Challenge]
    link: str = ""
    """A set's link."""
    title: str = ""
    keeps_progress: bool = True
    on_verdict: OnVerdict | None = None


class Player:
    """Opens challenges, and sends the page their progress to store. It is a frame task."""

    pending = False

    def __init__(self, context: BoardContext, toolbox: Toolbox) -> None:
        self._context, self._toolbox, self._job = context, toolbox, context.new_job()
        self._series = _Series(())
        self._mode: ChallengeMode | None = None
        self._stored: dict[str, Progress] | None = None  # None until the page has sent it.
        self._reported: Progress | None = None
        context.frame_tasks.append(self)
        context.after_each_message.append(self.tick)

    @property
    def mode(self) -> ChallengeMode | None:
        return self._mode if self._context.modes.is_active(ChallengeMode.name) else None

    def open(self, challenge: Challenge, answer: Cells | None, on_verdict: OnVerdict | None) -> None:
        own = answer is None and on_verdict is None
        mode = self._enter(_Series([challenge], keeps_progress=own, on_verdict=on_verdict), 0)
        if answer is not None:
            mode.restore(answer)
            mode.start_judging()

    def open_link(self, text: str) -> None:
        linked = sharing.read_link(text)
        assert not isinstance(linked, sharing.Answer), "The teaching feature opens answers."
        if isinstance(linked, sharing.ChallengeSet):
            number = _NUMBER.search(text)
            self._open_set(linked, min(int(number[1]), len(linked.challenges)) - 1 if number else 0)
        elif linked:
            series = [linked] if linked.slug.startswith(daily.PREFIX) else catalogue.entries()
            self._enter(_Series(series), series.index(linked))

    def open_file(self, source: str | bytes) -> bool:
        """Open a file of challenges, and say whether it was one."""
        if is_set := sharing.is_set_file(text := formats.decode(source)):
            self._open_set(sharing.read_set(text), 0)
        return is_set

    def send_course(self) -> None:
        self._context.channel.send(Course(rows=[row_of(each) for each in catalogue.entries()]))

    def act(self, sent: ChallengeAction) -> None:
        if not (mode := self.mode):
            return  # It was sent before the challenge was left.
        brief, index = mode.brief, sent.index
        if sent.action == "next" and brief["number"] < brief["count"]:
            self._enter(self._series, brief["number"])
        elif sent.action == "previous" and brief["number"] > 1:
            self._enter(self._series, brief["number"] - 2)
        elif sent.action in ("next", "leave"):
            self._context.modes.leave(mode.name)
        elif sent.action == "solution":
            mode.show_solution()
        elif sent.action == "watch" and (index is None or 0 <= index < len(brief["cases"])):
            mode.watch(index)
        elif sent.action == "place" and index is not None and 0 <= index < len(brief["parts"]):
            mode.place(index)

    def know_progress(self, records: list[str]) -> None:
        first, self._stored = self._stored is None, {}
        for text in records:
            with suppress(PatternError):  # It is damaged or newer, and the page leaves it as it is.
                progress = read_progress(parsed(text.encode()))
                self._stored[progress.key] = progress
        if mode := self.mode:
            self._recall(mode)
            if not first:  # Two tabs at one challenge must not answer each other's records for ever.
                self._reported = mode.progress

    def tick(self) -> None:
        if not (mode := self.mode):
            return
        mode.catch_up()
        if self._series.keeps_progress and self._stored is not None and mode.progress != self._reported:
            self._reported = self._stored[mode.progress.key] = progress = mode.progress
            self._context.channel.send(StoreProgress(key=progress.key, text=write_progress(progress)))

    def _open_set(self, opened: sharing.ChallengeSet, index: int) -> None:
        link = ""
        with suppress(PatternError):  # A file's set may be too long for a link.
            link = sharing.set_link(opened.challenges, opened.title)
        self._enter(_Series(opened.challenges, link, opened.title), index)

    def _enter(self, series: _Series, index: int) -> ChallengeMode:
        context, challenge = self._context, series.challenges[index]

        def tell(answer: Cells, verdict: Verdict) -> None:
            if series.on_verdict:
                series.on_verdict(challenge, answer, verdict)

        ours, link = catalogue.has(challenge), series.link
        if link and index:
            link += f"&n={index + 1}"
        elif ours and series.keeps_progress and not link:
            link = slug_link(challenge.slug)
        brief = brief_of(challenge, ours, link, index, len(series.challenges), series.title)
        context.modes.leave(ChallengeMode.name)
        context.document.land_floating()
        self._series = series
        self._mode = mode = ChallengeMode(context, self._toolbox, self._job, challenge, brief, tell)
        context.opener.open_temporary(mode.board_with(challenge.terms.start))
        context.modes.enter(mode)
        self._reported = mode.progress
        self._recall(mode)
        return mode

    def _recall(self, mode: ChallengeMode) -> None:
        """Take up the stored progress. What the user has drawn since the challenge opened stays."""
        stored = (self._stored or {}).get(mode.progress.key) if self._series.keeps_progress else None
        if stored:
            mode.take_up(stored)
            self._reported = stored
