"""Going to a generation, a slice at a time."""

from playlife.app.board.document.document import Document

_PROGRESS_STEPS = 1000
_LONGEST_STALL = 0.08  # Seconds that taking a checkpoint may delay Cancel.
# After a long jump back, take a checkpoint just before the target, since the user is likely to step back
# again.
_LONG_WAY = 4096
_JUST_SHORT = 64


class Seek:
    """Moves the board to a target generation over several frames. To cancel it, stop calling `travel`.

    With `replay` it follows the timeline, including edits. Otherwise it only runs the rule from the present.
    """

    def __init__(self, document: Document, target: int, replay: bool) -> None:
        self._document = document
        self.target, self.replay = target, replay
        self._origin = document.universe.generation
        self._revision = document.revision
        self._begun = False  # Work starts in `travel`, so a dragged slider can create many seeks cheaply.
        self._stop: int | None = None

    @property
    def arrived(self) -> bool:
        return self._document.universe.generation == self.target

    @property
    def interrupted(self) -> bool:
        """Whether something else has changed the cells since the last slice."""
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
