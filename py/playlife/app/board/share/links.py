"""The links that a board can be shared as, and which of them suits it."""

from contextlib import suppress
from functools import cached_property

from playlife.app.board.document.document import Document
from playlife.app.messages.share import Choice, Holds, Link
from playlife.errors import PatternError
from playlife.formats.links.generated import could_be_array, could_be_fleet
from playlife.formats.links.patterns import LinkedTimeline, View, entry_link, write_link, write_timeline_link
from playlife.snapshot import Snapshot

_CELLS_IN_A_SHORT_LINK = 1000
_CELLS_AN_EDIT_COSTS = 50  # The overhead of an edit in a link, counted as cells.


class BoardLinks:
    """Builds a board's links: to the present generation, to the start, or to the whole timeline."""

    def __init__(self, document: Document, view: View) -> None:
        self._document, self._view = document, view
        self._timeline = document.timeline()

    def link(self, holds: Holds | None) -> Link:
        """Build the link that `holds` asks for. With None, use the best choice that fits in a link."""
        *others, last = [holds] if holds in self._choices else self._choices
        for each in others:
            with suppress(PatternError):
                return self._link(each)
        return self._link(last)

    @cached_property
    def _choices(self) -> list[Holds]:
        """The kinds of link that suit this board, best first."""
        document, timeline = self._document, self._timeline
        if document.at_start:
            return ["timeline", "present"] if timeline.edited_on_the_way else ["present"]
        # A link to the start is about a hundredth of the size, and shows the whole run.
        if self._rebuilding_link:
            return ["start", "present"]
        if document.has_timed_script or document.next_edit is not None:
            return ["timeline", "present", "start"]
        if not timeline.edited_on_the_way:
            return ["present", "start"]
        cells = sum(
            keyframe.pattern.cells.population + _CELLS_AN_EDIT_COSTS for keyframe in timeline.keyframes
        )
        short = cells <= _CELLS_IN_A_SHORT_LINK
        return ["timeline", "present", "start"] if short else ["present", "timeline", "start"]

    def _link(self, holds: Holds) -> Link:
        document = self._document
        present, start = str(document.universe.generation), str(self._timeline.start.generation)
        choices = [
            Choice(holds=each, generation=start if each == "start" else present) for each in self._choices
        ]
        return Link(fragment=self._fragment(holds), holds=holds, choices=choices)

    def _fragment(self, holds: Holds) -> str:
        document, timeline = self._document, self._timeline
        if holds == "start" or document.at_start:
            if holds == "present" or not timeline.edited_on_the_way:
                return self._start_alone()
            return write_timeline_link(document.start, self._linked(None), self._view)
        present = document.standalone(document.universe.snapshot())
        if holds == "present":
            return write_link(present, self._view)
        return write_timeline_link(present, self._linked(document.slug or document.start), self._view)

    def _linked(self, start: Snapshot | str | None) -> LinkedTimeline:
        timeline = self._timeline
        return LinkedTimeline(start, timeline.edits, timeline.first == timeline.start.generation)

    def _start_alone(self) -> str:
        if self._document.slug:
            return entry_link(self._document.slug)
        return self._rebuilding_link or write_link(self._document.start, self._view)

    @cached_property
    def _rebuilding_link(self) -> str | None:
        """A short link that holds only the drawing, if the board is a flying message or Life in Life."""
        start = self._document.start
        if self._timeline.edited_on_the_way or self._document.slug:
            return None
        if could_be_array(start):
            from playlife.catalogue.metafier import small_link

            if link := small_link(start, self._view):
                return link
        if could_be_fleet(start):
            from playlife.formats.links import fleets

            return fleets.small_link(start)
        return None
