"""Following a rule's decision diagram, as tiles and HashLife both do."""

from typing import Any, NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints, unrolled
from playlife.rules.multistate import CLASS_WORDS

SCRATCH_BYTES = 4096


class Lookup(NamedTuple):
    """A diagram's nodes, and room to lay cells out as bytes. Rules with gates need neither."""

    nodes: Ints
    scratch: Bytes


def offsets_of(order: tuple[int, ...], across: int, down: int) -> tuple[int, ...]:
    """Where the cells that a diagram asks about lie, from the north-west one, given the steps between neighbours."""
    return tuple(place % 3 * across + place // 3 * down for place in order)


@kernel
def next_states(lookup: Lookup, corners: tuple[Bytes, ...], offsets: Any) -> tuple[int, ...]:
    """Each corner starts at a cell's north-west neighbour.

    Every look-up waits for the one before it, so several cells go down the diagram side by side.
    """
    nodes = (CLASS_WORDS * len(offsets),) * len(corners)
    for depth, offset in enumerate(offsets):
        classes = tuple(lookup.nodes[corner[offset] :][CLASS_WORDS * depth] for corner in corners)
        nodes = tuple(lookup.nodes[nodes[cell] + classes[cell]] for cell in unrolled(len(corners)))
    return nodes
