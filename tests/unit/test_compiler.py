import ctypes
import random
from typing import NamedTuple

import numpy as np
import pytest
import wasmtime

from playlife.compiler import CompileError, bounds_checked, empty, kernel, subroutine, zeros
from playlife.compiler.language import Bytes, Ints, Long, copy, load, shuffle, splat, store, unrolled, widen


@kernel
def ordered(a: int, b: int) -> tuple[int, int]:
    if a > b:
        return b, a
    return a, b


@kernel
def arithmetic(a: int, b: int) -> int:
    a, b = b, a
    before = a
    a += 3
    total = (a * b - before) ^ (~a >> 2) | (b << 3) & -a
    return total + max(a, b, 7) - min(a, b) + (a if -5 < b <= 90 else 2) + (a & 1 and b) + (b & 3 or not a)


@kernel
def loops(a: int, b: int) -> int:
    total = 0
    for i in range(a & 31, -3, -2):
        if i % 2 == 0 and i > 9:
            continue
        while total < b:
            total += 7
            if total & 8:
                break
        total += i
    for i in unrolled(3):
        total += tuple(a + k * i for k in (1, 2, 3))[i]
    return total


@subroutine
def fibonacci(n: int) -> Long:
    if n < 2:
        return widen(n) << 40
    return fibonacci(n - 1) + fibonacci(n - 2)


@kernel
def spread(a: int, b: int) -> int:
    low, high = ordered(a, b)
    return high - low


class Job(NamedTuple):
    numbers: Ints
    factor: tuple


@kernel
def scale_and_reverse(job: Job, start: int) -> None:
    rest = job.numbers[start:]
    for i in range(4):
        rest[i] *= job.factor[0]
    lanes = load(rest, 0) & ~splat(1)
    store(rest, 0, shuffle(lanes, lanes, (3, 2, 1, 0)))


@kernel
def copy_down(data: Bytes, start: int, count: int) -> None:
    copy(data, data[start:], count)


@kernel
def uses_a_list(a: int) -> int:
    return [a][0]


@kernel
def mixes_types(a: int) -> None:
    splat(a) & a


@kernel
def forgets_to_return(a: int) -> int:
    if a:
        return 1


@kernel
def calls_python(a: int) -> int:
    return abs(a)


@pytest.mark.parametrize("compiled", [arithmetic, loops])
def test_a_kernel_agrees_with_the_interpreter(compiled):
    rng = random.Random(1)
    for _ in range(200):
        a, b = rng.randrange(-200, 200), rng.randrange(-200, 200)
        assert compiled(a, b) == ctypes.c_int32(compiled.function(a, b)).value


def test_calls_inline_and_recurse():
    assert (spread(3, 10), spread(10, 3)) == (7, 7)
    assert fibonacci(20) == 6765 << 40


@pytest.mark.parametrize("make", [zeros, np.zeros])
def test_arrays_change_in_place_and_constants_specialise(make):
    for factor, expected in [(3, [0, 12, 8, 6, 2]), (5, [0, 20, 14, 10, 4])]:
        numbers = make(5, np.int32)
        numbers[:] = range(5)
        scale_and_reverse(Job(numbers, (factor,)), 1)
        assert numbers.tolist() == expected


@pytest.mark.parametrize(("start", "count"), [(-1, 1), (9, 0), (4, 5), (0, -1)])
def test_checked_mode_traps_outside_an_array(start, count):
    data = np.arange(8, dtype=np.uint8)
    with bounds_checked():
        copy_down(data, 4, 4)
        assert data.tolist() == [4, 5, 6, 7] * 2
        with pytest.raises(wasmtime.Trap, match="unreachable"):
            copy_down(data, start, count)


def test_arguments_are_validated():
    with pytest.raises(TypeError, match="contiguous"):
        copy_down(np.zeros(8, np.int32), 0, 0)
    with pytest.raises(OverflowError):
        spread(2**40, 0)


@pytest.mark.parametrize(
    ("faulty", "line", "cause"),
    [
        (uses_a_list, 2, "List expression"),
        (mixes_types, 2, "expected Lanes, found int"),
        (forgets_to_return, 1, "returns nothing"),
        (calls_python, 2, "abs is not a kernel"),
    ],
)
def test_what_is_outside_the_subset_is_refused_with_its_line(faulty, line, cause):
    number = faulty.function.__code__.co_firstlineno + line
    with pytest.raises(CompileError, match=f"test_compiler.py, line {number}: .*{cause}"):
        faulty(1)


def test_freed_memory_is_reused_and_cleared():
    for _ in range(40):  # Together more than the 4 GiB there is.
        empty(2**27, np.uint8)[:999] = 1
        assert not zeros(999, np.uint8).any()
