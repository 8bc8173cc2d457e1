"""Runs the soup kernels, and handles in Python what they cannot: new shapes, and soups that do not settle."""

import math
from collections import Counter
from typing import Any

import numpy as np

from playlife.analysis.collision_forecast import will_meet
from playlife.analysis.fate import period_of_gains
from playlife.analysis.objects import Piece, Splitter, codes_of, has_objects
from playlife.analysis.shapes import Cell, box_of
from playlife.analysis.soups import cluster_kernels as ash
from playlife.analysis.soups import settle_kernels as settling
from playlife.analysis.soups import shape_kernels as shaping
from playlife.analysis.soups.result import EXPLOSIVE, LINEAR, MOST_LONGEST, PATHOLOGICAL, SoupResult, tally
from playlife.analysis.soups.seeds import SIDE, soups_of
from playlife.compiler import zeros
from playlife.engine.tiles.memory import TileMemory, empty_store
from playlife.engine.tiles.tiles import REACH
from playlife.errors import PatternError
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules import ParsedRule
from playlife.rules.neighbourhood import CASES
from playlife.snapshot import Snapshot

MOST_SHAPES = shaping.SLOTS // 2
"""The cache of shapes is cleared when it has more than this many."""

_SOUPS_A_CALL = 256
_STRIPS = 2**14
_LONGEST_PERIOD = 2**15  # The kernel multiplies a period by a displacement.


def check_rule(rule: ParsedRule) -> None:
    if not has_objects(rule) or rule.states > 2 or rule.grid.kind:
        raise PatternError(
            "A soup search needs a Life-like or isotropic rule without B0, on the endless plane, not {rule}.",
            rule=str(rule),
        )


