"""Tells the page when the pattern that it identified has gone, so that its card can go too."""

from playlife.app.board.document.document import Change, Document


class ChangeCounter:
    """Counts the edits and replacements of the board. Running does not count."""

    def __init__(self, document: Document) -> None:
        self._document, self._opened_board = document, document.opened_board
        self.number = 0
        document.listeners.append(self._note)

    def _note(self, change: Change) -> None:
        if change == "edited" or self._document.opened_board is not self._opened_board:
            self._opened_board = self._document.opened_board
            self.number += 1
