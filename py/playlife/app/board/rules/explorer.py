"""The rule explorer's picture: one soup under a rule and its 18 neighbours."""

from random import Random

import numpy as np

from playlife.app.board.channel import Channel
from playlife.app.messages import rules as messages
from playlife.arrays.rule_batch import COUNTS, RuleBatch, lively_rule, neighbours, soup
from playlife.quadtree.slices import Work
from playlife.rules import Totalistic
from playlife.rules.totalistic import CONWAY

_SIDE, _SOUP_SIDE = 32, 16
_SOUP_LIFETIME, _STILL_GENERATION = 120, 24
# RGBA for a cell that is empty, newborn, just dead, and surviving.
_COLOURS = np.array(
    [[16, 24, 40, 255], [255, 190, 70, 255], [38, 62, 84, 255], [110, 225, 200, 255]], np.uint8
)


class RuleExplorer:
    """Draws a frame whenever the page asks for one, so a slow page never falls behind."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._random = channel, Random()
        self._soup = soup(self._random, _SIDE, _SOUP_SIDE)
        self._centre_on(CONWAY)

    def step(self, rule: Totalistic | None, still: bool) -> None:
        """Send the next frame. Without a `rule`, go on with the last one."""
        if rule and rule != self._rules[0]:
            self._centre_on(rule)
        if still:
            self._batch = RuleBatch(self._rules, self._soup)
            self._batch.advance(_STILL_GENERATION)
        elif self._batch.generation >= _SOUP_LIFETIME:
            self._soup = soup(self._random, _SIDE, _SOUP_SIDE)
            self._batch = RuleBatch(self._rules, self._soup)
        before = self._batch.cells()
        self._batch.advance(1)
        tiles = np.zeros((messages.EXPLORER_ROWS * messages.EXPLORER_COLUMNS, _SIDE, _SIDE), np.uint8)
        tiles[np.arange(len(tiles)) != messages.SURPRISE_TILE] = self._batch.cells() + 2 * before
        rows = tiles.reshape(messages.EXPLORER_ROWS, messages.EXPLORER_COLUMNS, _SIDE, _SIDE).swapaxes(1, 2)
        self._channel.send(
            messages.ExplorerFrame(
                width=messages.EXPLORER_COLUMNS * _SIDE,
                height=messages.EXPLORER_ROWS * _SIDE,
                data=_COLOURS.take(rows, axis=0).tobytes(),
            )
        )

    def surprise(self) -> Work[Totalistic]:
        return lively_rule(self._random, self._rules[0])

    def _centre_on(self, rule: Totalistic) -> None:
        self._rules = [rule, *neighbours(rule)]
        self._batch = RuleBatch(self._rules, self._soup)
        changes = [
            f"{'−' if count in counts else '+'}{letter}{count}"
            for letter, counts in (("B", rule.birth), ("S", rule.survival))
            for count in COUNTS
        ]
        self._channel.send(messages.ExplorerRules(rules=[str(each) for each in self._rules], changes=changes))
