"""Langton's λ and the edge of chaos: automata of any rule table, and measures of their behaviour."""

from playlife.labs.chaos.automaton import Automaton
from playlife.labs.chaos.sweep import Run, Sweep, measure
from playlife.labs.chaos.tables import LIFE_LAMBDA, Space, Table, Walk

__all__ = ["LIFE_LAMBDA", "Automaton", "Run", "Space", "Sweep", "Table", "Walk", "measure"]
