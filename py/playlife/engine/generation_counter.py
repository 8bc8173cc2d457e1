"""Tracks the generation so that it always matches the cells, even after Ctrl-C."""

from typing import NamedTuple

_WRAP = 2**32


class GenerationCounter(NamedTuple):
    """Turns a kernel's count of finished steps into a generation, which may be of any size.

    Python can be interrupted between any two statements, and a kernel cannot. So the kernel that changes the cells
    also counts the step, and the generation is worked out from that count.
    """

    generation: int
    steps: int = 0
    """The kernel's count at that generation."""
    stride: int = 1
    """The generations in each step since."""

    def at(self, steps: int) -> int:
        """The generation when the kernel's count is `steps`."""
        return self.generation + (steps - self.steps) % _WRAP * self.stride

    def with_stride(self, steps: int, stride: int) -> "GenerationCounter":
        """A counter at the same generation, in which each further step adds `stride` generations."""
        return GenerationCounter(self.at(steps), steps, stride)
