"""Runs the solver's searches on a snapshot. The board changes only when the user accepts a result."""

from dataclasses import dataclass, replace

from playlife.analysis.sat.boxes import BoxSearch
from playlife.analysis.sat.limits import within
from playlife.analysis.sat.parents import PastSearch
from playlife.analysis.sat.playback import scripted
from playlife.app.board.backwards import tracing
from playlife.app.board.channel import spelled
from playlife.app.board.document.origin import Origin
from playlife.app.board.parts import Parts
from playlife.app.messages import backwards as messages
from playlife.errors import PatternError, PatternWarning
from playlife.formats.links.patterns import write_link
from playlife.formats.records.boards import Record
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot


@dataclass(frozen=True)
class Place:
    """The selection that a search was about."""

    area: Rect
    board: Origin


class Searches:
    """Handles Run backwards and Search a box, one search at a time."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._channel, self._document = parts, parts.channel, parts.document
        self._job = parts.new_job()
        self._drawing = Quadtree.empty()
        self._past: PastSearch | None = None
        self._box: BoxSearch | None = None
        self._next_in_box: Work[Snapshot | None] | None = None
        self._answers = 0
        self._find: Snapshot | None = None
        self._place: Place | None = None
        self._channel.report(messages.SOLVING, lambda: self._job.pending)
        self._channel.report(messages.TIME_USED, lambda: round(self._job.share, 2))
        self._channel.report(messages.GONE_BACK, lambda: self._past.gone_back if self._past else 0)

    def trace(self, sent: messages.Trace) -> None:
        self._drawing = tracing.traced(sent)
        width, height, path = tracing.drawn(self._drawing)
        self._channel.send(messages.Traced(width=width, height=height, path=path))

    def find_past(self, sent: messages.FindPast) -> None:
        self._begin(self._go_back(sent))

    def search_box(self, sent: messages.SearchBox) -> None:
        self._begin(self._enter_box(sent))

    def search_on(self, sent: messages.SearchOn) -> None:
        self._job.start(self._reporting(self._look_in_box(sent.seconds)))

    def stop(self) -> None:
        if self._job.pending:
            self._job.stop()
            self._end(PatternWarning("The search was cancelled."), more=self._box is not None)

    def take(self, sent: messages.TakeFind) -> None:
        if not self._find:
            return
        self._parts.modes.show_board()
        if sent.how == "open":
            self._parts.opener.open(Record(self._find, edited=True))
            return
        document, place = self._document, self._place
        if not place or place.board is not document.origin or self._find.rule != document.rule:
            raise PatternError("The board or its rule is not the one that was searched. Choose Open instead.")
        document.land_floating()
        self._parts.playback.pause()
        rest = document.universe.snapshot().cells.without(place.area)
        document.edit(cells=rest.combined(self._find.cells, "or"))

    def _begin(self, search: Work[None]) -> None:
        self._past = self._box = self._next_in_box = self._find = self._place = None
        self._job.start(self._reporting(search))
        self._job.run_for(0)  # Start now, to copy the board as it is and to report bad input at once.

    def _reporting(self, work: Work[None]) -> Work[None]:
        try:
            yield from work
        except PatternError as error:
            self._channel.error(error, messages.SearchRefused)

    def _selected(self) -> Snapshot:
        """Return the selected cells, or the whole board if nothing is selected."""
        self._parts.modes.show_board()
        self._document.land_floating()
        pattern, area = self._document.universe.snapshot(), self._document.selection
        if not area:
            return pattern
        self._place = Place(area, self._document.origin)
        return replace(pattern, cells=pattern.cells.cropped(area))

    def _go_back(self, sent: messages.FindPast) -> Work[None]:
        if sent.source == "drawing":
            target = Snapshot(self._drawing)
        else:
            target = self._document.start if sent.source == "start" else self._selected()
        if not target.cells.population:
            raise PatternError("There are no live cells to run backwards.")
        self._past = search = PastSearch(target, sent.generations)
        try:
            found = yield from within(sent.seconds, search.run())
            failure = None if found else _none_in(search.box(sent.generations))
        except TimeoutError:
            failure = _none_in_time()
        past, count = search.earliest, search.gone_back
        if past:
            link = write_link(scripted(past, count, autostart=True))
            self._offer(scripted(past, count, autostart=False) if sent.source == "drawing" else past, link)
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
        if not self._place:
            raise PatternError("Select a box on the board first, with the Select tool.")
        self._box = BoxSearch(self._place.area, sent.period, (sent.dx, sent.dy), drawn.rule, drawn.cells)
        self._answers = 0
        yield from self._look_in_box(sent.seconds)

    def _look_in_box(self, seconds: int) -> Work[None]:
        """Look for the next result. A search that timed out or was cancelled resumes where it stopped."""
        if not (self._box and self._place):
            raise PatternError("Select a box on the board first, with the Select tool.")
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
            self._end(_none_in(self._place.area))

    def _offer(self, find: Snapshot, fragment: str = "") -> None:
        self._find = find
        width, height, path = tracing.drawn(find.cells)
        placeable = self._place is not None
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
