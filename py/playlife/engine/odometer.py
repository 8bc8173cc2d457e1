"""The generation, kept so that it cannot part from the cells."""

from typing import NamedTuple

_WRAP = 2**32


class Odometer(NamedTuple):
    """Turns a kernel's count of finished steps into a generation, which may be of any size.

    Python can be interrupted between any two statements, and a kernel cannot. So the kernel that changes the cells
    also counts the step, and the generation is worked out from that count.
    """

    generation: int
    steps: int = 0
    """The kernel's count at that generation."""
    stride: int = 1
    """The generations in each step since."""

    def reading(self, steps: int) -> int:
        return self.generation + (steps - self.steps) % _WRAP * self.stride

    def geared(self, steps: int, stride: int) -> "Odometer":
        """The same reading, from which each step adds `stride`."""
        return Odometer(self.reading(steps), steps, stride)
