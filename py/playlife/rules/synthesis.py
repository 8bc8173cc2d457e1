"""Finds a short list of gates that works out a truth table from given signals.

The search is greedy. At each step it takes the signal that settles the most cases for the fewest new gates, and goes
on with the cases that are left.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

AND, OR, XOR, AND_NOT = range(4)
_OPERATIONS: tuple[Callable[[Any, Any], Any], ...] = (
    operator.and_,
    operator.or_,
    operator.xor,
    lambda a, b: a & ~b,
)

Gates = tuple[tuple[int, int, int], ...]
"""Each gate's operation and its two operands. The inputs are numbered first, and then the gates."""

_SHARED_GATE = 0.15  # What a gate inside a signal counts for, since later steps will probably reuse it.
_LEAST_SCORE = 1.1  # Cases settled for each gate. Below this, it is better to split the cases in two.


class Signal:
    """An input, or a gate on two signals. Its `table` has a bit for each case. `a - b` is `a & ~b`."""

    def __init__(self, table: int, operation: int = AND, operands: tuple["Signal", ...] = ()) -> None:
        self.table, self.operation, self.operands = table, operation, operands
        self.gates: frozenset[Signal] = frozenset()
        """All the gates that it needs, itself included."""
        if operands:
            self.gates = operands[0].gates | operands[1].gates | {self}

    def gate(self, operation: int, other: "Signal") -> "Signal":
        return Signal(_OPERATIONS[operation](self.table, other.table), operation, (self, other))

    def __and__(self, other: "Signal") -> "Signal":
        return self.gate(AND, other)

    def __or__(self, other: "Signal") -> "Signal":
        return self.gate(OR, other)

    def __xor__(self, other: "Signal") -> "Signal":
        return self.gate(XOR, other)

    def __sub__(self, other: "Signal") -> "Signal":
        return self.gate(AND_NOT, other)


class Synthesiser:
    """Makes gates for any table that depends only on the `features`, and is 0 where they all are."""

    def __init__(self, inputs: Sequence[Signal], features: Sequence[Signal], every_case: int) -> None:
        self._inputs = inputs
        self._classes = [every_case]
        """The sets of cases that no feature tells apart."""
        for feature in features:
            halves = ((cases & feature.table, cases & ~feature.table) for cases in self._classes)
            self._classes = [half for pair in halves for half in pair if half]
        self._blank = self._classes[-1]  # Where every feature is 0.
        pairs = (gate for a, b in combinations(features, 2) for gate in (a & b, a | b, a ^ b, a - b, b - a))
        dearest_first = sorted((*features, *pairs), key=lambda signal: -len(signal.gates))
        self._signals = list({signal.table: signal for signal in dearest_first}.values())

    def can_make(self, table: int) -> bool:
        whole = all(table & cases in (0, cases) for cases in self._classes)
        return whole and bool(table) and not table & self._blank

    def gates_for(self, table: int) -> Gates:
        examples = sum(cases & -cases for cases in self._classes)
        result = self._separating(examples & table, examples & ~table, frozenset())
        numbers, gates = {signal: number for number, signal in enumerate(self._inputs)}, []

        def number_of(signal: Signal) -> int:
            if signal not in numbers:
                first, second = map(number_of, signal.operands)
                gates.append((signal.operation, first, second))
                numbers[signal] = len(numbers)
            return numbers[signal]

        number_of(result if result.operands else result & result)
        return tuple(gates)

    def _separating(self, ones: int, zeros: int, built: frozenset[Signal]) -> Signal:
        """A signal that is 1 in the cases `ones` and 0 in `zeros`. The gates that are `built` cost nothing."""
        if exact := [signal for signal in self._signals if signal.table & (ones | zeros) == ones]:
            return min(exact, key=lambda signal: len(signal.gates - built))
        best, best_score, mixed = None, 0.0, []
        for signal in self._signals:
            its_ones, its_zeros = signal.table & ones, signal.table & zeros
            if its_ones == ones:
                settled = (zeros ^ its_zeros).bit_count()
            elif its_ones and its_zeros:
                mixed.append((its_ones.bit_count() / (its_zeros.bit_count() + 1.5), signal))
                continue
            else:
                settled = (its_ones | its_zeros).bit_count()
            if settled > best_score:
                new = len(signal.gates - built)
                score = settled / (2 + _SHARED_GATE * (new - 1) if new else 1)
                if score > best_score:
                    best, best_score = signal, score
        if best is None or (best_score < _LEAST_SCORE and mixed):
            _, split = max(mixed, key=operator.itemgetter(0))
            part = split & self._separating(ones & split.table, zeros & split.table, built | split.gates)
            return part | self._separating(ones & ~split.table, zeros, built | part.gates)
        built |= best.gates
        if best.table & ones == ones:
            return best & self._separating(ones, zeros & best.table, built)
        if best.table & ones:
            return best | self._separating(ones & ~best.table, zeros, built)
        return self._separating(ones, zeros & ~best.table, built) - best


def run_gates(gates: Gates, inputs: Iterable[Any]) -> Any:
    """The output of the last gate."""
    values = list(inputs)
    for operation, first, second in gates:
        values.append(_OPERATIONS[operation](values[first], values[second]))
    return values[-1]
