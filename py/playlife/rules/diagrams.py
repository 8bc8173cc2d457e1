"""Building a decision diagram by unfolding a rule one cell at a time."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.rules.multistate import CLASS_WORDS

Situation = TypeVar("Situation", bound=Hashable)
"""All that matters about the cells looked at so far."""

MAX_BRANCHES = 8_000_000


def unfold(
    start: Situation,
    follow: Callable[[Situation, int], Sequence[Situation]],
    outcome: Callable[[Situation], int],
    classes: Sequence[Sequence[int]],
) -> bytes:
    """The nodes of a `Diagram`.

    For each cell in turn, `classes` numbers its states so that those the rule does not tell apart share a number.
    `follow` gives the situation after each class of the cell at a depth.
    """
    situations, drafts, branches = [start], [], 0
    for place in range(len(classes)):
        numbers: dict[Situation, int] = {}
        rows = []
        for situation in situations:
            rows.append([numbers.setdefault(after, len(numbers)) for after in follow(situation, place)])
            if (branches := branches + len(rows[-1])) > MAX_BRANCHES:
                raise PatternError(
                    "The rule is too intricate: it has over {limit} branches.", limit=f"{MAX_BRANCHES:,}"
                )
        drafts.append(np.array(rows, np.int32))
        situations = list(numbers)
    # Going back up, situations that lead to the same results become one node.
    targets = np.array([outcome(situation) for situation in situations], np.int32)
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
