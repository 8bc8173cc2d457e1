"""A rule's diagram, in the kernels' memory."""

import numpy as np

from playlife.compiler import zeros
from playlife.engine.diagram_kernels import SCRATCH_BYTES, Lookup
from playlife.rules import ParsedRule


def lookup_for(rule: ParsedRule) -> Lookup:
    words = np.frombuffer(rule.transition.nodes, "<i4")
    nodes = zeros(len(words), np.int32)
    nodes[:] = words
    return Lookup._make((nodes, zeros(SCRATCH_BYTES, np.uint8)))
