"""Every sentence that a visitor can read, found in the source. Run it to list those with no translation."""

import ast
import json
import re
import runpy
import sys
from html.parser import HTMLParser
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
TRANSLATIONS = PROJECT / "static" / "translations" / "zh-CN"
MACHINES = "py/playlife/catalogue/machines"
SPEAKERS = {"text", "sentence", "notice", "announce", "PatternError", "MemoryBudgetError", "UnknownRuleError"}
SPEAKERS |= {"PatternWarning"}
DESKTOP_ONLY = re.compile(r"playlife/(app/site/|commands/|public/(api|soups)\.py|.*/distribute\.py)")
SPOKEN_ATTRIBUTES = {"title", "aria-label", "placeholder", "alt", "label"}
SILENT_TAGS = {"script", "style", "kbd", "code", "svg", "textarea"}
VOID_TAGS = {"meta", "link", "img", "input", "hr", "br", "source"}


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self._silent, self._sense = [], [False], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        silent = self._silent[-1] or ("translate", "no") in attrs
        spoken = SPOKEN_ATTRIBUTES | ({"value"} if ("data-example", None) in attrs else set())
        self.found += [value for name, value in attrs if name in spoken and not silent]
        self._sense = "".join(f"|{value}" for name, value in attrs if name == "data-sense")
        if tag not in VOID_TAGS:
            self._silent.append(silent or tag in SILENT_TAGS)

    def handle_endtag(self, tag):
        self._sense = ""
        if tag not in VOID_TAGS:
            self._silent.pop()

    def handle_data(self, data):
        if not self._silent[-1]:
            self.found.append(" ".join(data.split()) + self._sense)


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def _in_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).split(".")[-1] in SPEAKERS:
            yield from _literals(node.args[0])


def _in_script(source):
    return [json.loads(literal) for literal in re.findall(r'\bsay\(\s*("(?:[^"\\]|\\.)*")', source)]


def _has_words(sentence):
    """Or a unit, as in `1-D` and `{count}/s`, or a mark between values, which Chinese writes its own way."""
    return re.search(r"[A-Za-z]{2}|\d-D|#/s|#”?[:,] #", re.sub(r"\{[^{}]*\}", "#", sentence))


def _of_machines():
    for tour in sorted((PROJECT / MACHINES).glob("*/tour.txt")):
        yield from filter(_has_words, re.findall(r'"([^"]+)"', tour.read_text(encoding="utf-8")))
    for machine in json.loads((PROJECT / MACHINES / "catalogue.json").read_bytes()):
        yield machine["name"].lower() + "|name"
        yield from (alias.lower() + "|alias" for alias in machine["aliases"])
        yield machine["summary"]


def _of_console():
    """The lines of its examples, the rule's and the lab's, that have a comment, or print words."""
    examples = runpy.run_path(str(PROJECT / "py/playlife/app/page/console/examples.py"))["EXAMPLES"]
    source = ast.parse((PROJECT / "py/playlife/labs/own_code/examples.py").read_bytes())
    lab = "\n".join(
        code for node in source.body if isinstance(node, ast.Assign) for code in _literals(node.value)
    )
    rules = runpy.run_path(str(PROJECT / "py/playlife/app/page/own_rule/examples.py"))["EXAMPLES"]
    return [
        line
        for code in (*examples.values(), *rules.values(), lab)
        for line in code.split("\n")
        if re.search(r'# |print\("', line)
    ]


def sentences():
    """Each sentence, with the first file that has it."""
    readers = {".py": _in_python, ".html": lambda source: Markup(source).found, ".js": _in_script}
    found = dict.fromkeys(_of_machines(), MACHINES) | dict.fromkeys(_of_console(), "page/console")
    for path in [
        PROJECT / "index.html",
        *sorted(PROJECT.glob("static/**/*")),
        *sorted(PROJECT.glob("py/**/*")),
    ]:
        name = path.relative_to(PROJECT).as_posix()
        if path.suffix in readers and not DESKTOP_ONLY.search(name):
            for each in readers[path.suffix](path.read_text(encoding="utf-8")):
                if _has_words(each):
                    found.setdefault(each, name)
    return found


def translations():
    """Each file's translations, by its name."""
    return {path.name: json.loads(path.read_bytes()) for path in sorted(TRANSLATIONS.glob("*.json"))}


if __name__ == "__main__":
    known = {sentence for table in translations().values() for sentence in table}
    for sentence, name in sentences().items():
        if sentence not in known and re.search(sys.argv[1] if sys.argv[1:] else "", name):
            print(name.removeprefix("py/playlife/"), json.dumps(sentence, ensure_ascii=False))
