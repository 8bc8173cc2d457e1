"""Turns a Python file into text for the page's editor. Nothing here runs the code."""

import re

from playlife.app.board.context import BoardContext
from playlife.app.messages.editor import CodeRead, ReadCode
from playlife.errors import PatternError
from playlife.formats.text import decode

LARGEST_CODE = 256 << 10  # In characters. All the user's code shares the few megabytes of local storage.


def attach(context: BoardContext) -> None:
    def read(sent: ReadCode) -> None:
        code = _decoded(sent.name, sent.data)
        context.channel.send(CodeRead(kind=sent.kind or _kind_of(code), name=sent.name, code=code))

    context.channel.on(ReadCode, read)


def _decoded(name: str, data: bytes) -> str:
    try:
        code = decode(data)
    except PatternError:
        raise PatternError("{name} is not a text file of Python code.", name=name) from None
    if len(code) > LARGEST_CODE:
        raise PatternError(
            "{name} is over the editor's limit of {limit} KiB.", name=name, limit=LARGEST_CODE >> 10
        )
    if not code.strip():
        raise PatternError("{name} has no code in it.", name=name)
    return code


def _kind_of(code: str) -> str:
    """Which editor the code belongs in, judged by its unindented lines."""
    if re.search(r"^(?!def |\s)[^#\n\"']*\bboard\s*(\.|\|?=)", code, re.M):
        return "console"
    if re.search(r"^def step\(", code, re.M):
        return "lab"
    return "rule" if re.search(r"^def (rule\(|\w+\(\s*cell\b)", code, re.M) else "console"
