"""Golly's older rule files: a `.table` or a `.tree`, which has no `@RULE` line and is named after its file."""

import re

from playlife.errors import PatternError
from playlife.rules.rule import RULE_FILE_NAME

_SETTINGS = {
    "@TABLE": (r"n_states[ \t]*+:", r"(?:neighborhood|symmetries)\w*+[ \t]*+:"),
    "@TREE": (r"num_states[ \t]*+=", r"num_(?:neighbors|nodes)[ \t]*+="),
}
# What to strip from a file name: extensions, the " (1)" of a second download, and Notepad's ".txt".
_NOT_OF_THE_NAME = re.compile(r"(?: ?\([0-9]+\))?(?:\.(?:table|tree|rule|txt|gz))*\Z", re.IGNORECASE)


def section_of(text: str) -> str | None:
    """Return "@TABLE" or "@TREE" if the text is a bare table or tree, and otherwise None."""
    if "_states" not in text or RULE_FILE_NAME.search(text):
        return None
    for section, settings in _SETTINGS.items():
        if all(re.search(rf"^[ \t]*+{setting}", text, re.MULTILINE) for setting in settings):
            return section
    return None


def as_rule_file(text: str, file_name: str) -> str:
    """Convert a bare table or tree to a `.rule` file. Any other text is returned unchanged."""
    section = section_of(text)
    if section is None:
        return text
    stem = _NOT_OF_THE_NAME.sub("", file_name.rpartition("/")[2], count=1)
    if not (name := re.sub(r"[\s:#]+", "_", stem)):
        raise not_a_pattern()
    has_heading = re.search(rf"^[ \t]*+{section}", text, re.MULTILINE)
    return f"@RULE {name}\n{text}" if has_heading else f"@RULE {name}\n{section}\n{text}"


def not_a_pattern() -> PatternError:
    return PatternError(
        "This is a rule table, not a pattern. Open it as a file named after its rule, such as MyRule.table, "
        "with a pattern that uses it."
    )
