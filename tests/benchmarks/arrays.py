"""playlife.arrays and life_game on the desktop, against SciPy and Numba. A row is skipped without its peer.

It needs no browser, so it also runs on its own: PYTHONPATH=py python tests/benchmarks/arrays.py
"""

from functools import partial
from importlib.util import find_spec
from statistics import median
from time import process_time

import numpy as np

from life_game import life_game
from playlife import arrays

AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def scipy_life(board, generations, mode):
    from scipy.ndimage import convolve

    for _ in range(generations):
        counts = convolve(board, AROUND, mode=mode)
        board = ((counts == 3) | (counts == 2) & (board == 1)).view(np.uint8)
    return board


def scipy_life_game(matrix):
    alive = scipy_life(np.array(matrix, np.uint8), 100, "constant").sum()
    return f"D=100天后，矩阵中覆盖的细胞总数为：{alive}"


def tori_by_loops(boards):
    """For Numba. Each torus is padded and kept in bytes, so that the inner loop is vectorised."""
    count, height, width = boards.shape
    result = np.empty_like(boards)
    now, later = np.zeros((height + 2, width + 2), np.uint8), np.zeros((height + 2, width + 2), np.uint8)
    for board in range(count):
        now[1:-1, 1:-1] = boards[board]
        for _ in range(200):
            for y in range(1, height + 1):
                now[y, 0], now[y, width + 1] = now[y, width], now[y, 1]
            for x in range(width + 2):
                now[0, x], now[height + 1, x] = now[height, x], now[1, x]
            cells, target, pitch = now.ravel(), later.ravel()[width + 3 :], width + 2
            above, row, below = cells, cells[pitch:], cells[2 * pitch :]
            for x in range(height * pitch - 2):
                ends = above[x] + above[x + 1] + above[x + 2] + below[x] + below[x + 1] + below[x + 2]
                target[x] = np.uint8(np.uint8(ends + row[x] + row[x + 2]) | row[x + 1]) == np.uint8(3)
            now, later = later, now
        result[board] = now[1:-1, 1:-1]
    return result


def rows():
    """The work, the peer's name, both sides' functions, the input's shape and form, and the calls in a run."""
    if find_spec("scipy"):
        theirs, ours = partial(scipy_life, generations=1, mode="wrap"), partial(arrays.evolve, generations=1)
        for side, calls in (32, 1000), (256, 50), (2048, 2):
            yield f"One step of {side}²", "SciPy", theirs, ours, (side, side), np.asarray, calls
        ours = partial(life_game, D=100)
        for side, calls in (100, 5), (1000, 1):
            work = f"`life_game` on a list of {side}², 100 days"
            yield work, "SciPy", scipy_life_game, ours, (side, side), np.ndarray.tolist, calls
    if find_spec("numba"):
        import numba

        theirs, ours = numba.njit(tori_by_loops), partial(arrays.evolve, generations=200)
        yield "1,024 tori of 64², 200 generations", "Numba", theirs, ours, (1024, 64, 64), np.asarray, 1


def race(functions, inputs):
    """Each function's processor seconds for one call. Their results must agree."""
    seconds, results = [], []
    for function in functions:
        start = process_time()
        results.append([function(each) for each in inputs])
        seconds.append((process_time() - start) / len(inputs))
    assert np.array_equal(*results)
    return seconds


def report(_visit, runs):
    random = np.random.default_rng()
    print("| Work | Peer | Peer, ms | Ours, ms | Peer ÷ ours | Peer's first, ms | Our first, ms |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for work, peer, theirs, ours, shape, form, calls in rows():
        first, *later = (
            race((theirs, ours), [form(random.integers(0, 2, shape, np.uint8)) for _ in range(count)])
            for count in (1, *[calls] * runs)
        )
        slow, fast = (1000 * median(column) for column in zip(*later, strict=True))
        firsts = " | ".join(f"{1000 * seconds:,.1f}" for seconds in first)
        print(f"| {work} | {peer} | {slow:,.3f} | {fast:,.3f} | {slow / fast:.1f}× | {firsts} |", flush=True)


if __name__ == "__main__":
    report(None, 5)
