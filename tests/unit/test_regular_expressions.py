"""Before Python 3.11.5, as in Debian 12, a possessive repeat of an ordinary group can match the wrong text.

An atomic group means the same there and is matched correctly, so write `(?>ab)*+`, and not `(?:ab)*+`.
"""

import re

from paths import PROJECT

BRACKET = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\n])*\]|(?P<open>\()|(?P<close>\))")
POSSESSIVE_GROUP_END = re.compile(r"\)(?:[*+?]|\{\{?[0-9,]+\}?\})\+")


def unsafe_groups(source):
    """Where each such group starts. It must start on the line where it ends."""
    for end in POSSESSIVE_GROUP_END.finditer(source):
        line_start, opened = source.rfind("\n", 0, end.start()) + 1, []
        for bracket in BRACKET.finditer(source, line_start, end.start()):
            if bracket["open"]:
                opened.append(bracket.start())
            elif bracket["close"] and opened:
                opened.pop()
        if not (opened and source.startswith("(?>", opened[-1])):
            yield opened[-1] if opened else end.start()


def test_only_atomic_groups_are_repeated_possessively():
    sources = {path: path.read_text(encoding="utf-8") for path in (PROJECT / "py").rglob("*.py")}
    found = [
        (path.name, source[at : at + 40]) for path, source in sources.items() for at in unsafe_groups(source)
    ]
    assert found == []


def test_the_check_finds_the_outer_group():
    assert list(unsafe_groups(r"a(?:[(]\((?>b)++c){1,9}+")) == [1]
