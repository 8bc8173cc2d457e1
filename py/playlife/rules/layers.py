"""History, Super and Investigator as layers of gates round a two-state circuit. docs/rules.md has their tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import ClassVar

from playlife.rules.circuits import LAYER_STATES
from playlife.rules.gates import Bits, Circuit, Planes

_ROWS = 3


@dataclass(frozen=True)
class _Layer:
    """Decides a cell's next state from its own, the base rule's result, and the signs shown by its neighbours.

    A *sign* is a test on a state, such as "is state 6". `decide` is told whether any neighbour passes each test.
    A *view* is a choice of the states that the base rule counts as alive.

    A summary is the cell's planes; three planes for each sign; and the base's summary of each view.
    """

    base: Circuit
    neighbourhood: str
    planes: ClassVar[int]
    sign_count: ClassVar[int]
    view_count: ClassVar[int] = 1
    alive: ClassVar[tuple[int, ...]] = tuple(range(1, LAYER_STATES["Super"], 2))

    def signs(self, state: Planes) -> Planes:
        raise NotImplementedError

    def views(self, state: Planes) -> Planes:
        """Which cells the base rule takes to be alive. It runs once for each plane."""
        return state[:1]

    def decide(self, state: Planes, beside: Planes, verdicts: Planes) -> Planes:
        raise NotImplementedError

    def summarise(self, west: Planes, centre: Planes, east: Planes) -> Planes:
        cells = west, centre, east
        signs = zip(*map(self.signs, cells), strict=True)
        views = zip(*map(self.views, cells), strict=True)
        return (
            *centre,
            *(bits for sign in signs for bits in self._by_row(*sign)),
            *(bits for w, c, e in views for bits in self.base.summarise((w,), (c,), (e,))),
        )

    def combine(self, above: Planes, row: Planes, below: Planes) -> Planes:
        first_view = self.planes + _ROWS * self.sign_count
        beside = tuple(
            above[at] | row[at + 1] | below[at + 2] for at in range(self.planes, first_view, _ROWS)
        )
        length = (len(row) - first_view) // self.view_count
        verdicts = tuple(
            self.base.combine(*(summary[at : at + length] for summary in (above, row, below)))[0]
            for at in range(first_view, len(row), length)
        )
        return self.decide(row[: self.planes], beside, verdicts)

    def _by_row(self, west: Bits, centre: Bits, east: Bits) -> Planes:
        """Whether the neighbours in a row show a sign, if that row is above a cell, level with it, or below it."""
        sides = west | east
        if self.neighbourhood == "H":
            return west | centre, sides, centre | east
        ends = centre if self.neighbourhood == "V" else sides | centre
        return ends, sides, ends


class History(_Layer):
    """Odd states are alive. The others remember, mark, or (state 6) kill the live cells they touch."""

    planes, sign_count = 3, 1

    @property
    def cost(self) -> int:
        return self.base.cost + 1

    def signs(self, state: Planes) -> Planes:
        return (state[1] & state[2],)

    def decide(self, state: Planes, beside: Planes, verdicts: Planes) -> Planes:
        (alive, twos, fours), (killed,), (on,) = state, beside, verdicts
        born = on & ~alive & ~(twos & fours)
        dies = alive & (~on | killed)
        changes, marked = born | dies, twos | fours
        return (
            alive ^ changes,
            twos & ~changes | born & fours | dies & ~marked,
            fours & ~changes | dies & marked,
        )


class Super(_Layer):
    """History, with more marks, with colours that the newborn inherit, and with labels that flash."""

    planes, sign_count = 5, 19
    _STATES = LAYER_STATES["Super"]
    _TRAILLESS = range(13, _STATES, 2)
    _TRAILS = (({1}, 2), ({3, 5}, 4), ({7}, 8), ({9}, 10), ({11}, 12))
    _WATCHED = ({6}, {14}, {18}, {20}, {22})
    _PARENTS = ({1, 5}, {3}, {7}, {9}, {11})

    @property
    def cost(self) -> int:
        return self.base.cost + 10

    @property
    def plain(self) -> Circuit:
        return History(self.base, self.neighbourhood)

    def unusual(self, state: Planes) -> Bits:
        return state[3] | state[4] | state[0] & state[1] & state[2]

    def signs(self, state: Planes) -> Planes:
        trailless = _among(state, self._TRAILLESS, self._STATES)
        return (
            state[0],
            *(_among(state, states, self._STATES) for states in (*self._WATCHED, *self._PARENTS)),
            # The trailless neighbours are all of one state unless some plane is set in one and clear in another.
            *(trailless & bits for bits in state[1:]),
            *(trailless & ~bits for bits in state[1:]),
        )

    def decide(self, state: Planes, beside: Planes, verdicts: Planes) -> Planes:
        def being(*states: int) -> Bits:
            return _among(state, states, self._STATES)

        alive, (on,) = state[0], verdicts
        by_live, by_6, by_14, by_18, by_20, by_22, *parents = beside
        wiped = by_6 & being(7, 8, *range(13, self._STATES))
        dies = alive & (~on | by_6) & ~wiped
        born = ~alive & on & ~being(6) & ~wiped
        idle, stirred = ~(on | wiped), by_live | by_14
        marked = being(4), being(8)
        changes = [
            (wiped | being(14) & idle, 0),
            *((dies & being(*states), trail) for states, trail in self._TRAILS),
            (born & marked[0], 3),
            (born & marked[1], 7),
            (idle & being(16) & stirred, 14),
            (idle & being(18) & by_22, 22),
            (idle & (being(20) & by_18 | being(24) & (stirred | by_18)), 18),
            (idle & being(22) & by_20, 20),
        ]
        emptied = tuple(bits & ~(dies | born) for bits in state)
        fresh = born & ~(marked[0] | marked[1])
        newborn = zip(_changed(emptied, changes), self._newborn(parents), strict=True)
        return tuple(bits | fresh & inherited for bits, inherited in newborn)

    def _newborn(self, parents: list[Bits]) -> Planes:
        plain, by_3, by_7, by_9, by_11, *trailless = parents
        set_in, clear_in = trailless[: self.planes - 1], trailless[self.planes - 1 :]
        any_trailless = set_in[0] | clear_in[0]
        mixed = reduce(or_, (one & zero for one, zero in zip(set_in, clear_in, strict=True)))
        unpainted = ~(plain | by_9 | by_11)
        inherits = unpainted & any_trailless & ~(mixed | by_7)
        painted = (by_9 ^ by_11) & ~(plain | by_3 | any_trailless)
        odd = plain | ~plain
        changes = [(painted & by_9, 9), (painted & by_11, 11), (unpainted & ~(by_3 | inherits), 13)]
        return _changed((odd, *(inherits & bits for bits in set_in)), changes)


class Investigator(_Layer):
    """States from 2 up affect the ordinary cells round them, and are never affected by their neighbours."""

    planes, sign_count, view_count = 5, 4, 2
    _STATES = LAYER_STATES["Investigator"]
    alive = (1, 2, 4, 6, 8, 10, 12, 15, 16)
    _ALIVE_TO_THE_DEAD, _ALIVE_TO_THE_LIVING = (17, 19), (18, 20)
    _KILLING, _SEEDING, _CATALYSING = (2, 3, 6, 7, 14, 16), (8, 9, 12, 13, 14), (15, 16)

    @property
    def cost(self) -> int:
        return 2 * self.base.cost + 8

    @property
    def plain(self) -> Circuit:
        return self.base

    def unusual(self, state: Planes) -> Bits:
        return reduce(or_, state[1:])

    def signs(self, state: Planes) -> Planes:
        kinds = self._KILLING, self._SEEDING, self._CATALYSING, (1,)
        return tuple(_among(state, states, self._STATES) for states in kinds)

    def views(self, state: Planes) -> Planes:
        alive = _among(state, self.alive, self._STATES)
        extras = self._ALIVE_TO_THE_DEAD, self._ALIVE_TO_THE_LIVING
        return tuple(alive | _among(state, states, self._STATES) for states in extras)

    def decide(self, state: Planes, beside: Planes, verdicts: Planes) -> Planes:
        def being(*states: int) -> Bits:
            return _among(state, states, self._STATES)

        (killed, seeded, by_catalyst, by_live), (born, survives) = beside, verdicts
        lives = being(0) & (seeded | born & (by_live | ~by_catalyst)) | being(1) & survives & ~killed
        lowest = state[0] & ~being(1) ^ being(6, 7, 10, 11, 12, 13) | lives
        return _changed((lowest, *state[1:]), [(being(19), 20), (being(20), 19)])


LAYERS: dict[str, type[History | Super | Investigator]] = {
    "History": History,
    "Super": Super,
    "Investigator": Investigator,
}


def _among(state: Planes, chosen: Iterable[int], states: int) -> Bits:
    """Whether a cell is in one of the chosen states, given that there are only so many."""

    def parting(planes: Planes, wanted: set[int], unwanted: set[int]) -> Bits:
        *lower, top = planes
        half = 1 << len(lower)
        folded = [{each % half for each in group} for group in (wanted, unwanted)]
        if not folded[0] & folded[1]:
            return parting(tuple(lower), *folded)
        terms = []
        for high, test in ((False, ~top), (True, top)):
            yes, no = (
                {each % half for each in group if (each >= half) == high} for group in (wanted, unwanted)
            )
            if yes:
                terms.append(test & parting(tuple(lower), yes, no) if no else test)
        return reduce(or_, terms)

    return parting(state, set(chosen), set(range(states)) - set(chosen))


def _changed(state: Planes, changes: list[tuple[Bits, int]]) -> Planes:
    """Apply changes, each a mask of cells and their new state. The masks must not overlap."""
    kept = ~reduce(or_, (cells for cells, _ in changes))
    return tuple(
        reduce(or_, (cells for cells, new in changes if new >> plane & 1), bits & kept)
        for plane, bits in enumerate(state)
    )
