"""A reimplementation of Thomas S. Ray's Tierra: programs that copy themselves, compete for memory and evolve."""

from playlife.labs.tierra.genomes import ANCESTOR, PARASITE, SMALLEST, assemble, disassemble
from playlife.labs.tierra.settings import Settings
from playlife.labs.tierra.soup import Creature, Genotype, Soup

__all__ = [
    "ANCESTOR",
    "PARASITE",
    "SMALLEST",
    "Creature",
    "Genotype",
    "Settings",
    "Soup",
    "assemble",
    "disassemble",
]