class Searcher:
    """Searches soups of one rule. Reuse it: it gets quicker as it caches shapes, and its memory is bounded."""

    def __init__(self, rule: ParsedRule) -> None:
        check_rule(rule)
        self._rule, self._circuit = rule, rule.transition.circuits()[0]
        endless = [-REACH, -REACH, REACH, REACH, 0, 0]
        self._store = TileMemory(empty_store(rule, endless, 0, 0), budget=0, capacity=_STRIPS).store
        self._ash: Any = _empty_ash(rule)
        self._shapes: Any = shaping.Shapes._make(
            (zeros(shaping.SLOTS, np.int64), zeros((shaping.SLOTS, shaping.SHAPE_WORDS), np.int32))
        )
        self._batch: Any = settling.Batch._make(
            (
                zeros((_SOUPS_A_CALL, SIDE), np.uint32),
                zeros(_SOUPS_A_CALL, np.int32),
                zeros(settling.STATE_WORDS, np.int32),
                zeros(1 + settling.MOST_SAMPLES, np.int32),
                zeros(1 + settling.LAGS, np.int32),
            )
        )
        self._codes: dict[int, dict[str, int]] = {}  # The apgcodes and counts for the shape in each slot.
        self._splitter = Splitter(rule)

    def search(self, root: str, symmetry: str, numbers: range) -> SoupResult:
        result = SoupResult()
        for start in range(0, len(numbers), _SOUPS_A_CALL):
            result += self._search_batch(root, symmetry, numbers[start : start + _SOUPS_A_CALL])
        return result

    def _search_batch(self, root: str, symmetry: str, numbers: range) -> SoupResult:
        batch, finds = self._batch, list[tuple[str, int, int]]()
        rows = np.packbits(soups_of(root, symmetry, numbers), axis=2, bitorder="little")
        batch.soups[: len(numbers)] = rows.view("<u4")[:, :, 0]
        batch.lifespans[:] = 0
        batch.state[[settling.SOUP, settling.SAMPLE]] = 0, -1
        while True:
            outcome = settling.search(
                self._store, self._circuit, self._ash, self._shapes, batch, len(numbers)
            )
            if outcome == settling.FINISHED:
                break
            if outcome >= shaping.NEW:
                self._learn(outcome - shaping.NEW)
                if len(self._codes) > MOST_SHAPES:
                    finds += self._take_counts(numbers)
                    self._forget()
            elif (codes := self._judge(outcome)) is not None:
                finds += [(code, count, numbers[batch.state[settling.SOUP]]) for code, count in codes.items()]
                batch.state[[settling.SOUP, settling.SAMPLE]] = batch.state[settling.SOUP] + 1, -1
        longest = np.argsort(-batch.lifespans[: len(numbers)], kind="stable")[:MOST_LONGEST].tolist()
        lifespans = [(numbers[at], int(batch.lifespans[at])) for at in longest if batch.lifespans[at]]
        return tally(len(numbers), finds + self._take_counts(numbers), lifespans)

    def _take_counts(self, numbers: range) -> list[tuple[str, int, int]]:
        shapes, finds = self._shapes.words, []
        for slot in np.flatnonzero(shapes[:, shaping.COUNT]).tolist():
            times, first = shapes[slot, [shaping.COUNT, shaping.FIRST]].tolist()
            finds += [(code, count * times, numbers[first]) for code, count in self._codes[slot].items()]
            shapes[slot, shaping.COUNT] = 0
        return finds

    def _forget(self) -> None:
        self._shapes.keys[:] = self._shapes.words[:] = 0
        self._codes, self._splitter = {}, Splitter(self._rule)

    def _learn(self, number: int) -> None:
        clusters = self._ash.clusters
        slot, left, top, end = clusters[number, [ash.SLOT, ash.LEFT, ash.TOP, ash.END]].tolist()
        rows = self._ash.cells[self._ash.order[clusters[number - 1, ash.END] : end]]
        now, before = (
            {(x - left, y - top) for x, y, ages, *_ in rows.tolist() if ages & age}
            for age in (ash.NOW, ash.BEFORE)
        )
        pieces = self._pieces(now)
        self._codes[slot] = codes_of(pieces)
        self._shapes.words[slot] = _shape_words(pieces, before)

    def _pieces(self, cells: set[Cell]) -> list[Piece]:
        return finish(self._splitter.split(Snapshot(Quadtree.from_cells(sorted(cells)), self._rule)))

    def _judge(self, outcome: int) -> dict[str, int] | None:
        """Return the codes to count for a soup that the kernel stopped on, or None if it should keep running."""
        if outcome == settling.EXPLODED:
            return {EXPLOSIVE: 1}
        state = self._batch.state
        steady_from = int(state[settling.STEADY_FROM])
        if outcome == settling.CUT_OFF:
            # The last sample may have been cut short.
            counts = self._batch.populations[: state[settling.SAMPLE]].astype(np.int64)
            lag = period_of_gains(counts[len(counts) // 2 :])
            if not lag:
                return {PATHOLOGICAL: 1}
            changes = np.flatnonzero(counts[lag:] != counts[:-lag])
            steady_from = int(changes[-1]) + 1 if len(changes) else 0
            if counts[-1] > counts[-1 - lag]:
                return {f"{LINEAR}{lag * settling.INTERVAL}": 1}
        count = ash.list_cells(self._store, self._circuit, self._ash)
        if count == ash.MOST_CELLS:
            return {EXPLOSIVE: 1}
        rows = self._ash.cells[1 : 1 + count].tolist()
        pieces = self._pieces({(x, y) for x, y, ages, *_ in rows if ages & ash.NOW})
        if not all(piece.cycle for piece in pieces) or (pieces and will_meet(pieces)):
            return {PATHOLOGICAL: 1} if outcome == settling.CUT_OFF else None
        self._batch.lifespans[state[settling.SOUP]] = steady_from * settling.INTERVAL
        return codes_of(pieces)


def _empty_ash(rule: ParsedRule) -> ash.Ash:
    assert rule.transition.two_state
    table, most = zeros(len(CASES), np.uint8), 1 + ash.MOST_CELLS
    table[:] = [rule.transition.two_state.table >> case & 1 for case in CASES]
    arrays: dict[str, Any] = {
        "cells": zeros((most, ash.CELL_WORDS), np.int32),
        "buckets": zeros(ash.BUCKETS, np.int32),
        "order": zeros(most, np.int32),
        "clusters": zeros((most, ash.CLUSTER_WORDS), np.int32),
        "gaps": zeros(most, np.uint8),
        "rows": zeros(2 * ash.ROWS, np.int32),
        "rule": table,
    }
    return ash.Ash(**arrays)


def _shape_words(pieces: list[Piece], before: set[Cell]) -> list[int]:
    """Build a shape's record for the kernels. All zeros mean that the shape does not repeat.

    It repeats if all its pieces repeat with one velocity, and the previous generation had the same pieces.
    """
    words = [0] * shaping.SHAPE_WORDS
    cycles = [piece.cycle for piece in pieces if piece.cycle]
    if (
        not pieces
        or len(cycles) < len(pieces)
        or before != {cell for piece in pieces for cell in piece.at(-1)}
    ):
        return words
    period = math.lcm(*(cycle.period for cycle in cycles))
    shifts = Counter(
        (cycle.dx * period // cycle.period, cycle.dy * period // cycle.period) for cycle in cycles
    )
    if len(shifts) > 1 or period > _LONGEST_PERIOD:
        return words
    ((dx, dy),) = shifts
    xs, ys = list[float](), list[float]()
    for piece, cycle in zip(pieces, cycles, strict=True):
        for time, (left, right, top, bottom) in enumerate(map(box_of, cycle.phases)):
            xs += (piece.x + x - dx * time / period for x in (left, right))
            ys += (piece.y + y - dy * time / period for y in (top, bottom))
    words[shaping.PERIOD], words[shaping.DX], words[shaping.DY] = period, dx, dy
    words[shaping.REACH :] = math.floor(min(xs)), math.ceil(max(xs)), math.floor(min(ys)), math.ceil(max(ys))
    return words
