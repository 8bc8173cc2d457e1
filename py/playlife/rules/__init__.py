"""Rules: what a cell becomes, and the grid that it lives on."""

from playlife.rules.grid import Grid
from playlife.rules.rule import LIFE, ParsedRule, parse_rule
from playlife.rules.totalistic import Totalistic

__all__ = ["LIFE", "Grid", "ParsedRule", "Totalistic", "parse_rule"]
