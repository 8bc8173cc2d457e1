"""Removes comments from the page's Python, which the browser downloads as source."""

import functools
import io
import tokenize
from itertools import pairwise

_BEFORE_A_STATEMENT = (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


@functools.cache  # A module is in every bundle that needs it.
def without_comments(source: str) -> str:
    """Drop comments and empty the docstrings. Line numbers stay the same, for tracebacks."""
    lines = source.split("\n")
    previous = tokenize.NEWLINE
    for token, following in pairwise(tokenize.generate_tokens(io.StringIO(source).readline)):
        (first, column), (last, _) = token.start, token.end
        ends_line = following.type == tokenize.NEWLINE
        if token.type == tokenize.COMMENT:
            lines[first - 1] = lines[first - 1][:column].rstrip()
        elif token.type == tokenize.STRING and previous in _BEFORE_A_STATEMENT and ends_line:
            lines[first - 1 : last] = [lines[first - 1][:column] + '""', *[""] * (last - first)]
        if token.type not in (tokenize.COMMENT, tokenize.NL):
            previous = token.type
    return "\n".join(lines)
