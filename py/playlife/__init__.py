"""Play Life: Conway's Game of Life, with an
engine of compiled Python.

playlife.read(source)
    A pattern, from a Lexicon name, RLE,
    a link, a Path, an array or rows.
playlife.load(source)
    A universe that runs it.
playlife.Rule(text)
    A rule, for read(source, rule=...).
playlife.identify(p), playlife.census(p)
    What it is, and what it is made of.
playlife.metafy(p)
    The pattern rebuilt of metapixels.
playlife.parent(p), playlife.search(size)
    Its past; what repeats in a box.
playlife.soups(count)
    What random soups leave.
playlife.arrays.evolve(boards, generations)
    NumPy boards, one or thousands at once.
playlife.lexicon.entries()
playlife.machines.get(name).pattern
playlife.challenges.get(slug).check(p)

See also help(playlife.Pattern) and
help(playlife.Universe).
"""

from importlib import import_module
from typing import TYPE_CHECKING

from playlife import fingerprint  # noqa: F401 It notes the time, before any other module is read.
from playlife.errors import PatternError

if TYPE_CHECKING:
    from playlife import arrays, challenges, lexicon, machines
    from playlife.analysis.identity_result import Identity
    from playlife.public.api import census, identify, load, metafy, parent, read, search
    from playlife.public.pattern import Pattern
    from playlife.public.rule import Rule
    from playlife.public.soups import soups
    from playlife.public.universe import Universe

__all__ = [
    "Identity",
    "Pattern",
    "PatternError",
    "Rule",
    "Universe",
    "arrays",
    "census",
    "challenges",
    "identify",
    "lexicon",
    "load",
    "machines",
    "metafy",
    "parent",
    "read",
    "search",
    "soups",
]
__version__ = "0.1.0"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Imported on first use, because the site is built by a Python that may not have NumPy.
        if name in ("arrays", "challenges", "lexicon", "machines"):
            return import_module(f"playlife.{name}")
        if name in __all__:
            module = name.lower() if name in ("Pattern", "Rule", "Universe", "soups") else "api"
            globals()[name] = getattr(import_module(f"playlife.public.{module}"), name)
            return globals()[name]
        raise AttributeError(f"module 'playlife' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
