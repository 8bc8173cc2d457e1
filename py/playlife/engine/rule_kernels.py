"""The one place where tiles and HashLife apply a rule: through its gates, or by following its diagram."""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Ints, byte_signs, load, lowest_bit, splat, store, unrolled
from playlife.rules.circuits import DiagramWalk
from playlife.rules.gates import Circuit, Planes
from playlife.rules.multistate import CLASS_WORDS

_VECTOR_BYTES, _MOST_CELLS, _MOST_PLANES = 16, 9, 8
_LOWEST_BITS = 0x01010101  # Of each byte.

# Where the walk keeps things in `scratch`: a vector for each plane of each cell that it asks about, and then
# a byte a cell, for 16 cells at a time.
STATES = _MOST_CELLS * _MOST_PLANES * _VECTOR_BYTES
RESULTS = STATES + _MOST_CELLS * _VECTOR_BYTES
SCRATCH_BYTES = RESULTS + _VECTOR_BYTES


class Lookup(NamedTuple):
    """A diagram's nodes, and room to work. Rules with gates need neither."""

    nodes: Ints
    scratch: Bytes


@subroutine
def walk(lookup: Lookup, planes: Any, cells: Any) -> None:
    """Replace the input planes of 128 cells by the planes of their next states."""
    scratch = lookup.scratch
    lowest, occupied = splat(_LOWEST_BITS), splat(0)
    for index in range(0, 16 * cells * planes, 16):
        occupied |= load(scratch, index)
    results = tuple(splat(0) for _ in unrolled(planes))
    for bit in range(8):
        remaining = byte_signs(occupied << 7 - bit)
        if not remaining:
            continue
        for cell in unrolled(cells):
            states = splat(0)
            for plane in unrolled(planes):
                states |= (load(scratch, 16 * (cell * planes + plane)) >> bit & lowest) << plane
            store(scratch, STATES + 16 * cell, states)
        store(scratch, RESULTS, splat(0))
        while remaining:
            bytes_here, node = scratch[lowest_bit(remaining) :], CLASS_WORDS * cells
            remaining &= remaining - 1
            for cell in unrolled(cells):
                node = lookup.nodes[node + lookup.nodes[CLASS_WORDS * cell :][bytes_here[STATES + 16 * cell]]]
            bytes_here[RESULTS] = node
        found = load(scratch, RESULTS)
        results = tuple(results[plane] | (found >> plane & lowest) << bit for plane in unrolled(planes))
    for plane in unrolled(planes):
        store(scratch, 16 * plane, results[plane])


@kernel
def next_state(circuit: Circuit, lookup: Lookup, above: Planes, row: Planes, below: Planes) -> Planes:
    planes = circuit.combine(above, row, below)
    if isinstance(circuit, DiagramWalk):
        for index, bits in enumerate(planes):
            store(lookup.scratch, 16 * index, bits)
        walk(lookup, circuit.planes, len(circuit.order))
        return tuple(load(lookup.scratch, 16 * plane) for plane in unrolled(circuit.planes))
    return planes
