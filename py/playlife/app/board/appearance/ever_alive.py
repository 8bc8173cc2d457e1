"""The overlay of every cell that has been alive, and its count."""

from playlife.app.board.appearance.shade_kernels import EVER, mark_ever
from playlife.app.board.document.document import Change, Document
from playlife.compiler import zeros
from playlife.engine.ever_alive import EverAliveTracker
from playlife.errors import PatternError
from playlife.render.painter import Area, Shades, take
from playlife.render.samples import SampleBuffer
from playlife.render.theme import Theme
from playlife.snapshot import Snapshot


class EverAlive:
    """A shader that marks and counts every cell that has been alive.

    It replays the board's past in an `EverAliveTracker`, from the start through each edit to the present.
    """

    _tracker: EverAliveTracker | None
    _ahead: list[Snapshot]  # The start and the edits that the replay has not reached yet.

    def __init__(self, document: Document) -> None:
        self._document = document
        self._marks, self._shades = SampleBuffer(), SampleBuffer()
        self._palette = zeros(256, "uint32")
        self._rebases = 0
        self._restart()

    @property
    def count(self) -> str:
        return str(self._tracker.count) if self._tracker else ""

    @property
    def since(self) -> str:
        return str(self._since)

    @property
    def reached(self) -> str:
        """The generation counted so far, or "" once the count has caught up with the board."""
        return str(self._tracker.generation) if self._tracker and self.pending else ""

    @property
    def pending(self) -> bool:
        if self._tracker:
            return bool(self._ahead) or self._tracker.generation != self._document.universe.generation
        return bool(self._ahead)

    def changed(self, event: Change) -> None:
        if event == "replaced" or (event == "edited" and self._document.at_start):
            self._restart()
        elif event == "edited" and (self._tracker or self._ahead):
            edited = self._document.universe.snapshot()
            if self._ahead and self._ahead[-1].generation == edited.generation:
                self._ahead.pop()
            self._ahead.append(edited)

    def tick(self, seconds: float) -> None:
        try:
            self._catch_up(seconds)
        except PatternError as error:
            # Stop counting until the next pattern, or the error would repeat in every frame.
            self._tracker, self._ahead = None, []
            raise PatternError(
                "The cells ever alive can no longer be counted. {reason}", reason=error
            ) from error

    def scene(self) -> object:
        return self._tracker and (self._rebases, self._tracker.generation)

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        if not self._tracker:
            return shades
        self._marks.hold(take(self._tracker.sample, area))
        self._shades.hold(shades.values)
        mark_ever(self._marks.padded, self._shades.padded, shades.values.size)
        self._palette[:EVER], self._palette[EVER] = shades.palette[:EVER], theme.packed("ever")
        return Shades(self._marks.values, self._palette)

    def _restart(self) -> None:
        self._tracker = None
        self._ahead = _past(self._document)
        self._since = self._ahead[0].generation

    def _catch_up(self, seconds: float) -> None:
        if self._ahead and not self._tracker:
            self._tracker = EverAliveTracker(self._ahead.pop(0))
            self._rebases += 1
        if not self._tracker:
            return
        if self._ahead and self._tracker.catch_up(self._ahead[0].generation, seconds):
            self._tracker.rebase(self._ahead.pop(0))
            self._rebases += 1
        if not self._ahead:
            self._tracker.catch_up(self._document.universe.generation, seconds)


def _past(document: Document) -> list[Snapshot]:
    """The start, and the result of each edit up to the present generation."""
    patterns = (keyframe.pattern for keyframe in document.timeline().keyframes)
    return [pattern for pattern in patterns if pattern.generation <= document.universe.generation]
