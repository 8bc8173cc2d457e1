"""CodeMirror, taken from PyScript's package, with a module that exports what the page's editor uses."""

import re

from playlife.app.site.archives import Files
from playlife.app.site.runtime import Package

ENTRY = "codemirror.js"
# PyScript's bundler shortens the names that two of these files export. Check them when its pin changes.
_EXPORTS = {
    "codemirror_state": "Compartment, EditorState",
    "codemirror_view": "E as EditorView, a as Decoration, i as lineNumbers, k as keymap, m as highlightSpecialChars",
    "codemirror_language": "a as indentOnInput, b as syntaxHighlighting, c as bracketMatching, "
    "d as defaultHighlightStyle, i as indentUnit, t as tags",
    "codemirror_commands": "defaultKeymap, history, historyKeymap, indentLess, indentMore",
    "codemirror_lang-python": "python",
}


def files(pyscript: Package) -> Files:
    """The entry module, and every file that it imports directly or indirectly."""
    dist = {path.removeprefix("dist/"): content for path, content in pyscript.files.items()}
    lines = []
    for stem, names in _EXPORTS.items():
        (file,) = (path for path in dist if path.startswith(f"{stem}-") and path.endswith(".js"))
        lines.append(f'export {{ {names} }} from"./{file}";\n')
    found = {ENTRY: "".join(lines).encode()}
    waiting = [ENTRY]
    while waiting:
        for name in re.findall(r'(?:from|import)"\./([\w-]+\.js)"', found[waiting.pop()].decode()):
            if name not in found:
                found[name] = dist[name]
                waiting.append(name)
    return found
