"""How many 128-bit logic instructions one thread does in a second, when nothing else is asked of it."""

import time

import numpy as np

from playlife.compiler import kernel
from playlife.compiler.language import Ints, load, store, unrolled

CHAINS, DEPTH, ROUNDS = 12, 8, 200_000


@kernel
def churn(words: Ints, rounds: int) -> None:
    values = tuple(load(words, 4 * i) for i in unrolled(CHAINS))
    for _ in range(rounds * DEPTH // 2):
        values = tuple(values[i] ^ values[(i + 1) % CHAINS] for i in unrolled(CHAINS))
        values = tuple(values[i] | values[(i + 1) % CHAINS] for i in unrolled(CHAINS))
    for index, value in enumerate(values):
        store(words, 4 * index, value)


def instructions_a_second():
    fastest = float("inf")
    for _ in range(10):
        start = time.perf_counter()
        churn(np.arange(4 * CHAINS, dtype=np.int32), ROUNDS)
        fastest = min(fastest, time.perf_counter() - start)
    return CHAINS * DEPTH * ROUNDS / fastest
