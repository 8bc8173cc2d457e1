"""Finds the minimum and maximum rule in which a pattern behaves the same, from the neighbourhoods that it uses."""

import numpy as np

from playlife.analysis.clusters import Numbers
from playlife.rules import ParsedRule, Totalistic
from playlife.rules.mapped import isotropic, letters_of, parse_shapes
from playlife.rules.neighbourhood import CENTRE, COUNTED
from playlife.rules.transition import TwoState

_BITS = 256 >> np.arange(9)


def isotropic_base(rule: ParsedRule) -> TwoState | None:
    """Return the rule's birth and survival transition if it is isotropic and has no B0, and otherwise None."""
    base = None if rule.transition.layer else rule.transition.base_rule
    return base if base and base.lists and not base.table & 1 else None


def cases_in(live: Numbers, dying: Numbers, stride: int) -> set[int]:
    """Return the 3×3 neighbourhoods that occur, as 9-bit numbers. A cell is given as y * stride + x."""
    offsets = np.array([dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)], np.int64)
    cells, places = np.unique((live[:, None] - offsets).ravel(), return_inverse=True)
    cases = np.bincount(places, np.tile(_BITS, len(live))).astype(np.int64)
    return {0, *np.unique(cases[~np.isin(cells, dying)]).tolist()}


def rule_range(rule: ParsedRule, cases: set[int]) -> tuple[str, str] | None:
    """Return the minimum and maximum rule: Life-like ones for a Life-like rule, and otherwise isotropic ones."""
    if not (base := isotropic_base(rule)):
        return None
    least, most = (_with_unused(base, cases, allowed) for allowed in (False, True))
    return str(rule.transition.with_base(least)), str(rule.transition.with_base(most))


def _with_unused(base: TwoState, cases: set[int], allowed: bool) -> TwoState:
    """Return the rule with every unused birth and survival turned on if `allowed`, or else turned off."""

    def holds(alike: set[int]) -> bool:
        used = alike & cases
        return bool(base.table >> min(used) & 1) if used else allowed

    if base.counts:
        counted = COUNTED[base.neighbourhood]
        examples = {(case & CENTRE, (case & counted).bit_count()): case for case in cases}
        birth, survival = (
            frozenset(
                count
                for count in range(counted.bit_count() + 1)
                if (base.table >> examples[centre, count] & 1 if (centre, count) in examples else allowed)
            )
            for centre in (0, CENTRE)
        )
        return Totalistic(birth, survival, base.neighbourhood)
    births, survivals = (
        "".join(
            f"{count}{letter}"
            for count in range(9)
            for letter, alike in letters_of(count).items()
            if holds({case | centre for case in alike})
        )
        for centre in (0, CENTRE)
    )
    return isotropic(parse_shapes(births, str(base)), parse_shapes(survivals, str(base)))
