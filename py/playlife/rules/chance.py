"""Finds out whether a function draws random numbers, however seldom they change its result.

Comparing two results would miss a chance of one in a million. So this watches the sources of random numbers:
the generators that the function can reach, and the operating system.
"""

import os
import pickle
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from types import BuiltinMethodType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

Repeat = Callable[[Iterable[int]], None]
"""Calls the function again on the cases with these indices."""

_BATCH = 512  # Cases between two looks at the generators.
_SEED = random.Random.seed.__code__
_MOST_OBJECTS = 5000
_MOST_ITEMS = 50  # Of any one container.


def first_use_of_chance(function: object, repeat: Repeat, cases: int) -> int | None:
    """Repeats every case, and returns the index of the first that draws a random number, if any does."""
    generators, entropy = _generators(function), _EntropyCounter()

    def draws(indices: range) -> bool:
        before = entropy.uses, [_state_of(generator) for generator in generators]
        with entropy:
            repeat(indices)
        return (entropy.uses, [_state_of(generator) for generator in generators]) != before

    for start in range(0, cases, _BATCH):
        batch = range(start, min(start + _BATCH, cases))
        if draws(batch):
            for index in batch:
                # A function that seeds the generator itself leaves it the same after every equal call.
                if all(draws(range(index, index + 1)) for _ in range(3)):
                    return index
    return None


class _EntropyCounter:
    """Counts the uses of `os.urandom`, of `secrets`, and of new generators that have no seed."""

    uses = 0

    def __enter__(self) -> None:
        self._profiling = sys.getprofile() is None  # The user's own profiler could not be put back.
        if self._profiling:
            sys.setprofile(self._on_event)

    def __exit__(self, *_: object) -> None:
        if self._profiling:
            sys.setprofile(None)

    def _on_event(self, frame: FrameType, event: str, called: object) -> None:
        if called is os.urandom or (
            frame.f_code is _SEED and event == "call" and frame.f_locals["a"] is None
        ):
            self.uses += 1


def _state_of(generator: Any) -> object:
    if isinstance(generator, random.Random):
        return generator.getstate()
    return pickle.dumps(generator)  # NumPy's states hold arrays, which == does not compare whole.


def _generators(function: object) -> list[object]:
    """The global generators of Python and NumPy, and any others that the function refers to."""
    kinds: tuple[type, ...] = (random.Random,)
    waiting = deque([random.random, function])
    if numpy_random := sys.modules.get("numpy.random"):
        kinds += (numpy_random.Generator, numpy_random.RandomState)
        waiting.appendleft(numpy_random.random)
    seen: dict[int, object] = {}
    while waiting and len(seen) < _MOST_OBJECTS:
        if id(value := waiting.popleft()) not in seen:
            seen[id(value)] = value
            waiting.extend(_referred_to(value))
    return [
        value
        for value in seen.values()
        if isinstance(value, kinds) and not isinstance(value, random.SystemRandom)
    ]


def _referred_to(value: object) -> Iterator[object]:
    if isinstance(value, FunctionType):
        names = set(_names_in(value.__code__))
        for found in [value.__globals__[name] for name in names if name in value.__globals__]:
            if isinstance(found, ModuleType):
                yield from (vars(found)[name] for name in names if name in vars(found))
            else:
                yield found
        yield from (value.__defaults__, value.__kwdefaults__)
        for cell in value.__closure__ or ():
            try:
                yield cell.cell_contents
            except ValueError:  # The variable has no value yet.
                continue
    elif isinstance(value, MethodType):
        yield from (value.__self__, value.__func__)
    elif isinstance(value, BuiltinMethodType):
        yield value.__self__
    elif isinstance(value, partial):
        yield from (value.func, value.args, value.keywords)
    elif isinstance(value, (list, tuple, dict)):
        yield from islice(value.values() if isinstance(value, dict) else value, _MOST_ITEMS)
    elif hasattr(value, "__dict__") and not isinstance(value, ModuleType):
        yield from islice(vars(value).values(), _MOST_ITEMS)
        yield type(value)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
