"""The map of each cell's period in an oscillator: on the board, and as text."""

from functools import reduce
from string import ascii_uppercase
from typing import Literal

import numpy as np

from playlife.analysis.history_rules import plain_rule
from playlife.analysis.identity import Identity
from playlife.app.board.document.document import Change, Document
from playlife.app.board.document.timeline import Keyframe
from playlife.app.messages.inspect import CellPeriod
from playlife.compiler import zeros
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.render.painter import Area, Shades, take
from playlife.render.samples import SampleBuffer
from playlife.render.theme import Theme
from playlife.snapshot import Snapshot

# The stator's colour, then those of the other periods, longest first. All suit light and dark themes.
_COLOURS = (
    "8a8f98",
    "e8710a",
    "2a8cf0",
    "d6409f",
    "21a366",
    "8e5cf0",
    "c9a400",
    "12a8b8",
    "e5484d",
    "8f6b45",
)
_FIRST_SHADE = 256 - 2 * len(_COLOURS)  # Each colour has a shade for dead cells and one for live ones.
_DEAD_TINT = 0.35
_WIDEST_CHART = 200


def legend(identity: Identity) -> list[CellPeriod]:
    return [
        CellPeriod(
            period=f"{period:,}",
            count=f"{identity.cell_periods[period]:,}",
            colour="#" + _COLOURS[_colour(rank)],
            mark=_mark(rank),
        )
        for period, rank in _ranks(identity).items()
    ]


def chart(identity: Identity) -> str:
    ranks = _ranks(identity)
    boxes = [box for period in ranks if (box := identity.period_map[period].bounds)]
    if not boxes or max((whole := reduce(Rect.union, boxes))[2:]) > _WIDEST_CHART:
        return ""
    marks = np.full((whole.height, whole.width), ord("."), np.uint8)
    for period, rank in ranks.items():
        marks[identity.period_map[period].to_array(whole) > 0] = ord(_mark(rank))
    return "\n".join(row.tobytes().decode() for row in marks)


class PeriodMap:
    """A shader that colours an oscillator's cells by period, until the board is edited or replaced."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._keyframe: Keyframe | None = None
        self._cells: dict[int, Quadtree] = {}  # By colour.
        self._pictures: dict[int, Simulation] = {}
        self._shades, self._palette = SampleBuffer(), zeros(256, np.uint32)
        self.shown = False
        document.listeners.append(self._note)

    @property
    def state(self) -> Literal["", "hidden", "shown"]:
        return "" if not self._cells else "shown" if self.shown else "hidden"

    def hold(self, identity: Identity, keyframe: Keyframe) -> None:
        """Build the map from `identity`. It is valid while the board runs on from `keyframe`."""
        self.forget()
        self._keyframe = keyframe
        for period, rank in _ranks(identity).items():
            alike = self._cells.get(_colour(rank), Quadtree.empty())
            self._cells[_colour(rank)] = alike.combined(identity.period_map[period], "or")

    def forget(self) -> None:
        self._keyframe, self._cells, self._pictures, self.shown = None, {}, {}, False

    def scene(self) -> object:
        return self._keyframe if self.state == "shown" else None

    def shade(self, shades: Shades, area: Area, theme: Theme) -> Shades:
        if self.state != "shown":
            return shades
        self._shades.hold(np.minimum(shades.values, _FIRST_SHADE - 1))
        self._palette[:] = shades.palette
        self._palette[_FIRST_SHADE - 1] = shades.palette[-1]
        rule, states = self._document.rule, take(self._document.universe.sample, area)
        alive = states > 0 if area.shrink or plain_rule(rule) == rule else states % 2 == 1
        background = np.array([*theme.colour("background"), 255])
        channels = self._palette.view(np.uint8).reshape(-1, 4)
        for colour, cells in self._cells.items():
            if colour not in self._pictures:
                self._pictures[colour] = Simulation(Snapshot(cells))
            dead, strong = _FIRST_SHADE + 2 * colour, np.array([*bytes.fromhex(_COLOURS[colour]), 255])
            channels[dead : dead + 2] = background + _DEAD_TINT * (strong - background), strong
            chosen = take(self._pictures[colour].sample, area) > 0
            self._shades.values[chosen] = alive[chosen] + dead
        return Shades(self._shades.values, self._palette)

    def _note(self, change: Change) -> None:
        if not self._keyframe:
            return
        document = self._document
        if (
            change != "replaced"
            or document.timeline().keyframe_for(document.universe.generation) is not self._keyframe
        ):
            self.forget()


def _ranks(identity: Identity) -> dict[int, int]:
    """Rank the periods, longest first, with the stator as 0. Empty for a still life."""
    changing = sorted(identity.cell_periods.keys() - {1}, reverse=True)
    ranks = {period: rank for rank, period in enumerate(changing, 1)}
    return ranks | {1: 0} if ranks and 1 in identity.cell_periods else ranks


def _colour(rank: int) -> int:
    return rank and (rank - 1) % (len(_COLOURS) - 1) + 1


def _mark(rank: int) -> str:
    return ascii_uppercase[(rank - 1) % len(ascii_uppercase)] if rank else "#"
