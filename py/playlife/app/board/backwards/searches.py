"""Runs the solver's searches on a snapshot. The board changes only when the user accepts a result."""

from dataclasses import replace

from playlife.analysis.sat.boxes import BoxSearch
from playlife.analysis.sat.limits import within
from playlife.analysis.sat.parents import PastSearch
from playlife.analysis.sat.playback import scripted
from playlife.app.board.backwards import tracing
from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.board.document.subject import Subject, present_generation, selected_cells, starting_pattern
from playlife.app.messages import backwards as messages
from playlife.errors import PatternError, PatternWarning
from playlife.formats.links.patterns import write_link
from playlife.formats.records.boards import Record
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.scripts.editor import Editor
from playlife.scripts.script import FARTHEST
from playlife.snapshot import Snapshot


class Searches:
    """Handles Run backwards and Search a box, one search at a time."""

    def __init__(self, context: BoardContext) -> None:
        self._context, self._channel, self._document = context, context.channel, context.document
        self._job = context.new_job()
        self._drawing = Quadtree.empty()
        self._past: PastSearch | None = None
        self._box: BoxSearch | None = None
        self._next_in_box: Work[Snapshot | None] | None = None
        self._answers = 0
        self._find: Snapshot | None = None
        self._asked: messages.Search | None = None
        self._area: Rect | None = None  # The selection that was searched.
        self._subject: Subject | None = None  # None for a word or a picture, which the page keeps track of.
        self._channel.report(messages.SEARCH_STALE, lambda: self._stale)
        self._channel.report(messages.SOLVING, lambda: self._job.pending)
        self._channel.report(messages.TIME_USED, lambda: round(self._job.share, 2))
        self._channel.report(messages.GONE_BACK, lambda: self._past.gone_back if self._past else 0)

    @property
    def _stale(self) -> bool:
        return self._subject is not None and self._subject.changed

    def trace(self, sent: messages.Trace) -> None:
        self._drawing = tracing.traced(sent)
        width, height, path = tracing.drawn(self._drawing)
        self._channel.send(messages.Traced(width=width, height=height, path=path))

    def find_past(self, sent: messages.FindPast) -> None:
        self._begin(sent, self._go_back(sent))

    def search_box(self, sent: messages.SearchBox) -> None:
        self._begin(sent, self._enter_box(sent))

    def search_on(self, sent: messages.SearchOn) -> None:
        self._document.land_floating()
        if self._stale and isinstance(asked := self._asked, messages.SearchBox):
            self.search_box(
                messages.SearchBox(period=asked.period, dx=asked.dx, dy=asked.dy, seconds=sent.seconds)
            )
        else:
            self._job.start(self._reporting(self._look_in_box(sent.seconds)))

    def stop(self) -> None:
        if not self._job.pending:
            return
        self._job.stop()
        cancelled = PatternWarning("The search was cancelled.")
        if self._past:
            self._show_past(self._past, cancelled)
        else:
            self._end(cancelled, more=self._box is not None)

    def take(self, sent: messages.TakeFind) -> None:
        if not self._find:
            return
        self._context.modes.show_board()
        if sent.how == "open":
            self._context.opener.open(Record(self._find, edited=True))
            return
        document = self._document
        document.land_floating()
        if not (self._area and self._subject) or self._stale:
            raise PatternError(
                "The board or the selection has changed since the search. Search again, or choose Open."
            )
        self._context.playback.pause()
        rest, comments = document.universe.snapshot().cells.without(self._area), document.comments
        if self._past and (stop := document.age + self._past.gone_back) <= FARTHEST:
            editor = Editor(comments, document.anchor, self._context.playback.generations_a_second)
            comments = editor.set_stop(stop)
        document.edit(cells=rest.combined(self._find.cells, "or"), comments=comments)
        self._subject.accept_edit()

    def _begin(self, asked: messages.Search, search: Work[None]) -> None:
        self._asked = asked
        self._past = self._box = self._next_in_box = self._find = self._area = self._subject = None
        self._job.start(self._reporting(search))
        self._job.run_for(0)  # Start now, to copy the board as it is and to report bad input at once.

    def _reporting(self, work: Work[None]) -> Work[None]:
        try:
            yield from work
        except PatternError as error:
            self._channel.error(error, messages.SearchRefused)

    def _download_solver(self) -> Work[None]:
        """Wait for the solver in slices, so that Cancel is answered on a slow network."""
        while (state := self._context.prefetch("z3")) != "done":
            if state == "failed":
                raise PatternError("The solver could not be downloaded. Check your connection and try again.")
            yield 0

    def _selected(self) -> Snapshot:
        """Return the selected cells, or the whole board if nothing is selected."""
        self._context.modes.show_board()
        self._document.land_floating()
        pattern, area = self._document.universe.snapshot(), self._document.selection
        if not area:
            return pattern
        self._area = area
        return replace(pattern, cells=pattern.cells.cropped(area))

    def _go_back(self, sent: messages.FindPast) -> Work[None]:
        if sent.source == "drawing":
            target = Snapshot(self._drawing)
        elif sent.source == "start":
            target, self._subject = self._document.start, Subject(self._document, starting_pattern)
        else:
            target, self._subject = self._selected(), Subject(self._document, present_generation)
        if not target.cells.population:
            raise PatternError("There are no live cells to run backwards.")
        self._past = search = PastSearch(target, sent.generations)
        yield from self._download_solver()
        try:
            found = yield from within(sent.seconds, search.run())
            failure = None if found else _none_in(search.box(sent.generations))
        except TimeoutError:
            failure = _none_in_time()
        self._show_past(search, failure)

    def _show_past(self, search: PastSearch, failure: PatternWarning | None) -> None:
        """Offer the earliest generation found, with a script that stops at the target."""
        past, count = search.earliest, search.gone_back
        if past:
            link = write_link(scripted(past, count, autostart=True))
            self._offer(replace(scripted(past, count, autostart=False), generation=past.generation), link)
        if not failure:
            self._end(PatternWarning("Found cells that become it. Generations back: {count}.", count=count))
        elif past:
            words = PatternWarning(
                "{failure} The furthest found is shown. Generations back: {count}.",
                failure=failure,
                count=count,
            )
            self._end(words)
        else:
            self._end(failure)

    def _enter_box(self, sent: messages.SearchBox) -> Work[None]:
        drawn = self._selected()
        if not self._area:
            raise PatternError("Select a box on the board first, with the Select tool.")
        self._subject = Subject(self._document, selected_cells)
        self._box = BoxSearch(self._area, sent.period, (sent.dx, sent.dy), drawn.rule, drawn.cells)
        self._answers = 0
        yield from self._look_in_box(sent.seconds)

    def _look_in_box(self, seconds: int) -> Work[None]:
        """Look for the next result. A search that timed out or was cancelled resumes where it stopped."""
        if not (self._box and self._area):
            raise PatternError("Select a box on the board first, with the Select tool.")
        yield from self._download_solver()
        self._next_in_box = self._next_in_box or self._box.another()
        try:
            found = yield from within(seconds, self._next_in_box)
        except TimeoutError:
            self._end(_none_in_time(), more=True)
            return
        self._next_in_box = None
        if found:
            self._answers += 1
            self._offer(found)
            number, count = self._answers, found.cells.population
            self._end(
                PatternWarning("Result {number}. Population: {count}.", number=number, count=count), more=True
            )
        elif self._answers:
            self._end(PatternWarning("There are no more. Found in all: {count}.", count=self._answers))
        else:
            self._end(_none_in(self._area))

    def _offer(self, find: Snapshot, fragment: str = "") -> None:
        self._find = find
        width, height, path = tracing.drawn(find.cells)
        placeable = self._area is not None
        self._channel.send(
            messages.Found(width=width, height=height, path=path, placeable=placeable, fragment=fragment)
        )

    def _end(self, words: PatternWarning, more: bool = False) -> None:
        self._channel.send(
            messages.SearchEnded(template=words.template, values=spelled(words.values), more=more)
        )


def _none_in(box: Rect) -> PatternWarning:
    return PatternWarning("None exists in a box of {width} × {height}.", width=box.width, height=box.height)


def _none_in_time() -> PatternWarning:
    return PatternWarning("None was found in time. One may still exist.")
