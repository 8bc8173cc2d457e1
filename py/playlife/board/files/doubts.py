"""Telling the user what was doubtful about a pattern that was read."""

from playlife.board.channel import Channel
from playlife.errors import PatternWarning
from playlife.pattern import Pattern


def report(channel: Channel, pattern: Pattern, *first: PatternWarning) -> None:
    """All in one notice, since each notice takes the place of the one before."""
    warnings = [*first, *pattern.warnings]
    if pattern.dropped:
        warnings.append(
            PatternWarning(
                "Cells outside the grid of {rule} were left out: {count}.",
                rule=pattern.rule,
                count=f"{pattern.dropped:,}",
            )
        )
    if warnings:
        sentences = {f"sentence{number}": warning for number, warning in enumerate(warnings)}
        channel.notice(" ".join(f"{{{name}}}" for name in sentences), **sentences)
