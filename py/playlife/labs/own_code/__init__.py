"""Runs any `step(grid)` function as a cellular automaton, and checks one that is meant to be Life."""

from playlife.labs.own_code.automaton import Automaton
from playlife.labs.own_code.examples import EXAMPLES
from playlife.labs.own_code.exercise import check_life, race
from playlife.labs.own_code.orbium import ORBIUM
from playlife.labs.own_code.program import CodeError

__all__ = ["EXAMPLES", "ORBIUM", "Automaton", "CodeError", "check_life", "race"]
