"""A hash table that holds each distinct row once. HashLife has one for its nodes, and one for its leaves.

A row starts with its *key*. A slot holds a row's number and, above that, a *tag* made of spare bits of the key's hash,
so that a search seldom reads a row that it does not want. A search starts at a *bucket* of four slots, which is one
vector, and goes on to the following slots if that is full. Row 0 has the key of zeros, and is in no slot.
"""

from typing import Any, NamedTuple

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import (
    ZIP32,
    ZIP64,
    Ints,
    Lanes,
    any_bit,
    choose,
    constant_lanes,
    equal_lanes,
    lane,
    lane_signs,
    least_lanes,
    load,
    lowest_bit,
    multiply_lanes,
    shift_right,
    shuffle,
    splat,
    store,
    unrolled,
)

# A pool's counters. Rows from UNUSED on have never been handed out. There are 2**SLOT_BITS slots, and fewer rows.
FIRST_FREE, UNUSED, SPARE, SLOT_BITS, POOL_COUNTERS = range(5)

Key = tuple[Lanes, ...]


class Pool(NamedTuple):
    """The first word of a free row names the next. In a new row, the constant words of `blank` follow the key."""

    rows: Ints
    slots: Ints
    counters: Ints
    key_words: Any
    blank: Any


@kernel
def row_at(pool: Pool, row: int) -> Ints:
    return pool.rows[row * (pool.key_words + len(pool.blank)) :]


@kernel
def key_at(pool: Pool, words: Ints) -> Key:
    return tuple(load(words, word) for word in unrolled(0, pool.key_words, 4))


@kernel
def difference(first: Key, second: Key) -> Lanes:
    if len(first) == 1:
        return first[0] ^ second[0]
    return first[0] ^ second[0] | difference(first[1:], second[1:])


@kernel
def hash_terms(pool: Pool, key: Key) -> Lanes:
    """Four numbers whose sum is the hash. A node's key holds serial numbers, and a leaf's cells need mixing first."""
    factors = constant_lanes(0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F)
    if pool.blank:
        return multiply_lanes(key[0], factors)
    mixed = splat(0)
    for vector in key:
        mixed += vector
        mixed = multiply_lanes(mixed ^ mixed >> 15, factors)
    return multiply_lanes(mixed ^ mixed >> 16, factors)


@kernel
def hash_of(pool: Pool, key: Key) -> int:
    terms = hash_terms(pool, key)
    sums = terms + shuffle(terms, terms, (2, 3, 0, 1))
    return lane(sums, 0) + lane(sums, 1)


@kernel
def first_slot(hashed: int, bits: int) -> int:
    return shift_right(hashed, -bits) & ~3


@kernel
def free_slot(pool: Pool, hashed: int, bits: int) -> int:
    """Where a new row with this hash goes."""
    slot = first_slot(hashed, bits)
    while pool.slots[slot + 3]:
        slot = slot + 4 & (1 << bits) - 1
    return slot + lowest_bit(lane_signs(equal_lanes(load(pool.slots, slot), splat(0))))


@kernel
def enlist(pool: Pool, row: int) -> None:
    """Put a row in a slot."""
    hashed, bits = hash_of(pool, key_at(pool, row_at(pool, row))), pool.counters[SLOT_BITS] & 31
    pool.slots[free_slot(pool, hashed, bits)] = row | hashed << bits


@kernel
def add(pool: Pool, key: Key, slot: int, tag: int) -> int:
    row = pool.counters[FIRST_FREE]
    if row:
        pool.counters[FIRST_FREE] = row_at(pool, row)[0]
    else:
        row = pool.counters[UNUSED]
        pool.counters[UNUSED] = row + 1
    pool.counters[SPARE] -= 1
    pool.slots[slot], words = row | tag, row_at(pool, row)
    for index, vector in enumerate((*key, constant_lanes(*pool.blank)) if pool.blank else key):
        store(words, 4 * index, vector)
    return row


