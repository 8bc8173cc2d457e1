"""Following a rule's decision diagram for one cell, as tiles and HashLife both do."""

from typing import Any, NamedTuple

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints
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
def next_state(lookup: Lookup, corner: Bytes, offsets: Any) -> int:
    """`corner` starts at the cell's north-west neighbour."""
    node = CLASS_WORDS * len(offsets)
    for depth, offset in enumerate(offsets):
        node = lookup.nodes[node + lookup.nodes[corner[offset] :][CLASS_WORDS * depth]]
    return node
