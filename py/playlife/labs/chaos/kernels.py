"""Stepping any rule table, and counting what follows what."""

from playlife.compiler import kernel
from playlife.compiler.language import Bytes, Ints


@kernel
def evolve(table: Bytes, states: int, sources: Ints, reach: int, rows: Bytes, size: int, steps: int) -> None:
    """Fill rows 1 to `steps` from row 0. `sources` lists the `reach` cells that each cell reads."""
    for step in range(steps):
        now = rows[step * size :]
        for cell in range(size):
            entry = 0
            for source in range(cell * reach, (cell + 1) * reach):
                entry = entry * states + now[sources[source]]
            now[size + cell] = table[entry]


@kernel
def count_pairs(rows: Bytes, size: int, first: int, last: int, states: int, pairs: Ints) -> None:
    """Tally each cell of the rows from `first` to before `last` with itself a row later."""
    for index in range(first * size, last * size):
        pair = rows[index] * states + rows[index + size]
        pairs[pair] = pairs[pair] + 1
