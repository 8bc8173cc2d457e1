"""Works out which states of a rule table can cause a change, and in which neighbours.

Each place in the neighbourhood gets a set of *harmless* states, such that a cell stays as it is whenever every place
holds one of its harmless states. Under a turmite's rule the colours are harmless everywhere. A turmite is harmless
everywhere but in its own cell and the one that it moves to.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from playlife.quadtree.slices import Work
from playlife.rules.multistate import CLASS_WORDS, MAX_STATES
from playlife.rules.transition import Transition

_CENTRE = 4
_MOST_BRANCHES = 2**17  # In a larger diagram, a test would take too long.


class Influence:
    """The harmless states of one rule. Those that are harmless everywhere are found first, as that is quicker."""

    def __init__(self, transition: Transition) -> None:
        assert transition.diagram_walk
        self.order, self._states = transition.diagram_walk.order, transition.states
        self._levels = _levels(transition, len(self.order)) if _CENTRE in self.order else []
        self._quiet: NDArray[np.bool_] | None = None
        self._masks: NDArray[np.int32] | None = None

    def quiet_states(self) -> Work[NDArray[np.bool_] | None]:
        """Whether each state is harmless everywhere. None if the rule is too intricate to tell."""
        if self._quiet is None and self._levels:
            quiet = np.arange(self._states) == 0
            for state in range(1, self._states):
                quiet[state] = True
                quiet[state] = self._is_stable(np.tile(quiet, (len(self.order), 1)))
                yield
            self._quiet = quiet
        return self._quiet

    def masks(self, quiet: NDArray[np.bool_]) -> Work[NDArray[np.int32]]:
        """For each state, bit i is set unless it is harmless at the place `order[i]`."""
        if self._masks is None:
            harmless = np.tile(quiet, (len(self.order), 1))
            for state in np.flatnonzero(~quiet):
                for depth in range(len(self.order)):
                    harmless[depth, state] = True
                    harmless[depth, state] = self._is_stable(harmless)
                    yield
            masks = np.zeros(MAX_STATES, np.int32)
            masks[: self._states] = (1 << np.arange(len(self.order))) @ ~harmless
            self._masks = masks
        return self._masks

    def _is_stable(self, allowed: NDArray[np.bool_]) -> bool:
        """Whether no cell changes while each place holds one of the states that its row allows."""
        # From the last level up: the lowest and the highest result that each node can lead to.
        lowest = highest = np.arange(self._states)
        for place, level, states in reversed(list(zip(self.order, self._levels, allowed, strict=True))):
            branches = level[:, states]
            # From the centre's level up, the results are differences from the centre's state.
            centre = np.flatnonzero(states) if place == _CENTRE else 0
            lowest, highest = (
                (lowest[branches] - centre).min(axis=1),
                (highest[branches] - centre).max(axis=1),
            )
        return not (lowest[0] or highest[0])


@lru_cache(maxsize=4)
def influence_of(transition: Transition) -> Influence:
    return Influence(transition)


def _levels(transition: Transition, depths: int) -> list[NDArray[np.intp]]:
    """The diagram as a table for each depth, or none if it is too large.

    `table[node, state]` is a row of the next table. In the last table it is the new state.
    """
    words = np.frombuffer(transition.nodes, "<i4")
    nodes, levels, size = np.array([CLASS_WORDS * depths]), [], 0
    for depth in range(depths):
        if (size := size + len(nodes) * transition.states) > _MOST_BRANCHES:
            return []
        targets = words[nodes[:, None] + words[CLASS_WORDS * depth :][: transition.states]]
        nodes = np.unique(targets)
        levels.append(np.searchsorted(nodes, targets) if depth < depths - 1 else targets.astype(np.intp))
    return levels
