"""The lab's examples. Links name them by their keys, so a key never changes."""

from typing import TYPE_CHECKING, NamedTuple

from playlife.errors import sentence

if TYPE_CHECKING:
    # Naming it here makes the site builder ship it. It is fetched when Lenia first needs it.
    import numpy.fft  # noqa: F401


class Example(NamedTuple):
    title: str
    code: str


EXERCISE = "life"

_LIFE = """\
# grid[y][x] is 1 if that cell is alive, or 0.
# A live cell with 2 or 3 live neighbours survives.
# A dead cell with exactly 3 is born.
# Edges may wrap round, or be dead beyond.

def step(grid):
    height, width = len(grid), len(grid[0])
    new = [[0] * width for y in range(height)]
    for y in range(height):
        for x in range(width):
            # Count the 8 neighbours, then decide.
            new[y][x] = grid[y][x]
    return new
"""

_NOISY = """\
# Life, but now and then a cell flips by chance.
import numpy as np

NOISE = 0.0002  # slider 0 to 0.01
SIZE = 96

def step(grid, random):
    rows = grid + np.roll(grid, 1, 0) + np.roll(grid, -1, 0)
    near = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
    near -= grid
    alive = (near == 3) | (grid == 1) & (near == 2)
    return alive ^ (random.random(grid.shape) < NOISE)
"""

_ASYNCHRONOUS = """\
# Life, but only a share of the cells take each step.
# Below about 0.9, a maze grows.
import numpy as np

SHARE = 0.5  # slider 0.05 to 1
SIZE = 96

def start(size, random):
    grid = np.zeros((size, size), int)
    middle = slice(size // 2 - 8, size // 2 + 8)
    grid[middle, middle] = random.random((16, 16)) < 0.4
    return grid

def step(grid, random):
    rows = grid + np.roll(grid, 1, 0) + np.roll(grid, -1, 0)
    near = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
    near -= grid
    alive = (near == 3) | (grid == 1) & (near == 2)
    awake = random.random(grid.shape) < SHARE
    return np.where(awake, alive, grid)
"""

_FOREST_FIRE = """\
# Trees grow, lightning strikes, and fire spreads.
import numpy as np

GROWTH = 0.01  # slider 0 to 0.05
LIGHTNING = 0.00002  # slider 0 to 0.0005
EMPTY, TREE, FIRE, EMBER, ASH = range(5)
COLOURS = ["#17140f", "#2f8f4e", "#ffe066",
           "#f2622e", "#7a2a1c"]
SIZE, PEN = 128, FIRE

def start(size, random):
    return (random.random((size, size)) < 0.6) * TREE

def step(grid, random):
    chance = random.random(grid.shape)
    lit = chance < LIGHTNING
    for way in (0, 1), (0, -1), (1, 0), (-1, 0):
        lit |= np.roll(grid == FIRE, way, (0, 1))
    new = np.where(grid >= FIRE, (grid + 1) % 5, grid)
    new[(grid == TREE) & lit] = FIRE
    new[(grid == EMPTY) & (chance < GROWTH)] = TREE
    return new
"""

_SANDPILE = """\
# Four grains topple, one to each side.
import numpy as np

POUR = 24  # slider 0 to 100
COLOURS = ["#141a33", "#2f7fc1", "#f4c95d",
           "#c8453c", "#ffffff"]
SIZE, PEN = 101, 32

def start(size, random):
    return np.zeros((size, size), int)

def step(grid):
    grid[len(grid) // 2, len(grid) // 2] += POUR
    for _ in range(30):
        falling = grid // 4
        grid %= 4
        # Grains that cross the edge are lost.
        grid[1:] += falling[:-1]
        grid[:-1] += falling[1:]
        grid[:, 1:] += falling[:, :-1]
        grid[:, :-1] += falling[:, 1:]
    return grid
"""

_ANT = """\
# The ant turns right on 0 and left on 1, and flips
# the cell. After 10,000 moves it builds a road.
MOVES = 30  # slider 1 to 200
WAYS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
COLOURS = ["#141a33", "#8fd9c8", "#ff5d5d"]
SIZE, PEN = 96, 2

# A cell with an ant holds colour + 2 + 2 * way.
def start(size, random):
    grid = [[0] * size for y in range(size)]
    grid[size // 2][size // 2] = 2
    return grid

def step(grid):
    ants = [(x, y) for y, row in enumerate(grid)
            for x, cell in enumerate(row) if cell > 1]
    for x, y in ants:
        for _ in range(MOVES):
            way, colour = divmod(grid[y][x] - 2, 2)
            way = (way + (-1 if colour else 1)) % 4
            grid[y][x] = 1 - colour
            x = (x + WAYS[way][0]) % SIZE
            y = (y + WAYS[way][1]) % SIZE
            grid[y][x] = grid[y][x] % 2 + 2 + 2 * way
    return grid
"""

