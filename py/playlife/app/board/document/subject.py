"""Remembers what a result was worked out from, and tells when the board no longer matches it."""

from collections.abc import Callable

from playlife.app.board.document.document import Document

_MOST_CELLS_COMPARED = 1 << 16

Reader = Callable[[Document], object]
"""Describes the part of a document that a result depends on. Equal descriptions mean that it still holds."""


class Subject:
    """The part of the board that a question was about, as it was when the question was asked."""

    def __init__(self, document: Document, read: Reader) -> None:
        self._document, self._opened_board, self._read = document, document.opened_board, read
        self._accepted = [read(document)]
        self._checked_at: object = None
        self._changed = False

    @property
    def changed(self) -> bool:
        """Whether the result is out of date. This is cheap enough to ask in every frame."""
        if self._document.opened_board is not self._opened_board:
            return True
        now = self._document.revision, self._document.selection
        if now != self._checked_at:
            self._checked_at, self._changed = now, self._read(self._document) not in self._accepted
        return self._changed

    def accept_edit(self) -> None:
        """Count the board as it is now as unchanged too, because the result itself was just put on it."""
        self._accepted.append(self._read(self._document))
        self._checked_at = None


def selected_cells(document: Document) -> object:
    """The selection and its cells, at any generation. A large area, or the whole board, differs after any change."""
    area = document.selection
    if not area or area.width * area.height > _MOST_CELLS_COMPARED:
        return area, document.revision
    return area, document.rule, document.universe.sample(*area, 0).tobytes()


def present_generation(document: Document) -> object:
    """The selection, or else the whole board, at this generation."""
    return document.universe.generation, selected_cells(document)


def starting_pattern(document: Document) -> object:
    start = document.timeline().start
    return start.rule, start.cells
