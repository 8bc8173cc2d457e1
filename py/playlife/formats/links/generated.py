"""Quick checks for generated patterns: metapixel arrays and flying messages.

A link to such a pattern holds only the drawing that it was generated from.
"""

from playlife.rules import LIFE
from playlife.snapshot import Snapshot

PITCH = 2048
"""The side of a metapixel, in cells."""
MOST_A_SIDE = 1024
"""The most metapixels along one side of an array."""
_FEWEST_CELLS, _MOST_CELLS = 23_000, 67_000  # The population of a new metapixel when off, and when on.
BERTH_WIDTH, BERTH_HEIGHT = 7, 6  # The cells that each dot of a flying message takes up.
MOST_DOTS = 2**16  # The most dots in a flying message, blank ones included.
_SHIP_CELLS, _FEWEST_SHIPS = 9, 8


def could_be_array(pattern: Snapshot) -> bool:
    """Whether the pattern has the position, size and population of a newly built metapixel array."""
    cells = pattern.cells
    if pattern.rule != LIFE or pattern.generation or cells.population < _FEWEST_CELLS:
        return False
    box = cells.bounds
    if not box or box.x or box.y or box.width % PITCH or box.height % PITCH:
        return False
    across, down = box.width // PITCH, box.height // PITCH
    each = cells.population // (across * down)
    return max(across, down) <= MOST_A_SIDE and _FEWEST_CELLS <= each <= _MOST_CELLS


def could_be_fleet(pattern: Snapshot) -> bool:
    """Whether the pattern has the position, size and population of a newly made flying message."""
    ships, rest = divmod(pattern.cells.population, _SHIP_CELLS)
    if pattern.rule != LIFE or pattern.generation or rest or not _FEWEST_SHIPS <= ships <= MOST_DOTS:
        return False
    box = pattern.cells.bounds
    if not box or box.x or box.y:
        return False
    across, down = divmod(box.width + 2, BERTH_WIDTH), divmod(box.height + 2, BERTH_HEIGHT)
    return not (across[1] or down[1]) and across[0] * down[0] <= MOST_DOTS
