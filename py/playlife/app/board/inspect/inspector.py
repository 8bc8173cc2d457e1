"""Identify and the census. Both work on a snapshot, so the board may go on running."""

from dataclasses import replace

from playlife.analysis.history_rules import plain_rule
from playlife.analysis.identity import Identity, identity_of
from playlife.analysis.objects import UNSETTLED, Piece, Splitter
from playlife.app.board.context import BoardContext
from playlife.app.board.document.subject import Subject, present_generation
from playlife.app.board.document.timeline import Keyframe
from playlife.app.board.inspect import facts
from playlife.app.board.inspect.highlight import Highlight
from playlife.app.board.inspect.period_map import PeriodMap
from playlife.app.messages import inspect as messages
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_MOST_KINDS = 150  # Rows in the page's list.
_SHARE_ONCE_SPLIT = 0.95


class Inspector:
    """Runs Identify or the census as a background job, and sends the result to the page."""

    def __init__(self, context: BoardContext) -> None:
        self._channel, self._document, self._viewport = context.channel, context.document, context.viewport
        self._job, self._highlight = context.new_job(), Highlight(lambda: self._stale)
        self._modes, self._map = context.modes, PeriodMap(context.document)
        self._task: messages.Task = "identify"
        self._subject: Subject | None = None
        self._kinds: list[list[Piece]] = []
        self._chosen = -1
        self._highlighted_before = False
        context.screen.layers.append(self._highlight)
        context.screen.painter.shaders.append(self._map)
        context.channel.report(messages.PERIOD_MAP, lambda: self._map.state)
        context.channel.report(messages.INSPECTING, lambda: self._task if self._job.pending else "")
        context.channel.report(messages.INSPECTED, lambda: round(self._job.share, 2))
        context.channel.report(messages.FINDING_STALE, lambda: self._stale)
        context.channel.report(messages.HIGHLIGHTED, lambda: -1 if self._stale else self._chosen)

    @property
    def _stale(self) -> bool:
        return not self._subject or self._subject.changed

    def begin(self, task: messages.Task) -> None:
        self._modes.show_board()
        self._document.land_floating()
        pattern, area = self._document.universe.snapshot(), self._document.selection
        whole = not area or pattern.cells.cropped(area) == pattern.cells
        if area:
            pattern = replace(pattern, cells=pattern.cells.cropped(area))
        self._task, self._kinds, self._highlighted_before = task, [], False
        self._subject = Subject(self._document, present_generation)
        self.highlight(-1)
        self._map.forget()
        if task == "census":
            self._job.start(self._census(pattern, area is not None))
        else:
            keyframe = self._document.timeline().keyframe_for(pattern.generation)
            self._job.start(self._identify(pattern, area is not None, keyframe, whole))

    def stop(self) -> None:
        self._job.stop()

    def highlight(self, index: int) -> None:
        """Mark the objects of one kind, and frame them.

        The first kind leaves the view alone if it is all in sight. A later one is always framed, because the
        view may have zoomed far out for the one before.
        """
        self._chosen = index if 0 <= index < len(self._kinds) and not self._stale else -1
        whole = self._highlight.mark(self._kinds[self._chosen] if self._chosen >= 0 else [])
        if whole:
            if self._highlighted_before or whole.overlap(self._viewport.cells_in_view) != whole:
                self._viewport.fit(whole)
            self._highlighted_before = True

    def show_periods(self, on: bool) -> None:
        self._modes.show_board()
        self._map.shown = on

    def _identify(self, pattern: Snapshot, selection: bool, keyframe: Keyframe, whole: bool) -> Work[None]:
        """Identify the pattern.

        `keyframe` is where the run began, and applies only if this is the `whole` board.
        """
        identity = yield from identity_of(pattern, origin=keyframe.pattern if whole else None)
        timeline = self._document.timeline()
        if timeline.keyframe_for(self._document.universe.generation) is keyframe:
            self._map.hold(identity, keyframe)
            # Add a period to the graph only if it would match: the graph counts History trails too, and a
            # later edit ends the run.
            if whole and timeline.keyframes[-1] is keyframe and plain_rule(pattern.rule) == pattern.rule:
                self._graph_a_period(identity, pattern.generation)
        self._channel.send(facts.of_identity(identity, pattern, selection))

    def _graph_a_period(self, identity: Identity, since: int) -> None:
        counts = identity.phase_populations
        for generation, count in enumerate(counts + counts[:1], since):
            self._document.populations.record(generation, count)

    def _census(self, pattern: Snapshot, selection: bool) -> Work[None]:
        by_label: dict[str, list[Piece]] = {}
        for piece in (yield from Splitter(pattern.rule).split(pattern)):
            by_label.setdefault(piece.label(pattern.rule), []).append(piece)
            yield _SHARE_ONCE_SPLIT
        changing = by_label.pop(UNSETTLED, [])
        ranked = [by_label[label] for label in sorted(by_label, key=lambda key: (-len(by_label[key]), key))]
        kinds = ranked[:_MOST_KINDS] + ([changing] if changing else [])
        rows: list[messages.Tally] = []
        for pieces in kinds:
            thing = facts.of_piece(pieces[0], pattern.rule)
            rows.append({**thing, "count": f"{len(pieces):,}", "picture": facts.picture_of(pieces[0])})
            yield 1
        self._kinds = kinds
        counted = messages.Counted(
            at=str(pattern.generation),
            selection=selection,
            objects=f"{sum(map(len, ranked)):,}",
            unlisted=len(ranked[_MOST_KINDS:]),
            kinds=rows,
        )
        self._channel.send(counted)
