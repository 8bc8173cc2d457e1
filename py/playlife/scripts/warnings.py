"""Warnings about the parts of a script that Play Life does not obey."""

from collections.abc import Sequence

from playlife.errors import PatternWarning
from playlife.scripts.script import Script
from playlife.scripts.syntax import LONGEST_SCRIPT
from playlife.text.excerpt import Listed, excerpt

_MOST_NAMED = 6


def warnings_about_cells(script: Script) -> list[PatternWarning]:
    if not script.changing_cells:
        return []
    return [
        PatternWarning(
            "The script changes cells with {commands}, which Play Life does not do. LifeViewer will differ.",
            commands=_named(script.changing_cells),
        )
    ]


def warnings_about(script: Script, comments: Sequence[str]) -> list[PatternWarning]:
    warnings = warnings_about_cells(script)
    if script.not_shown:
        warnings.append(
            PatternWarning(
                "Play Life does not show the script's {commands}.", commands=_named(script.not_shown)
            )
        )
    if script.unread:
        warnings.append(
            PatternWarning(
                "These parts of the script were not understood: {words}.", words=_named(script.unread)
            )
        )
    if sum(len(line) + 1 for line in comments) > LONGEST_SCRIPT:
        warnings.append(
            PatternWarning(
                "Only the first {limit} characters of the comments were read as a script.",
                limit=f"{LONGEST_SCRIPT:,}",
            )
        )
    return warnings


def _named(words: list[str]) -> Listed:
    distinct = list(dict.fromkeys(words))
    return Listed([*map(excerpt, distinct[:_MOST_NAMED]), *(["…"] if distinct[_MOST_NAMED:] else [])])
