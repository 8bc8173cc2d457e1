"""Runs copies of a pattern in short slices, and searches for the generation at which something becomes true."""

from collections.abc import Callable

from playlife.engine import Simulation
from playlife.errors import MEMORY_BUDGET
from playlife.quadtree.slices import Work
from playlife.snapshot import Snapshot

_SLICE_SECONDS = 0.002

Test = Callable[[Snapshot], Work[bool]]
"""A test of one generation. Once it holds, it must hold for all later ones."""


def copy_of(pattern: Snapshot, algorithm: str | None = None) -> Simulation:
    """A simulation that leaves most of the memory to the user's own."""
    return Simulation(pattern, memory_budget=MEMORY_BUDGET // 4, algorithm=algorithm)


def advancing(simulation: Simulation, generation: int, progress: float = 0) -> Work[None]:
    """Run until that generation, and yield `progress` after each slice."""
    while simulation.generation < generation:
        simulation.advance_within(generation - simulation.generation, _SLICE_SECONDS)
        yield progress


def snapshotting(simulation: Simulation, progress: float = 0) -> Work[Snapshot]:
    while not simulation.snapshot_within(_SLICE_SECONDS):
        yield progress
    return simulation.snapshot()


def after(pattern: Snapshot, generations: int) -> Work[Snapshot]:
    if not generations:
        return pattern
    simulation = copy_of(pattern)
    yield from advancing(simulation, pattern.generation + generations)
    return (yield from snapshotting(simulation))


def first_until(start: Snapshot, last: int, holds: Test) -> Work[Snapshot | None]:
    """The first generation from `start` to `last` at which the test holds, if any.

    The stride doubles, so the cost depends on the answer and not on how late `last` is.
    """
    stride = 1
    while start.generation < last:
        later = yield from after(start, min(stride, last - start.generation))
        if (yield from holds(later)):
            return (yield from first_between(start, later, holds))
        start, stride = later, 2 * stride
    return None


def first_between(early: Snapshot, late: Snapshot, holds: Test) -> Work[Snapshot]:
    """Binary search for the first generation from `early` at which the test holds. It must hold at `late`."""
    if (yield from holds(early)):
        return early
    while late.generation - early.generation > 1:
        middle = yield from after(early, (late.generation - early.generation) // 2)
        early, late = (early, middle) if (yield from holds(middle)) else (middle, late)
    return late
