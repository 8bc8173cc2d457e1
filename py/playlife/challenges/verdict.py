"""The result of judging an answer."""

from dataclasses import dataclass, field

from playlife.quadtree import Rect


@dataclass(frozen=True, repr=False)
class Verdict:
    """What the judge found.

    .solved, .reason
        Whether it passes, and why.
    .score
        A number, if it is solved and the
        challenge has a score. Or else None.
    .undecided
        The run ended before it was clear.
    .generation, .place, .case
        When, where and in which case to
        watch what happened, or None.

    >>> from playlife.challenges import Challenge
    >>> still = Challenge({"version": 1,
    ...     "goals": [{"goal": "still"}]})
    >>> still.check("3o!").solved
    False
    """

    solved: bool
    template: str
    """The reason in English, with `values` not yet filled in, so that the page can translate it."""
    values: dict[str, object] = field(default_factory=dict)
    score: int | None = None
    undecided: bool = False
    generation: int | None = None
    place: Rect | None = None
    case: int | None = None
    """An index into the challenge's cases."""

    @property
    def reason(self) -> str:
        """A sentence that says what happened.

        >>> from playlife.challenges import Challenge
        >>> die = Challenge({"version": 1,
        ...     "goals": [{"goal": "die"}]})
        >>> die.check("o!").reason
        'Solved.'
        """
        return self.template.format(**self.values)

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        return f"<Verdict: {self.reason}{'' if self.score is None else f' Score: {self.score}.'}>"


class Unsolved(Exception):
    """Ends the judging of an answer, with the verdict."""

    def __init__(
        self,
        template: str,
        generation: int | None = None,
        place: Rect | None = None,
        *,
        undecided: bool = False,
        **values: object,
    ) -> None:
        if "{generation}" in template:
            values["generation"] = generation
        self.verdict = Verdict(False, template, values, None, undecided, generation, place)
