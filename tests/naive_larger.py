"""The slow, plain twin of Larger than Life: every offset of every cell, as docs/rules.md defines them."""

import numpy as np

MEMBERS = {
    "M": lambda x, y, r: True,
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: x == 0 or y == 0,
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: x == 0 or y == 0 or abs(x) == abs(y),
    "#": lambda x, y, r: abs(x) == 1 or abs(y) == 1,
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: x == 0 or y == 0 or x == y,
    "3": lambda x, y, r: x == 0 > y or y == 0 > x or x == y > 0,
}


def weights_of(letter, r, digits=""):
    """The weight at each offset."""
    square = [(x, y) for y in range(-r, r + 1) for x in range(-r, r + 1)]
    around = [offset for offset in square if offset != (0, 0)]
    if letter == "G":
        return {(x, y): (r + 1 - abs(x)) * (r + 1 - abs(y)) for x, y in square}
    if letter == "L":
        halves = {y: 2 * r - y if y >= 0 else 2 * r + 1 + y for y in range(-r, r + 1)}
        return {(x, y): 1 for y, half in halves.items() for x in range(-half, half + 1) if x or y}
    if letter == "@":
        return {offset: int(digits, 16) >> index & 1 for index, offset in enumerate(reversed(around))}
    if letter == "W":
        width = len(digits) // len(square)
        numbers = [int(digits[index * width :][:width], 16) for index in range(len(square))]
        sign = 1 << 4 * width - 1
        return {offset: -(n ^ sign) if n & sign else n for offset, n in zip(square, numbers, strict=True)}
    return {(x, y): 1 for x, y in around if MEMBERS[letter](x, y, r)}


def lists_at(transition, most, generation):
    birth, survival = ({k for a, b in spans for k in range(a, b + 1)} for spans in transition.lists)
    counts = range(most + 1)
    if 0 not in birth:
        return list(birth), list(survival)
    if most in survival:
        return [k for k in counts if most - k not in survival], [k for k in counts if most - k not in birth]
    if generation % 2 == 0:
        return [k for k in counts if k not in birth], [k for k in counts if k not in survival]
    return [k for k in counts if most - k in survival], [k for k in counts if most - k in birth]


def step(cells, rule, generation):
    if not cells:
        return {}
    shape, grid, states = rule.transition.shape, rule.grid, rule.states
    weights, margin = weights_of(shape.letter, shape.range, shape.digits), 2 * shape.range
    state_weights = np.array([int(digit, 16) for digit in shape.state_digits or "01".ljust(states, "0")])
    if grid.kind:
        left, top, width, height = grid.left, grid.top, grid.width, grid.height
    else:
        xs, ys = zip(*cells, strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        width, height = max(xs) + margin + 1 - left, max(ys) + margin + 1 - top
    board = np.zeros((height, width), int)
    for (x, y), state in cells.items():
        board[y - top, x - left] = state
    padded = state_weights[np.pad(board, margin, "wrap" if grid.kind == "T" else "constant")]

    def counted(flip):
        return sum(
            w * padded[margin + flip * y :, margin + x :][:height, :width] for (x, y), w in weights.items()
        )

    counts = counted(1)
    if "L" in (shape.letter, shape.lattice_letter):
        odd = (np.indices(board.shape).sum(axis=0) + (left - grid.left + top - grid.top) % 2) % 2 == 1
        counts = np.where(odd, counted(-1), counts)
    most = sum(max(weight, 0) for weight in weights.values()) * int(state_weights.max())
    birth, survival = lists_at(rule.transition, most, generation)
    lives = (board == 0) & np.isin(counts, birth) | (board == 1) & np.isin(counts, survival)
    after = np.where(lives, 1, np.where(board, (board + 1) % states, 0))
    return {(left + x, top + y): int(after[y, x]) for y, x in np.argwhere(after).tolist()}
