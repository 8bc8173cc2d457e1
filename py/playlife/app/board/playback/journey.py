"""Going to a generation, a slice at a time."""

from playlife.app.board.document.document import Document

_PROGRESS_STEPS = 1000
_LONGEST_STALL = 0.08  # Seconds that a checkpoint may keep Cancel waiting.
# A long way back ends with a checkpoint just short of its target, because one step back invites another.
_LONG_WAY = 4096
_JUST_SHORT = 64


class Journey:
    """A replay follows the timeline, edits included. Otherwise the rule runs from here. To cancel, drop it."""

    def __init__(self, document: Document, target: int, replay: bool) -> None:
        self._document = document
        self.target, self.replay = target, replay
        self._origin = document.universe.generation
        self._revision = document.revision
        self._begun = False  # Beginning late lets a dragged slider replace journeys at no cost.
        self._stop: int | None = None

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
        document, universe = self._document, self._document.universe
        if self.replay and not self._begun:
            self._begin_replay()
        goal = self.target if self._stop is None else self._stop
        document.advance(goal - universe.generation, seconds, _LONGEST_STALL)
        if universe.generation == self._stop:
            document.remember()
            self._stop = None
        self._revision = document.revision

    def _begin_replay(self) -> None:
        backwards = self.target < self._origin
        self._document.approach(self.target)
        self._origin, self._begun = self._document.universe.generation, True
        if backwards and self.target - self._origin > _LONG_WAY:
            self._stop = self.target - _JUST_SHORT
