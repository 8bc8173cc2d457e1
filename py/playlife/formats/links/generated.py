"""Which patterns are worth a closer look as arrays of metapixels or of ships. Their links hold only a drawing."""

from playlife.rules import LIFE
from playlife.snapshot import Snapshot

PITCH = 2048
"""The side of a metapixel, in cells."""
MOST_A_SIDE = 1024
"""In metapixels."""
_FEWEST_CELLS, _MOST_CELLS = 23_000, 67_000  # In a new metapixel: off, and on.
BERTH_WIDTH, BERTH_HEIGHT = 7, 6  # The cells that a fleet gives each dot.
MOST_DOTS = 2**16  # In a fleet's picture, blank ones included.
_SHIP_CELLS, _FEWEST_SHIPS = 9, 8


def could_be_array(pattern: Snapshot) -> bool:
    """Whether it has the place, the size and the population of an array that has just been built."""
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
    """Whether it has the place, the size and the population of a flying message that has just been made."""
    ships, rest = divmod(pattern.cells.population, _SHIP_CELLS)
    if pattern.rule != LIFE or pattern.generation or rest or not _FEWEST_SHIPS <= ships <= MOST_DOTS:
        return False
    box = pattern.cells.bounds
    if not box or box.x or box.y:
        return False
    across, down = divmod(box.width + 2, BERTH_WIDTH), divmod(box.height + 2, BERTH_HEIGHT)
    return not (across[1] or down[1]) and across[0] * down[0] <= MOST_DOTS
