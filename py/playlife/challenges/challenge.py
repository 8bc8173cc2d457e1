"""`playlife.challenges.Challenge`."""

import hashlib
import json
from typing import Any

from playlife.challenges.cells import Cells, read_cells, tree_of, wrong
from playlife.challenges.judge import judge
from playlife.challenges.model import HIGHER_IS_BETTER, read_best, read_terms, read_text
from playlife.challenges.verdict import Verdict
from playlife.public.pattern import Pattern, public_pattern
from playlife.public.sources import Source, snapshot_of
from playlife.quadtree.slices import finish
from playlife.snapshot import Snapshot

_KEYS = (
    "version",
    "slug",
    "title",
    "task",
    "rule",
    "start",
    "limits",
    "goals",
    "cases",
    "score",
    "generations",
    "chapter",
    "hint",
    "solution",
    "taught",
    "lexicon",
    "best",
)
_JUDGED_KEYS = ("rule", "start", "limits", "goals", "cases", "score", "generations")


class Challenge:
    """A board, limits on edits, and goals.

    .slug, .title, .task, .hint, .taught
        Its name and its sentences.
    .start, .solution
        Patterns. The solution may be None.
    .limits.region, .limits.cells
        Where, and how many cells, to edit.
    .best
        The best known .score, and whether
        it is .proved. It may be None.
    .check(pattern)
        Judges an answer.

    >>> from playlife.challenges import Challenge
    >>> mend = Challenge({
    ...     "version": 1, "start": "2o$o!",
    ...     "limits": {"cells": 1},
    ...     "goals": [{"goal": "still"}]})
    >>> mend.check("2o$2o!").solved
    True
    """

    def __init__(self, data: dict[str, Any]) -> None:
        if not isinstance(data, dict):
            raise wrong("version")
        self.terms = read_terms(data)
        """What `judge.judge` takes. The page calls that, to judge in slices."""
        self.slug, self.title, self.task = (read_text(data, key) for key in ("slug", "title", "task"))
        self.chapter, self.hint, self.taught = (read_text(data, key) for key in ("chapter", "hint", "taught"))
        lexicon = data.get("lexicon", [])
        if not isinstance(lexicon, list) or not all(isinstance(slug, str) for slug in lexicon):
            raise wrong("lexicon")
        self.lexicon: tuple[str, ...] = tuple(lexicon)
        self.limits, self.cases, self.score = self.terms.limits, self.terms.cases, self.terms.score
        self.higher_is_better = HIGHER_IS_BETTER.get(self.score, False)
        self.best = read_best(data)
        self.start = self._pattern(self.terms.start)
        solution = data.get("solution")
        self.solution = None if solution is None else self._pattern(read_cells(solution, "solution"))
        self._json = json.dumps({key: data[key] for key in _KEYS if key in data})
        judged = json.dumps([data.get(key) for key in _JUDGED_KEYS], sort_keys=True)
        self.code = "c-" + hashlib.sha256(judged.encode()).hexdigest()[:12]
        """It differs if anything that the judge uses differs, so it shows up an altered copy."""

    def check(self, pattern: Source) -> Verdict:
        """Judge an answer: the whole board,
        with the start's cells in their places.
        It may be anything that read() takes.

        >>> from playlife.challenges import Challenge
        >>> blink = Challenge({"version": 1, "goals":
        ...     [{"goal": "repeat", "period": 3}]})
        >>> blink.check("blinker").reason
        'Its period is 2, not 3.'
        """
        return finish(judge(self.terms, snapshot_of(pattern)))

    def to_json(self, solution: bool = False) -> dict[str, Any]:
        """Its JSON form, as a dict. The solution
        is left out unless you ask for it.

        >>> from playlife.challenges import Challenge
        >>> die = Challenge({"version": 1,
        ...     "goals": [{"goal": "die"}],
        ...     "solution": "o!"})
        >>> list(die.to_json())
        ['version', 'goals']
        """
        return {key: value for key, value in json.loads(self._json).items() if solution or key != "solution"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Challenge) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.slug, self.title))

    def __repr__(self) -> str:
        return f"<Challenge {self.slug or self.title!r}>"

    def _pattern(self, cells: Cells) -> Pattern:
        return public_pattern(Snapshot(tree_of(cells), self.terms.rule, name=self.title))
