"""The populations seen along the timeline, in bounded memory."""

from bisect import bisect_left
from copy import copy
from itertools import groupby
from operator import itemgetter

MOST_SAMPLES = 600
_STRETCHES = 150
_BYTES_A_SAMPLE = 100

Sample = tuple[int, int]
"""A generation and its population."""


class Populations:
    """The samples for the population graph.

    When there are too many, each stretch keeps only its lowest and highest, so the extremes stay exact.
    """

    def __init__(self, generation: int, population: int) -> None:
        self.samples: list[Sample] = [(generation, population)]
        self._unbroken_to = generation  # Every generation up to this one has been counted.
        self._thinned_to = generation

    @property
    def lowest(self) -> Sample:
        return min(self.samples, key=itemgetter(1))

    @property
    def highest(self) -> Sample:
        return max(self.samples, key=itemgetter(1))

    @property
    def skipped(self) -> bool:
        """Whether any generation went uncounted, so that the true extremes may be missing."""
        return self._unbroken_to < self.samples[-1][0]

    @property
    def nbytes(self) -> int:
        return len(self.samples) * _BYTES_A_SAMPLE

    def copy(self) -> "Populations":
        duplicate = copy(self)
        duplicate.samples = self.samples.copy()
        return duplicate

    def record(self, generation: int, population: int) -> None:
        if generation == self._unbroken_to + 1:
            self._unbroken_to = generation
        index = bisect_left(self.samples, (generation, 0))
        if index == len(self.samples) or self.samples[index][0] != generation:
            self.samples.insert(index, (generation, population))
            if len(self.samples) > MOST_SAMPLES:
                self._thin()

    def forget_from(self, generation: int) -> None:
        # Cutting a thinned stretch may discard the samples that were its extremes.
        sure_of = self.samples[0][0] if generation < self._thinned_to else generation
        self._unbroken_to = min(self._unbroken_to, sure_of, generation - 1)
        self._thinned_to = min(self._thinned_to, generation)
        del self.samples[bisect_left(self.samples, (generation, 0)) :]

    def _thin(self) -> None:
        first, *inner, last = self.samples
        length = (last[0] - first[0]) // _STRETCHES + 1
        kept = {first, last}
        for _, group in groupby(inner, key=lambda sample: (sample[0] - first[0]) // length):
            stretch = list(group)
            kept.update((min(stretch, key=itemgetter(1)), max(stretch, key=itemgetter(1))))
        self.samples, self._thinned_to = sorted(kept), last[0]
