"""A rule as a list of all its cases, and the rule file that holds one."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playlife.rules.multisets import multiset_steps
from playlife.rules.neighbourhood import COUNTED, NAMES
from playlife.rules.rule_file import HEXAGONAL_SECTION, TREE_ORDERS

_NAME_DIGITS = 20  # 80 bits of a hash, so that two tables do not share a name.


@dataclass(frozen=True, eq=False)
class TruthTable:
    """The next state for every cell and every ring of neighbours round it."""

    neighbourhood: str
    counted: bool
    """Whether the neighbours' order makes no difference, so that only sorted rings are listed."""
    rings: NDArray[np.uint8]
    """`[ring, neighbour]`, with the neighbours in reading order and the rings in ascending order."""
    results: NDArray[np.uint8]
    """`[cell, ring]`."""

    @property
    def states(self) -> int:
        return len(self.results)

    @cached_property
    def places(self) -> list[int]:
        """Where each neighbour is in the 3×3 square."""
        return [place for place in range(9) if COUNTED[self.neighbourhood] & 256 >> place]

    def indices_of(self, rings: NDArray[np.uint8]) -> NDArray[np.intp]:
        """Where each of these rings is listed."""
        weights = self.states ** np.arange(len(self.places), dtype=np.int64)[::-1]
        return np.searchsorted(self.rings @ weights, (np.sort(rings) if self.counted else rings) @ weights)

    def rule_file(self) -> str:
        """A Golly rule file with the smallest tree for this table, named after a hash of that tree."""
        order = TREE_ORDERS[4 if self.neighbourhood == "V" else 8].split()[:-1]
        nodes = self._tree([NAMES.index(name) for name in order])
        body = f"@TREE\nnum_states={self.states}\nnum_neighbors={len(order)}\nnum_nodes={len(nodes)}\n"
        body += "".join(" ".join(map(str, node)) + "\n" for node in nodes)
        if self.neighbourhood == "H":
            body += f"{HEXAGONAL_SECTION}\n"
        return f"@RULE Table-{hashlib.sha256(body.encode()).hexdigest()[:_NAME_DIGITS]}\n{body}"

    def _tree(self, order: list[int]) -> list[tuple[int, ...]]:
        """The nodes, each a depth and its children. Equal rules give equal lists, whether counted or not."""
        asked = [place for place in order if place in self.places]
        steps, leaves = self._unmerged_tree(asked)
        # Merge equal nodes from the leaves up. Sorting each level makes the numbering depend only on the rule.
        nodes: list[tuple[int, ...]] = []

        def add_level(depth: int, rows: NDArray[np.integer]) -> NDArray[np.int64]:
            listed = list(map(tuple, rows.tolist()))
            numbers = {row: number for number, row in enumerate(sorted(set(listed)), len(nodes))}
            nodes.extend((depth, *row) for row in numbers)
            return np.array([numbers[row] for row in listed], np.int64)

        numbers = add_level(1, leaves)
        for depth, place in enumerate(reversed(order), 2):
            children = numbers[steps.pop()] if place in asked else numbers[:, None].repeat(self.states, 1)
            numbers = add_level(depth, children)
        return nodes

    def _unmerged_tree(self, asked: list[int]) -> tuple[list[NDArray[np.int32]], NDArray[np.uint8]]:
        """For each neighbour in turn, `[node, state]` is the next node. Then `[node, cell]` is the new state."""
        if self.counted:
            steps = multiset_steps(self.states, len(asked))
        else:
            sizes = (self.states ** (seen + 1) for seen in range(len(asked)))
            steps = [np.arange(size, dtype=np.int32).reshape(-1, self.states) for size in sizes]
        reached = np.zeros(len(self.rings), np.int32)
        for step, place in zip(steps, asked, strict=True):
            reached = step[reached, self.rings[:, self.places.index(place)]]
        leaves = np.empty_like(self.results.T)
        leaves[reached] = self.results.T
        return steps, leaves
