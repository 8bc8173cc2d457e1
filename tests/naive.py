"""The slow, plain twin of the engine: a set of cells and the rule as its definition reads."""

from collections import Counter


def seen_at(grid, x, y):
    """The cell that position (x, y) stands for, or None beyond the edge of a plane."""
    wrapped = (
        (x - grid.left) % grid.width + grid.left if grid.width else x,
        (y - grid.top) % grid.height + grid.top if grid.height else y,
    )
    return wrapped if grid.kind == "T" or wrapped == (x, y) else None


def step(cells, rule):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter(seen_at(rule.grid, x + dx, y + dy) for x, y in cells for dx, dy in around)
    birth, survival = rule.transition.birth, rule.transition.survival
    return {
        cell for cell in {*counts, *cells} - {None} if counts[cell] in (survival if cell in cells else birth)
    }


def run(cells, rule, generations):
    for _ in range(generations):
        cells = step(cells, rule)
    return set(cells)
