"""What it takes to replay a pattern's past exactly: where it started, and every edit on the way."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace

from playlife.errors import MEMORY_BUDGET
from playlife.formats.records.boards import Record
from playlife.snapshot import Snapshot

BUDGET = MEMORY_BUDGET * 3 // 64
_BYTES_A_PATTERN = 4096  # Beside its cells. Without this, empty boards would pile up for ever.


def weight(pattern: Snapshot) -> int:
    """Roughly the bytes that keeping a pattern takes."""
    return _BYTES_A_PATTERN + pattern.cells.nbytes


@dataclass(frozen=True, eq=False)
class Pin:
    """A pattern that the rule did not make: it was loaded or edited."""

    pattern: Snapshot
    key: object = field(default_factory=object)
    """Stands for the pin without keeping its cells in memory."""


def _generation(pin: Pin) -> int:
    return pin.pattern.generation


@dataclass(frozen=True, eq=False)
class Timeline:
    """Each generation up to `last` is what the rule makes of the latest pin at or before it."""

    start: Snapshot
    pins: tuple[Pin, ...]
    last: int
    nbytes: int

    @classmethod
    def starting(cls, pattern: Snapshot) -> "Timeline":
        return cls(pattern, (Pin(pattern),), pattern.generation, weight(pattern))

    @classmethod
    def from_record(cls, record: Record) -> "Timeline":
        present, start = record.pattern, record.start or record.pattern
        patterns = [start, *record.edits] if record.replays or not record.start else list(record.edits)
        if not patterns or patterns[0].generation > present.generation:
            patterns.insert(0, present)  # How the board got here is not known.
        last = max(present.generation, patterns[-1].generation, record.furthest or present.generation)
        return cls(start, tuple(map(Pin, patterns)), last, sum(map(weight, patterns)))

    def record(self, present: Snapshot) -> Record:
        """This timeline with that generation of it on screen."""
        return Record(
            present,
            None if present.generation == self.start.generation else self.start,
            replays=self.first == self.start.generation,
            edits=self.edits,
            furthest=self.last if self.last > present.generation else None,
        )

    @property
    def edits(self) -> tuple[Snapshot, ...]:
        """The board as each edit after the start left it."""
        return tuple(pin.pattern for pin in self.pins if _generation(pin) > self.start.generation)

    @property
    def first(self) -> int:
        """The start's generation, unless the oldest pins had to go."""
        return _generation(self.pins[0])

    @property
    def edited_on_the_way(self) -> bool:
        """Whether it holds an edit made after the start."""
        return _generation(self.pins[-1]) > self.start.generation

    def pin_for(self, generation: int) -> Pin:
        return self.pins[bisect_right(self.pins, generation, key=_generation) - 1]

    def next_edit(self, generation: int) -> int | None:
        index = bisect_right(self.pins, generation, key=_generation)
        return _generation(self.pins[index]) if index < len(self.pins) else None

    def reaching(self, generation: int) -> "Timeline":
        return replace(self, last=generation) if generation > self.last else self

    def before(self, generation: int) -> "Timeline":
        """Without that generation and all that follow."""
        index = bisect_left(self.pins, generation, key=_generation)
        freed = sum(weight(pin.pattern) for pin in self.pins[index:])
        return Timeline(self.start, self.pins[:index], generation - 1, self.nbytes - freed)

    def edited(self, pattern: Snapshot) -> "Timeline":
        """Ending in that pattern. Pins cannot be thinned, so past the budget the oldest generations go."""
        if pattern.generation == self.start.generation:
            return Timeline.starting(pattern)
        past = self.before(pattern.generation)
        pins, nbytes = (*past.pins, Pin(pattern)), past.nbytes + weight(pattern)
        while nbytes > BUDGET and len(pins) > 2:
            pins, nbytes = pins[1:], nbytes - weight(pins[0].pattern)
        return Timeline(self.start, pins, pattern.generation, nbytes)