@kernel
def find_or_add(pool: Pool, key: Key, hashed: int) -> int:
    """The row with this key, which is not all zeros."""
    bits = pool.counters[SLOT_BITS] & 31
    slot, tag = first_slot(hashed, bits), hashed << bits
    while True:
        bucket = load(pool.slots, slot)
        tagged = lane_signs(equal_lanes(bucket >> bits << bits, splat(tag)))
        while tagged:
            row = pool.slots[slot + lowest_bit(tagged)] ^ tag
            if not any_bit(difference(key_at(pool, row_at(pool, row)), key)):
                return row
            tagged &= tagged - 1
        free = lane_signs(equal_lanes(bucket, splat(0)))
        if free:
            return add(pool, key, slot + lowest_bit(free), tag)
        slot = slot + 4 & (1 << bits) - 1
    return 0


@kernel
def find_one(pool: Pool, key: Key) -> int:
    is_zero = not any_bit(difference(key, (splat(0),) * len(key)))
    return 0 if is_zero else find_or_add(pool, key, hash_of(pool, key))


@kernel
def transposed(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> tuple[Lanes, ...]:
    """Lane j of vector i becomes lane i of vector j."""
    west, east = tuple(shuffle(a, b, z) for z in ZIP32), tuple(shuffle(c, d, z) for z in ZIP32)
    return tuple(shuffle(west[row // 2], east[row // 2], ZIP64[row % 2]) for row in unrolled(4))


@kernel
def folded(vectors: tuple[Lanes, ...], by_sum: Any) -> Lanes:
    """Lane i is the sum of the lanes of vector i, or else their bitwise or."""
    pairs = tuple(tuple(shuffle(vectors[at], vectors[at + 1], z) for z in ZIP32) for at in (0, 2))
    halves = tuple(low + high if by_sum else low | high for low, high in pairs)
    low, high = tuple(shuffle(halves[0], halves[1], z) for z in ZIP64)
    return low + high if by_sum else low | high


@kernel
def likely_rows(pool: Pool, hashes: Lanes, bits: int) -> Lanes:
    """For four hashes, a row in the first bucket that has the right tag, or else 0."""
    firsts, tags = hashes >> (34 - bits & 31), hashes << bits
    a, b, c, d = transposed(*tuple(load(pool.slots, 4 * lane(firsts, at)) for at in unrolled(4)))
    rows = least_lanes(least_lanes(a ^ tags, b ^ tags), least_lanes(c ^ tags, d ^ tags))
    return rows & equal_lanes(rows >> bits, splat(0))


@subroutine
def find_all(pool: Pool, keys: Ints, count: int, rows: Ints, scratch: Ints) -> None:
    """List the row of each key, and add those that are new. The arrays need room for four more than `count`.

    Most keys are found by two loops that take four at a time and have no branches, so that their cache misses overlap.
    `scratch` gets a bit for each key that is left over.
    """
    bits, words = pool.counters[SLOT_BITS] & 31, pool.key_words
    for word in unrolled(0, 3 * words, 4):
        store(keys[count * words :], word, splat(0))
    for group in range((count + 3) >> 2):
        four = keys[4 * group * words :]
        terms = tuple(hash_terms(pool, key_at(pool, four[at * words :])) for at in unrolled(4))
        store(rows, 4 * group, likely_rows(pool, folded(terms, True), bits))
    left = 0
    for group in range((count + 3) >> 2):
        four, likely = keys[4 * group * words :], rows[4 * group :]
        found = tuple(key_at(pool, row_at(pool, likely[at])) for at in unrolled(4))
        wrong = tuple(difference(found[at], key_at(pool, four[at * words :])) for at in unrolled(4))
        right = lane_signs(equal_lanes(folded(wrong, False), splat(0)))
        left = choose(group & 7, left, 0) | (right ^ 15) << (4 * group & 31)
        scratch[group >> 3] = left
    for word in range((count + 31) >> 5):
        left = scratch[word]
        while left:
            index = 32 * word + lowest_bit(left)
            left &= left - 1
            key = key_at(pool, keys[index * words :])
            rows[index] = find_one(pool, key)
