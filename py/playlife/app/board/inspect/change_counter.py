"""Tells the page when the pattern that it identified has gone, so that its card can go too."""

from playlife.app.board.document.document import Change, Document


class ChangeCounter:
    """Counts the edits and replacements of the board. Running does not count."""

    def __init__(self, document: Document) -> None:
        self._document, self._origin = document, document.origin
        self.number = 0
        document.listeners.append(self._note)

    def _note(self, change: Change) -> None:
        if change == "edited" or self._document.origin is not self._origin:
            self._origin = self._document.origin
            self.number += 1
