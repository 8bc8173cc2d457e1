"""Building a decision diagram by unfolding a rule one cell at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.rules.cost_budget import CostBudget
from playlife.rules.multistate import CLASS_WORDS

Situation = TypeVar("Situation", bound=Hashable)
"""A summary of the cells looked at so far, which is all that the rule needs to know of them."""

MAX_BRANCHES = 8_000_000

_SITUATION_COST = 40
_BRANCH_COST = 2


def unfold(
    start: Situation,
    follow: Callable[[Situation, int], Sequence[Situation]],
    outcome: Callable[[Situation], int],
    classes: Sequence[Sequence[int]],
    budget: CostBudget | None = None,
    weight: Callable[[Situation], int] = lambda _: 0,
) -> bytes:
    """The nodes of a `Diagram`.

    For each cell in turn, `classes` numbers its states so that those the rule does not tell apart share a number.
    `follow` gives the situation after each class of the cell at a depth. `weight` is the cost charged for
    a situation's memory, in words of four bytes.
    """
    budget = budget or CostBudget()
    situations, drafts, branches = [start], [], 0
    for place in range(len(classes)):
        numbers: dict[Situation, int] = defaultdict(count().__next__)
        rows: list[int] = []
        for situation in situations:
            met, afters = len(numbers), follow(situation, place)
            rows.extend(map(numbers.__getitem__, afters))
            if (branches := branches + len(afters)) > MAX_BRANCHES:
                raise PatternError(
                    "The rule is too intricate: it has over {limit} branches.", limit=f"{MAX_BRANCHES:,}"
                )
            budget.spend(
                _SITUATION_COST + _BRANCH_COST * len(afters) + (len(numbers) - met) * weight(situation)
            )
        drafts.append(np.array(rows, np.int32).reshape(len(situations), -1))
        situations = list(numbers)
    return folded(drafts, np.array([outcome(situation) for situation in situations], np.int32), classes)


def folded(
    drafts: list[NDArray[np.int32]], targets: NDArray[np.int32], classes: Sequence[Sequence[int]]
) -> bytes:
    """The nodes of a `Diagram`, after merging the situations that lead to the same results.

    `drafts[depth][situation, class]` is the next situation, and `targets` has the new state for each of the last.
    """
    levels: list[NDArray[np.int32]] = []
    for draft in reversed(drafts):
        known: dict[bytes, int] = {}
        targets = np.array([known.setdefault(row.tobytes(), len(known)) for row in targets[draft]], np.int32)
        levels.insert(0, np.frombuffer(b"".join(known), np.int32))
    header = np.zeros((len(classes), CLASS_WORDS), np.int32)
    header[:, : len(classes[0])] = classes
    starts = header.size + np.cumsum([len(level) for level in levels])
    linked = [levels[at] * drafts[at + 1].shape[1] + starts[at] for at in range(len(levels) - 1)]
    return np.concatenate([header.ravel(), *linked, levels[-1]]).astype("<i4").tobytes()
