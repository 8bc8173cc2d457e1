"""The examples of Your own rule, by the names that links give them."""

EXAMPLES = {
    "life": """\
def rule(cell, neighbours):
    alive = sum(neighbours)
    if cell == 1:
        return alive in (2, 3)  # Survival
    return alive == 3  # Birth
""",
    "highlife": """\
def rule(cell, neighbours):
    alive = sum(neighbours)
    if cell == 1:
        return alive in (2, 3)  # Survival
    return alive in (3, 6)  # Birth
""",
    "brians-brain": """\
states = 3  # 0 ready, 1 firing, 2 resting

def rule(cell, neighbours):
    if cell == 0:
        return neighbours.count(1) == 2
    return 2 if cell == 1 else 0
""",
    "wind": """\
# Life, but a wind from the west helps births.
def rule(cell, neighbours):
    nw, n, ne, w, e, sw, s, se = neighbours
    alive = sum(neighbours)
    if cell == 1:
        return alive in (2, 3)
    return alive == 3 or (alive == 2 and w and nw)
""",
    "ages": """\
states = 5  # A cell's state is its age.

def rule(cell, counts):
    # counts[s] neighbours are in state s.
    alive = 8 - counts[0]
    if cell == 0:
        return alive == 3
    if alive in (2, 3):
        return min(cell + 1, 4)
    return 0
""",
}
