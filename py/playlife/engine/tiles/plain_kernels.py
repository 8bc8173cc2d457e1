"""Whether a tile can be stepped by its rule's plain circuit."""

from playlife.compiler import kernel
from playlife.compiler.language import Ints, any_bit, load, splat, unrolled
from playlife.engine.tiles.row_kernels import columns_round
from playlife.engine.tiles.store_kernels import TILE, TileStore, cells_of
from playlife.rules.gates import Bits, MostlyPlain

_LAST_VECTOR = TILE - 4  # Its first word.


@kernel
def _unusual(store: TileStore, circuit: MostlyPlain, cells: Ints) -> Bits:
    return circuit.unusual(tuple(load(cells, plane * TILE) for plane in unrolled(store.planes)))


@kernel
def is_plain(store: TileStore, circuit: MostlyPlain, tile: int, parity: int) -> bool:
    """Both generations must be plain, since the plain circuit does not clear the upper planes."""
    found, columns = splat(0), columns_round(store, tile, parity)
    for north, _, south in columns:
        found |= _unusual(store, circuit, north[_LAST_VECTOR:]) | _unusual(store, circuit, south)
    overwritten = cells_of(store, tile, 1 - parity)
    for word in range(0, TILE, 4):
        west, own, east = tuple(_unusual(store, circuit, middle[word:]) for _, middle, _ in columns)
        found |= west >> 31 | own | east << 31 | _unusual(store, circuit, overwritten[word:])
    return not any_bit(found)
