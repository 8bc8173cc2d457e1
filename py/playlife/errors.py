"""The error that bad input raises, and the limits that input is held to."""

from playlife import memory

MAX_FILE_BYTES = 512 * 2**20
"""The largest RLE or macrocell file that is read or written."""
MAX_INPUT_BYTES = 64 * 2**20
"""The limit on any other input, and on what a small compressed file or a link unpacks to."""
MAX_LISTED_CELLS = 100_000_000
MAX_TREE_DEPTH = 256
MAX_LINK_BYTES = 2**20
MEMORY_BUDGET = memory.budget()


def sentence(english: str) -> str:
    """Mark words that the worker sends as data, and that the page translates."""
    return english


class PatternError(ValueError):
    """Input that cannot be used.

    The message names the cause. Its template
    and values are kept apart, so that the
    page can translate it.

    >>> try:
    ...     playlife.read([[2]])
    ... except playlife.PatternError as error:
    ...     print(error)
    The rule B3/S23 has no state 2.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values


class PatternWarning(UserWarning):
    """A problem in input that could still be read. Like PatternError, it keeps its sentence and values apart."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values


class UnknownRuleError(PatternError):
    """The rule is not known. Supplying its .rule file may fix that."""


class MemoryBudgetError(PatternError):
    """The engine needs more memory than it may use. The pattern is intact."""

    @classmethod
    def over(cls, budget: int) -> "MemoryBudgetError":
        return MemoryBudgetError(
            "This pattern needs more than the memory budget of {size} MiB.", size=f"{budget / 2**20:g}"
        )
