"""Life in Life: the board rebuilt out of metapixels. Its code loads when first used."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.messages.metafy import METAFIED, Dive, Metafy
from playlife.formats.links.generated import could_be_array
from playlife.formats.records.boards import Record
from playlife.quadtree import Quadtree, Rect

if TYPE_CHECKING:
    from playlife.app.board.metafy.zoom import MetapixelZoom


def attach(context: BoardContext) -> None:
    document = context.document
    array: Quadtree | None = None

    @cache
    def zoom() -> "MetapixelZoom":
        from playlife.app.board.metafy.zoom import MetapixelZoom

        context.frame_tasks.append(made := MetapixelZoom(context))
        return made

    def notice_change(event: Change) -> None:
        """Recognise metapixels from their cells, so that it works after Undo, a reload or opening a file."""
        nonlocal array
        if event == "replaced":
            start = document.start
            # A famous machine, which has a slug, has its own tour.
            found = start.cells if not document.slug and could_be_array(start) else None
            if found is not array:
                array = found
                zoom().watch(array)

    def dive(sent: Dive) -> None:
        if array:
            zoom().dive(sent.to)

    def metafy(sent: Metafy) -> None:
        _open_rebuilt(context, sent.name)
        zoom().show_drawing()

    def notice_opening(record: Record, opened_board: OpenedBoard) -> None:
        """Fit the drawing, unless a script, a stored board's view or a link to a part says otherwise."""
        if not array or any("[[" in line for line in record.pattern.comments):
            return
        if not record.view or (not opened_board.slot and zoom().holds_drawing(Rect(*record.view))):
            zoom().show_drawing()

    context.opener.listeners.append(notice_opening)
    document.listeners.append(notice_change)
    context.channel.on(Metafy, metafy)
    context.channel.on(Dive, dive)
    context.channel.report(METAFIED, lambda: array is not None)


def _open_rebuilt(context: BoardContext, name: str) -> None:
    from playlife.catalogue.metafier import metafy

    document, playback = context.document, context.playback
    document.land_floating()
    context.opener.open(Record(metafy(replace(document.universe.snapshot(), name=name))))
    if not context.preferences.reduced_motion:
        playback.play()
        # Running adds an undo step. Drop it, so that a single Undo returns to the drawing.
        playback.catch_up(1)
        document.history.drop_latest()
