"""Life on NumPy arrays: one board, or any
stack of boards, indexed [..., y, x].

evolve(boards, generations)
    The boards after so many generations.
frames(boards, generations)
    Every generation on the way.
populations(boards, generations)
    The population of each of those.
lifespans(boards, limit)
    When each starts to repeat.

Each also takes rule="B3/S23", and
edges="wrap" or edges="dead".
"""

from playlife.arrays.api import Lifespans, evolve, frames, lifespans, populations

__all__ = ["Lifespans", "evolve", "frames", "lifespans", "populations"]
