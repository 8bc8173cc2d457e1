"""Following a rule's decision diagram for every cell of a batch."""

from typing import Any

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints
from playlife.rules.multistate import CLASS_WORDS


@kernel
def walk(nodes: Ints, order: Any, cells: Bytes, result: Bytes, pitch: int, count: int) -> None:
    """Rows are `pitch` cells apart. Each result is put in the place of the cell's north-west neighbour."""
    for corner in range(count):
        node = CLASS_WORDS * len(order)
        for depth, place in enumerate(order):
            state = cells[corner + place // 3 * pitch + place % 3]
            node = nodes[node + nodes[CLASS_WORDS * depth + state]]
        result[corner] = node
