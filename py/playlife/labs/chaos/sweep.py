"""Entropy, mutual information and transient length: of one run, and of many tables along λ."""

import math
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import clock, zeros
from playlife.errors import sentence
from playlife.labs.chaos.automaton import Automaton, side_for
from playlife.labs.chaos.kernels import count_pairs
from playlife.labs.chaos.tables import MAX_SEED, Space, Walk, check_seed, check_whole

MAX_TABLES = 200
MAX_CAP = 100_000
_STOPS_IN_A_UNIT = 20


class Run(NamedTuple):
    """How one automaton behaved.

    Entropy and mutual information are in bits, over all cells and the second half of the run.

    >>> run = measure(Automaton(Table(Space(2, 1), "01110110"), [0, 0, 0]), cap=10)
    >>> run.entropy
    0.0
    """

    lambda_: float
    entropy: float
    mutual_information: float
    """Between a cell and itself one step later."""
    transient: int | None
    """Steps before the first state that recurs. None if there is no repeat within the cap."""
    period: int | None


class Stop(NamedTuple):
    """The runs at one λ, in brief. The three fractions are means."""

    lambda_: float
    entropy: float
    mutual_information: float
    transient: int | None
    """The median, with capped runs counted as the longest. None if the median run is one of them."""
    runs: int
    capped: int


def measure(automaton: Automaton, cap: int = 1000) -> Run:
    """Advance the automaton by `cap` steps and say how it behaved.

    >>> run = measure(Automaton(Table(Space(2, 1), "01110110"), [0, 0, 0]), cap=10)
    >>> run.transient, run.period
    (0, 1)
    """
    _check_cap(cap)
    return next(run for run in _measuring(automaton, cap) if run)


class Sweep:
    """Measures many random tables, each at every 0.05 of λ up to 1 − 1/states.

    The tables come from the walks of `seed`, `seed` + 1 and so on.

    >>> Sweep(Space(2, 1), tables=1, cap=10, size=8).targets[-1]
    0.5
    """

    def __init__(
        self,
        space: Space,
        seed: int = 0,
        tables: int = 20,
        cap: int = 1000,
        size: int | None = None,
        patch: bool = False,
    ) -> None:
        check_whole(
            tables,
            1,
            MAX_TABLES,
            sentence("Tables must be a whole number from {low} to {high}, not {value}."),
        )
        _check_cap(cap)
        check_seed(seed)
        self.space, self.cap, self.size, self.patch = space, cap, side_for(space, size), patch
        last = math.ceil(_STOPS_IN_A_UNIT * (space.states - 1) / space.states)
        self.targets = [stop / _STOPS_IN_A_UNIT for stop in range(last + 1)]
        self.seeds = [(seed + index) % (MAX_SEED + 1) for index in range(tables)]
        self.total = tables * len(self.targets)
        self.runs: list[Run] = []
        """The finished runs: every target of the first seed, then of the second, and so on."""
        self._slices = self._work()

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle keeps the finished runs, and starts the unfinished one again."""
        return vars(self) | {"runs": list(self.runs), "_slices": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._slices = self._work()

    @property
    def done(self) -> bool:
        """Whether every run is finished.

        >>> Sweep(Space(2, 1), tables=1, cap=10, size=8).done
        False
        """
        return len(self.runs) == self.total

    def run(self, seconds: float = math.inf) -> "Sweep":
        """Work until done, or for about that long. A later call carries on.

        >>> Sweep(Space(2, 1), tables=1, cap=10, size=8).run().done
        True
        """
        deadline = clock() + seconds
        for _ in self._slices:
            if clock() >= deadline:
                break
        return self

    def summary(self) -> list[Stop]:
        """The average of the finished runs at each λ.

        >>> len(Sweep(Space(2, 1), tables=1, cap=10, size=8).run().summary())
        11
        """
        count = len(self.targets)
        return [_summarise(self.runs[index::count]) for index in range(min(count, len(self.runs)))]

    def csv(self) -> str:
        """CSV with a row for each finished run. A run that reached the cap has no transient or period.

        >>> len(Sweep(Space(2, 1), tables=1, cap=10, size=8).run().csv().splitlines())  # with the header
        12
        """
        lines = [
            "states,radius,dimensions,neighbourhood_cells,size,start,cap,seed,target_lambda,"
            "lambda,entropy_bits,mutual_information_bits,transient,period,outcome"
        ]
        space, start = self.space, "patch" if self.patch else "random"
        common = (
            space.states,
            space.radius,
            space.dimensions,
            len(space.offsets),
            self.size,
            start,
            self.cap,
        )
        for index, run in enumerate(self.runs):
            table, stop = divmod(index, len(self.targets))
            figures = (f"{figure:.6f}" for figure in (run.lambda_, run.entropy, run.mutual_information))
            ending = (
                (run.transient, run.period, "repeats") if run.period else ("", "", "no repeat within the cap")
            )
            lines.append(
                ",".join(map(str, (*common, self.seeds[table], self.targets[stop], *figures, *ending)))
            )
        return "\n".join(lines) + "\n"

    def _work(self) -> Iterator[None]:
        while not self.done:
            table, stop = divmod(len(self.runs), len(self.targets))
            seed = self.seeds[table]
            walk = Walk(self.space, seed)
            for target in self.targets[stop:]:
                automaton = Automaton.random(walk.table(target), self.size, seed, self.patch)
                for run in _measuring(automaton, self.cap):
                    if run:
                        self.runs.append(run)
                    yield


def _check_cap(cap: int) -> None:
    check_whole(
        cap,
        10,
        MAX_CAP,
        sentence("The cap must be a whole number of steps from {low} to {high}, not {value}."),
    )


def _measuring(automaton: Automaton, cap: int) -> Iterator[Run | None]:
    """Yields None after each batch of steps, and then the result."""
    states = automaton.table.space.states
    pairs, counted = np.zeros((states, states), np.int64), zeros((states, states), np.int32)
    # Digests, not cells, so that a long run of a large grid stays small.
    seen = {sha256(automaton.cells.tobytes()).digest(): 0}
    transient = period = None
    done = 0
    while done < cap:
        rows = automaton.batch(cap - done)
        steps = len(rows) - 1
        for step in range(done + 1, done + steps + 1) if period is None else ():
            first = seen.setdefault(sha256(rows[step - done].data).digest(), step)
            if first != step:
                transient, period = first, step - first
                break
        if done + steps > cap // 2:
            count_pairs(rows, rows.shape[1], max(0, cap // 2 - done), steps, states, counted)
            pairs += counted
            counted.fill(0)
        done += steps
        yield None
    before, after = _entropy(pairs.sum(axis=1)), _entropy(pairs.sum(axis=0))
    yield Run(automaton.table.lambda_, before, max(0.0, before + after - _entropy(pairs)), transient, period)


def _entropy(counts: NDArray[np.int64]) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float((shares * np.log2(1 / shares)).sum())


def _summarise(runs: list[Run]) -> Stop:
    count = len(runs)
    settled = sorted(run.transient for run in runs if run.transient is not None)
    return Stop(
        sum(run.lambda_ for run in runs) / count,
        sum(run.entropy for run in runs) / count,
        sum(run.mutual_information for run in runs) / count,
        settled[count // 2] if count // 2 < len(settled) else None,
        count,
        count - len(settled),
    )
