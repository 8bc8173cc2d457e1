"""`playlife.soups`, and what it gives."""

import contextlib
import operator
import secrets
from collections.abc import Generator
from concurrent.futures import Executor
from dataclasses import dataclass, replace

from playlife.analysis.soups.distribute import batch_results
from playlife.analysis.soups.result import SoupResult
from playlife.analysis.soups.searcher import check_rule
from playlife.analysis.soups.seeds import layout_of, soups_of
from playlife.errors import PatternError
from playlife.public.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule


@dataclass(frozen=True, kw_only=True)
class SoupSearch(SoupResult):
    """A haul, with what it takes to repeat it."""

    root: str
    rule: str
    symmetry: str

    def soup(self, number: int) -> Pattern:
        """The soup of that number, such as one of `samples`."""
        (cells,) = soups_of(self.root, self.symmetry, range(number, number + 1))
        name = f"{self.root}{number}"
        return Pattern(Quadtree.from_array(cells), parse_rule(self.rule), name=name).at(0, 0)


def soups(
    count: int,
    root: str | None = None,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    executor: Executor | None = None,
) -> SoupSearch:
    """Run `count` random soups until they settle, and count what they leave, by apgcode.

    The same root gives the same soups. Without one, a new one is made up.
    Any `concurrent.futures` executor can do the work. Without one, a large search uses every core.
    An exception that ends the search, such as KeyboardInterrupt, has what was counted so far as its `found`.
    """
    found = begun(root, rule, symmetry)
    try:
        with contextlib.closing(growing(found, count, executor, jobs=None)) as work:
            for so_far in work:
                found = so_far
    except (KeyboardInterrupt, Exception) as error:
        vars(error)["found"] = found
        if found.soups:
            error.add_note(
                f"This exception's .found holds the first {found.soups:,} soups of root {found.root!r}."
            )
        raise
    return found


def begun(root: str | None, rule: str, symmetry: str) -> SoupSearch:
    """A search of no soups yet. Its settings are checked here, before any work is sent out."""
    parsed = parse_rule(rule)
    check_rule(parsed)
    layout_of(symmetry)
    root = f"k_{secrets.token_hex(6)}_" if root is None else root
    return SoupSearch(root=root, rule=str(parsed), symmetry=symmetry)


def growing(
    search: SoupSearch, count: int, executor: Executor | None, jobs: int | None = 1
) -> Generator[SoupSearch, None, None]:
    """The search after each batch. Closing it ends the processes that it started."""
    if operator.index(count) < 0:
        raise PatternError("The number of soups cannot be negative.")
    work = batch_results(parse_rule(search.rule), search.symmetry, search.root, count, executor, jobs)
    with contextlib.closing(work):
        for result in work:
            search = replace(search, **vars(search + result))
            yield search
