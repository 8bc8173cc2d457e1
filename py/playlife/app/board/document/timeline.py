"""The data needed to replay a board's past exactly: its start, and the result of every edit."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace

from playlife.errors import MEMORY_BUDGET
from playlife.formats.records.boards import Record
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET * 3 // 64
_BYTES_A_PATTERN = 4096  # Overhead besides the cells. Without it, empty boards would never be evicted.


def weight(pattern: Snapshot) -> int:
    """Estimate the bytes needed to keep a pattern in memory."""
    return _BYTES_A_PATTERN + pattern.cells.nbytes


@dataclass(frozen=True, eq=False)
class Keyframe:
    """A point on the timeline that running the rule cannot reproduce: a loaded or edited pattern."""

    pattern: Snapshot
    key: object = field(default_factory=object)
    """Identifies the keyframe without keeping its cells in memory."""


def _generation(keyframe: Keyframe) -> int:
    return keyframe.pattern.generation


@dataclass(frozen=True, eq=False)
class Timeline:
    """A board's past, as an immutable list of keyframes.

    Any generation up to `last` is found by running the rule from the latest keyframe at or before it.
    """

    start: Snapshot
    keyframes: tuple[Keyframe, ...]
    last: int
    nbytes: int

    @classmethod
    def starting(cls, pattern: Snapshot) -> "Timeline":
        return cls(pattern, (Keyframe(pattern),), pattern.generation, weight(pattern))

    @classmethod
    def from_record(cls, record: Record) -> "Timeline":
        present, start = record.pattern, record.start or record.pattern
        patterns = [start, *record.edits] if record.replays or not record.start else list(record.edits)
        if not patterns or patterns[0].generation > present.generation:
            patterns.insert(0, present)  # The record does not say how the board reached this generation.
        last = max(present.generation, patterns[-1].generation, record.furthest or present.generation)
        return cls(start, tuple(map(Keyframe, patterns)), last, sum(map(weight, patterns)))

    def record(self, present: Snapshot) -> Record:
        """Return a record of this timeline that opens at `present`."""
        return Record(
            present,
            None if present.generation == self.start.generation else self.start,
            replays=self.first == self.start.generation,
            edits=self.edits,
            furthest=self.last if self.last > present.generation else None,
        )

    @property
    def edits(self) -> tuple[Snapshot, ...]:
        """The pattern after each edit made later than the start."""
        return tuple(
            keyframe.pattern for keyframe in self.keyframes if _generation(keyframe) > self.start.generation
        )

    @property
    def first(self) -> int:
        """The earliest generation that can be replayed: the start, unless old keyframes were dropped."""
        return _generation(self.keyframes[0])

    @property
    def edited_on_the_way(self) -> bool:
        """Whether it holds an edit made after the start."""
        return _generation(self.keyframes[-1]) > self.start.generation

    def keyframe_for(self, generation: int) -> Keyframe:
        return self.keyframes[bisect_right(self.keyframes, generation, key=_generation) - 1]

    def next_edit(self, generation: int) -> int | None:
        index = bisect_right(self.keyframes, generation, key=_generation)
        return _generation(self.keyframes[index]) if index < len(self.keyframes) else None

    def reaching(self, generation: int) -> "Timeline":
        return replace(self, last=generation) if generation > self.last else self

    def before(self, generation: int) -> "Timeline":
        """Return the timeline without that generation and all later ones."""
        index = bisect_left(self.keyframes, generation, key=_generation)
        freed = sum(weight(keyframe.pattern) for keyframe in self.keyframes[index:])
        return Timeline(self.start, self.keyframes[:index], generation - 1, self.nbytes - freed)

    def edited(self, pattern: Snapshot) -> "Timeline":
        """Return the timeline cut off at this edited pattern.

        Over budget, the oldest keyframes are dropped.
        """
        if pattern.generation == self.start.generation:
            return Timeline.starting(pattern)
        past = self.before(pattern.generation)
        keyframes, nbytes = (*past.keyframes, Keyframe(pattern)), past.nbytes + weight(pattern)
        while nbytes > BUDGET and len(keyframes) > 2:
            keyframes, nbytes = keyframes[1:], nbytes - weight(keyframes[0].pattern)
        return Timeline(self.start, keyframes, pattern.generation, nbytes)
