"""HashLife's hash table against a dictionary, filled until many buckets overflow."""

import random

import numpy as np
import pytest

from playlife.compiler import zeros
from playlife.engine.hashlife.pool_kernels import POOL_COUNTERS, SLOT_BITS, UNUSED, Pool, find_all


@pytest.mark.parametrize("bits", [8, 11])
def test_each_distinct_key_gets_one_row(bits):
    rng, known, most = random.Random(bits), {(0, 0, 0, 0): 0}, 2**bits - 8
    counters = zeros(POOL_COUNTERS, np.int32)
    counters[[UNUSED, SLOT_BITS]] = 1, bits
    pool = Pool(zeros((most + 1, 4), np.int32), zeros(2**bits, np.int32), counters, 4, ())
    keys, rows, scratch = zeros((74, 4), np.int32), zeros(74, np.int32), zeros(4, np.int32)
    while len(known) < most:
        count = rng.randint(1, min(70, most - len(known)))
        wanted = [tuple(rng.randrange(-3, bits - 5) for _ in range(4)) for _ in range(count)]
        keys[:count] = wanted
        find_all(pool, keys, count, rows, scratch)
        assert rows[:count].tolist() == [known.setdefault(key, len(known)) for key in wanted]
    assert pool.rows[:most].tolist() == list(map(list, known))
