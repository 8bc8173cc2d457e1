"""Serialises the board for storage."""

from dataclasses import replace

from playlife.app.board.context import BoardContext
from playlife.app.board.document.timeline import Timeline
from playlife.app.board.view.thumbnails import thumbnail
from playlife.app.messages.storage import Summary
from playlife.engine import Simulation
from playlife.formats.links.patterns import View
from playlife.formats.records.boards import RecordWriter
from playlife.snapshot import Snapshot


class Recorder:
    """Makes the board's record, and the summary that My patterns shows for it."""

    def __init__(self, context: BoardContext) -> None:
        self._document, self._viewport = context.document, context.viewport
        self._writer = RecordWriter()
        self._pictured, self._picture = -1, ""  # The cached thumbnail, and the revision that it shows.

    def record(self, edited: bool) -> tuple[bytes, Summary]:
        document = self._document
        if self._pictured != document.revision:
            self._pictured, self._picture = document.revision, thumbnail(document.universe)
        present = document.present()
        record = replace(
            present.timeline.record(present.pattern),
            slug=document.slug,
            view=View(*self._viewport.cells_in_view),
            edited=edited,
            floating=document.floating_owner.floating,
        )
        data, digest = self._writer.write(record)
        return data, summary_of(present.pattern, digest, self._picture)

    def record_branch(self, timeline: Timeline) -> tuple[bytes, Summary]:
        """Record a timeline that is about to be discarded, as a board that opens at its last edit."""
        pattern = self._document.with_details(timeline.keyframes[-1].pattern)
        data, digest = RecordWriter().write(replace(timeline.record(pattern), edited=True))
        return data, summary_of(pattern, digest, thumbnail(Simulation(pattern)))


def summary_of(pattern: Snapshot, digest: str, picture: str) -> Summary:
    return Summary(
        name=pattern.name,
        population=str(pattern.cells.population),
        generation=str(pattern.generation),
        digest=digest,
        thumbnail=picture,
    )
