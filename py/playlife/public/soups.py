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
from playlife.analysis.soups.seeds import check_symmetry, soups_of
from playlife.errors import PatternError
from playlife.public.pattern import Pattern
from playlife.public.rule import parsed_rule
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class SoupSearch(SoupResult):
    """What a soup search found.

    `counts` and `samples` give, by apgcode,
    how many were left and by which soup
    first. `root`, `rule` and `symmetry` are
    what it takes to repeat the search.

    >>> found = playlife.soups(3, root="demo")
    >>> found.soups, found.rule
    (3, 'B3/S23')
    """

    root: str
    rule: str
    symmetry: str

    def soup(self, number: int) -> Pattern:
        """The soup with this number.

        >>> found = playlife.soups(1, root="demo")
        >>> found.soup(0).name
        'demo0'
        """
        (cells,) = soups_of(self.root, self.symmetry, range(number, number + 1))
        name = f"{self.root}{number}"
        return Pattern(Snapshot(Quadtree.from_array(cells), parse_rule(self.rule), name=name)).at(0, 0)


def soups(
    count: int,
    root: str | None = None,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    executor: Executor | None = None,
) -> SoupSearch:
    """Run random soups, and count what is left.

    The same root gives the same soups.
    Without one, a new root is made up.
    A `concurrent.futures` executor can do
    the work, which otherwise uses every core.
    If an exception such as Ctrl-C ends the
    search, its `found` has the counts so far.

    >>> found = playlife.soups(20, root="demo")
    >>> "xs4_33" in found.counts  # the block
    True
    """
    found = new_search(root, rule, symmetry)
    try:
        with contextlib.closing(run_search(found, count, executor, jobs=None)) as work:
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


def new_search(root: str | None, rule: str, symmetry: str) -> SoupSearch:
    """A search that has run no soups yet. Its settings are checked here, before any work is sent out."""
    parsed = parsed_rule(rule)
    check_rule(parsed)
    check_symmetry(symmetry)
    root = f"k_{secrets.token_hex(6)}_" if root is None else root
    return SoupSearch(root=root, rule=str(parsed), symmetry=symmetry)


def run_search(
    search: SoupSearch, count: int, executor: Executor | None, jobs: int | None = 1
) -> Generator[SoupSearch, None, None]:
    """Yields the totals after each batch of soups. Closing the generator ends the processes that it started."""
    if operator.index(count) < 0:
        raise PatternError("The number of soups cannot be negative.")
    work = batch_results(parse_rule(search.rule), search.symmetry, search.root, count, executor, jobs)
    with contextlib.closing(work):
        for result in work:
            search = replace(search, **vars(search + result))
            yield search
