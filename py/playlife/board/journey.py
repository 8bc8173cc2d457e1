"""Going to a generation, a slice at a time."""

from playlife.board.document import Document

_PROGRESS_STEPS = 1000


class Journey:
    """One undo step, however far it gets. To cancel it, drop it."""

    def __init__(self, document: Document, target: int) -> None:
        self._document = document
        self.target = target
        if target < document.universe.generation:
            document.rewind(target)
        else:
            document.checkpoint()
        self._origin = document.universe.generation
        self._revision = document.revision

    @property
    def arrived(self) -> bool:
        return self._document.universe.generation == self.target

    @property
    def interrupted(self) -> bool:
        """Whether something else has changed the cells, so that they are not those that set out."""
        return self._document.revision != self._revision

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        done = self._document.universe.generation - self._origin
        return _PROGRESS_STEPS * done // max(1, self.target - self._origin) / _PROGRESS_STEPS

    def travel(self, seconds: float) -> None:
        self._document.advance(self.target - self._document.universe.generation, seconds)
        self._revision = self._document.revision
