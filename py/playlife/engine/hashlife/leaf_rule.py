"""Chooses how HashLife steps its smallest squares: large leaves through gates, or small leaves through a diagram."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playlife.compiler import zeros
from playlife.engine.diagram_kernels import SCRATCH_BYTES, Lookup
from playlife.engine.hashlife.small_block_kernels import MEMO_BYTES
from playlife.engine.hashlife.store_kernels import SMALL_LEAF_BITS
from playlife.engine.lookup import lookup_for
from playlife.quadtree.nodes import LEAF_BITS
from playlife.rules import ParsedRule
from playlife.rules.circuits import DiagramWalk
from playlife.rules.gates import Circuit, phases_of
from playlife.rules.multistate import CLASS_WORDS
from playlife.rules.neighbourhood import CASES

SLOW_GATES = 4
"""If the gates of a two-state rule have this `cost` or more, small leaves are faster."""


class LeafRule(NamedTuple):
    """A rule as HashLife's kernels take it.

    A diagram's `circuit` has no planes, since small leaves have none. So many rules share one compiled step.
    """

    circuit: Circuit
    lookup: Lookup
    planes: int
    leaf_level: int


def leaf_rule_of(rule: ParsedRule) -> LeafRule:
    (circuit,), two_state = rule.transition.circuits(), rule.transition.two_state
    # Use a diagram even if the rule has gates too, because its smaller leaves repeat far more often.
    if walk := rule.transition.diagram_walk:
        nodes = lookup_for(rule).nodes
    elif two_state and circuit.cost >= SLOW_GATES:
        walk, nodes = DiagramWalk(1, tuple(range(9))), _binary_tree(*phases_of(two_state.table))
    else:
        return LeafRule(circuit, lookup_for(rule), circuit.planes, LEAF_BITS)
    lookup = Lookup._make((nodes, zeros(SCRATCH_BYTES + MEMO_BYTES, np.uint8)))
    return LeafRule(replace(walk, planes=0), lookup, walk.planes, SMALL_LEAF_BITS)


def _binary_tree(table: int) -> Any:
    """The nodes of a `Diagram` that asks about all nine cells of a two-state table, in reading order."""
    root, forks = 9 * CLASS_WORDS, len(CASES) - 1
    words = zeros(root + 2 * forks, np.int32)
    words[1:root:CLASS_WORDS] = 1  # Each state is a class of its own.
    words[root:] = [root + 2 * fork for fork in range(1, forks)] + [table >> case & 1 for case in CASES]
    return words
