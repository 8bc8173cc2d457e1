"""Identify and the census. Both work on a snapshot, so the board may go on running."""

from dataclasses import replace

from playlife.board.inspection import facts
from playlife.board.inspection.highlight import Highlight
from playlife.board.job import Job
from playlife.board.parts import Parts
from playlife.lexicon.analysis import Work
from playlife.lexicon.analysis.identity import identity_of
from playlife.lexicon.analysis.objects import UNSETTLED, Piece, Splitter
from playlife.messages import inspecting as messages
from playlife.pattern import Pattern
from playlife.quadtree import Rect

_MOST_KINDS = 150  # Rows in the page's list.


class Inspector:
    def __init__(self, parts: Parts) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._job, self._highlight = Job(parts.playback), Highlight(parts.document)
        self._task = ""
        self._revision = parts.document.revision
        self._kinds: list[list[Piece]] = []
        self._chosen = -1
        parts.chores.append(self._job)
        parts.screen.layers.append(self._highlight)
        parts.channel.watch(
            inspecting=lambda: self._task if self._job.pending else "",
            inspected=lambda: round(self._job.share, 2),
            finding_stale=lambda: self._stale,
            highlighted=lambda: -1 if self._stale else self._chosen,
        )

    @property
    def _stale(self) -> bool:
        return self._revision != self._document.revision

    def begin(self, task: str, area: Rect | None) -> None:
        pattern = self._document.universe.snapshot()
        if area:
            pattern = replace(pattern, cells=pattern.cells.cropped(area))
        self._task, self._revision, self._kinds = task, self._document.revision, []
        self.highlight(-1)
        self._job.work, self._job.share = self._report(task, pattern, area is not None), 0

    def stop(self) -> None:
        self._job.work = None

    def highlight(self, index: int) -> None:
        """Mark the objects of one kind, and bring them all into view."""
        self._chosen = index if 0 <= index < len(self._kinds) and not self._stale else -1
        whole = self._highlight.mark(self._kinds[self._chosen] if self._chosen >= 0 else [])
        if whole and whole.overlap(self._viewport.cells_in_view) != whole:
            self._viewport.fit(whole)

    def _report(self, task: str, pattern: Pattern, selection: bool) -> Work[None]:
        if task == "census":
            found = yield from self._census(pattern)
        else:
            found = facts.of_identity((yield from identity_of(pattern)), pattern.rule)
        self._channel.send(
            messages.FINDING, task=task, at=str(pattern.generation), selection=selection, **found
        )

    def _census(self, pattern: Pattern) -> Work[facts.Facts]:
        by_label: dict[str, list[Piece]] = {}
        for piece in (yield from Splitter(pattern.rule).split(pattern)):
            by_label.setdefault(piece.label(pattern.rule), []).append(piece)
            yield 0.95
        changing = by_label.pop(UNSETTLED, [])
        ranked = [by_label[label] for label in sorted(by_label, key=lambda key: (-len(by_label[key]), key))]
        kinds, rows = ranked[:_MOST_KINDS] + ([changing] if changing else []), []
        for pieces in kinds:
            more = {"count": f"{len(pieces):,}", "picture": facts.picture_of(pieces[0])}
            rows.append(facts.of_piece(pieces[0], pattern.rule) | more)
            yield 1
        self._kinds = kinds
        return {"kinds": rows, "objects": f"{sum(map(len, ranked)):,}", "unlisted": len(ranked[_MOST_KINDS:])}
