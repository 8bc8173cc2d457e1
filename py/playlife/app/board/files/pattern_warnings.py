"""Shows the user the warnings from reading a pattern."""

from playlife.app.board.channel import Channel
from playlife.errors import PatternWarning
from playlife.snapshot import Snapshot


def report(channel: Channel, pattern: Snapshot, *first: PatternWarning) -> None:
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
        channel.notices(warnings)
