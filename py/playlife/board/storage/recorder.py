"""The board as a record, with what a list shows of it."""

from playlife.board.parts import Parts
from playlife.board.view.thumbnails import thumbnail
from playlife.formats.links import View
from playlife.formats.records import Record, RecordWriter
from playlife.messages.storage import Summary
from playlife.pattern import Pattern


class Recorder:
    def __init__(self, parts: Parts) -> None:
        self._document, self._viewport = parts.document, parts.viewport
        self._writer = RecordWriter()
        self._pictured, self._picture = -1, ""  # A revision of the document, and its thumbnail.

    def record(self, edited: bool) -> tuple[bytes, Summary]:
        document = self._document
        if self._pictured != document.revision:
            self._pictured, self._picture = document.revision, thumbnail(document.universe)
        present = document.present()
        pattern, timeline = present.pattern, present.timeline
        start = None if document.at_start else timeline.start
        replays = timeline.pin_for(pattern.generation).pattern.generation == timeline.start.generation
        view = View(*self._viewport.cells_in_view)
        data, digest = self._writer.write(Record(pattern, start, document.slug, view, edited, replays))
        return data, summary_of(pattern, digest, self._picture)


def summary_of(pattern: Pattern, digest: str, picture: str) -> Summary:
    return Summary(
        name=pattern.name,
        population=str(pattern.cells.population),
        generation=str(pattern.generation),
        digest=digest,
        thumbnail=picture,
    )
