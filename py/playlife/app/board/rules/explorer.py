"""The rule explorer's picture: one soup under a rule and its 18 neighbours."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.channel import Channel
from playlife.app.messages import rules as messages
from playlife.app.messages.rules import EXPLORER_COLUMNS, EXPLORER_ROWS, SURPRISE_TILE
from playlife.arrays.rule_batch import COUNTS, RuleBatch, lively_rule, neighbours, soup
from playlife.quadtree.slices import Work
from playlife.render.theme import Theme
from playlife.rules import Totalistic
from playlife.rules.totalistic import CONWAY

_SIDE, _SOUP_SIDE = 32, 16
_SOUP_LIFETIME, _STILL_GENERATION = 120, 24
_FRAMES_A_MESSAGE = 10  # A message costs more than a frame does.
# The theme's colours for a cell that is empty, newborn, just dead, and surviving.
_BY_AGE = ("background", "newborn", "trail", "cell")
_PLAIN = ("background", "cell", "background", "cell")


class RuleExplorer:
    """Draws a few frames whenever the page asks for them, so a slow page never falls behind."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._random = channel, Random()
        self._soup = soup(self._random, _SIDE, _SOUP_SIDE)
        self._centre_on(CONWAY)

    def step(self, rule: Totalistic | None, request: messages.StepExplorer, theme: Theme) -> None:
        """Send the next frames. Without a `rule`, go on with the last one."""
        if rule and rule != self._rules[0]:
            self._centre_on(rule)
        if request.still:
            self._batch = RuleBatch(self._rules, self._soup)
            self._batch.advance(_STILL_GENERATION)
        elif self._batch.generation >= _SOUP_LIFETIME:
            self._soup = soup(self._random, _SIDE, _SOUP_SIDE)
            self._batch = RuleBatch(self._rules, self._soup)
        count, rows, columns = 1 if request.still else _FRAMES_A_MESSAGE, EXPLORER_ROWS, EXPLORER_COLUMNS
        cells = np.insert(self._run(count), SURPRISE_TILE, 0, axis=1)
        tiles = (cells[1:] + 2 * cells[:-1]).reshape(count * rows, columns, _SIDE, _SIDE)
        palette = np.array([theme.packed(name) for name in (_BY_AGE if request.ages else _PLAIN)], np.uint32)
        data = palette.take(tiles.swapaxes(1, 2)).tobytes()
        self._channel.send(
            messages.ExplorerFrames(width=columns * _SIDE, height=rows * _SIDE, count=count, data=data)
        )

    def _run(self, generations: int) -> NDArray[np.uint8]:
        """Return the cells now and after each generation, indexed [generation, rule, y, x]."""
        cells = [self._batch.cells()]
        for _ in range(generations):
            self._batch.advance(1)
            cells.append(self._batch.cells())
        return np.array(cells)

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