_CYCLIC = """\
# Each colour is eaten by the next, and the last by
# the first. Spirals grow out of the noise.
import numpy as np

STATES = 12  # slider 3 to 16
COLOURS = ["#2b1b5a", "#3b3b98", "#2e6fba", "#22a0c4",
           "#3cc9b0", "#9be39a", "#f4ef8b", "#fbc15e",
           "#f58a4b", "#e0525c", "#ad3277", "#69227a",
           "#521c6e", "#441a66", "#381860", "#20144a"]
SIZE, BRUSH = 160, 4

def start(size, random):
    return random.integers(STATES, size=(size, size))

def step(grid):
    eater = (grid + 1) % STATES
    eaten = grid >= STATES
    for way in (0, 1), (0, -1), (1, 0), (-1, 0):
        eaten |= np.roll(grid, way, (0, 1)) == eater
    return np.where(eaten, eater, grid)
"""

_BILLIARDS = """\
# Margolus's billiard balls. Cells change in 2 by 2
# blocks, whose grid shifts at every step.
import numpy as np

COLOURS = ["#0f3d2e", "#fff3d1", "#8a5a2b"]
SIZE = 80

def start(size, random):
    y, x = np.indices((size - 4, size - 4)) - size // 3
    balls = (np.hypot(x, y) < 16) & ((x + y) % 2 == 0)
    balls &= random.random(balls.shape) < 0.4
    return np.pad(balls * 1, 2, constant_values=2)

def step(grid, generation):
    shift = generation % 2
    grid = np.roll(grid, shift, (0, 1))
    blocks = grid.reshape(SIZE // 2, 2, SIZE // 2, 2)
    count = blocks.sum((1, 3), keepdims=True)
    opposite = blocks[:, ::-1, :, ::-1]
    facing = (blocks == opposite).all((1, 3), keepdims=True)
    # One ball goes on. Two that meet turn aside.
    new = np.where(count == 1, opposite, blocks)
    new = np.where(facing & (count == 2), 1 - blocks, new)
    return np.roll(new.reshape(grid.shape), -shift, (0, 1))
"""

_LENIA = """\
# Bert Chan's Lenia, and his creature Orbium.
# A cell grows if the ring round it is about MU full.
import numpy as np
from playlife.labs.own_code import ORBIUM

MU = 0.15  # slider 0.1 to 0.2
SIGMA = 0.015  # slider 0.01 to 0.03
COLOURS = ["#0b1026", "#2753b8", "#2fd0c5",
           "#f7e463", "#ff6b4a"]
SIZE, RADIUS, PEN, BRUSH = 128, 13, 0.5, 4

def bell(x, middle, width):
    return np.exp(-((x - middle) / width) ** 2 / 2)

y, x = np.indices((SIZE, SIZE)) - SIZE // 2
far = np.fft.ifftshift(np.hypot(x, y)) / RADIUS
ring = bell(far, 0.5, 0.15) * (far < 1)
RING = np.fft.rfft2(ring / ring.sum())

def start(size, random):
    grid = np.zeros((size, size))
    for y, x in (14, 20), (44, 84), (84, 40):
        grid[y:y + 20, x:x + 20] = ORBIUM
    return np.rot90(grid, random.integers(4))

def step(grid):
    near = np.fft.irfft2(np.fft.rfft2(grid) * RING)
    growth = 2 * bell(near, MU, SIGMA) - 1
    return np.clip(grid + growth / 10, 0, 1)
"""

EXAMPLES = {
    EXERCISE: Example(sentence("Write Life yourself"), _LIFE),
    "noisy-life": Example(sentence("Noisy Life"), _NOISY),
    "asynchronous-life": Example(sentence("Asynchronous Life"), _ASYNCHRONOUS),
    "forest-fire": Example(sentence("Forest fire"), _FOREST_FIRE),
    "sandpile": Example(sentence("Sandpile"), _SANDPILE),
    "langtons-ant": Example(sentence("Langton’s ant"), _ANT),
    "cyclic": Example(sentence("Cyclic automaton"), _CYCLIC),
    "billiard-balls": Example(sentence("Billiard balls"), _BILLIARDS),
    "lenia": Example(sentence("Lenia"), _LENIA),
}
