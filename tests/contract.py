"""What mypy cannot check in the page: the ids, modules, lab settings and `data-send` that it names in strings.

Each check takes the project's files by path, and yields what is wrong.
"""

import ast
import html
import importlib
import json
import re
from collections import defaultdict
from functools import cache
from itertools import product

from paths import PROJECT
from playlife.app.board.decoding import decode
from playlife.app.lab_catalogue import LABS
from playlife.app.messages.protocol import ProtocolError, type_of
from playlife.app.messages.tools import FROM_BUTTONS

PAGE = "py/playlife/app/page/"
ANY = "*"  # For a part of a string that is known only at run time.


def project_files():
    paths = [PROJECT / "index.html", *PROJECT.glob("static/**/*.html"), *PROJECT.glob("static/**/*.js")]
    paths += PROJECT.glob(PAGE + "**/*.py")
    return {path.relative_to(PROJECT).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def problems(files):
    modules = {path: parsed(source) for path, source in files.items() if path.endswith(".py")}
    return [*_ids(files, modules), *_late_modules(modules), *_lab_settings(modules), *_buttons(files)]


def last_name(node):
    """The `c` of `a.b.c` or of `c`. None for any other kind of expression."""
    return getattr(node, "attr", None) or getattr(node, "id", None)


@cache
def parsed(source):
    return Module(source)


class Module:
    def __init__(self, source):
        self.tree = ast.parse(source)
        self._parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.functions = [node for node in self._parents if isinstance(node, ast.FunctionDef)]
        self._calls = defaultdict(list)
        for node in self._parents:
            if isinstance(node, ast.Call):
                self._calls[last_name(node.func)].append(node)

    def calls(self, name):
        return self._calls[name]

    def arguments(self, name, place=0):
        """Every string that may be passed in that place to a function of that name."""
        calls = [call for call in self.calls(name) if len(call.args) > place]
        return {string for call in calls for string in self.strings(call.args[place])}

    def strings(self, node):
        """What an expression may be, following loops over literals and the module's own calls."""
        match node:
            case ast.Constant(str(value)):
                return {value}
            case ast.IfExp(_, body, otherwise):
                return self.strings(body) | self.strings(otherwise)
            case ast.BinOp(left, ast.Add(), right):
                return {a + b for a, b in product(self.strings(left), self.strings(right))}
            case ast.JoinedStr(parts):
                return set(map("".join, product(*(self.strings(part) for part in parts))))
            case ast.FormattedValue(value):
                return self.strings(value)
            case ast.Name():
                return self._bound_to(node) or {ANY}
        return {ANY}

    def _bound_to(self, name):
        scope = name
        while scope := self._parents.get(scope):
            for loop in [scope] if isinstance(scope, ast.For) else getattr(scope, "generators", []):
                targets = [ast.unparse(each) for each in getattr(loop.target, "elts", [loop.target])]
                if name.id in targets:
                    items = self._items(loop.iter)
                    if len(targets) > 1:
                        items = [item.elts[targets.index(name.id)] for item in items if hasattr(item, "elts")]
                    return {string for item in items for string in self.strings(item)}
            if isinstance(scope, ast.FunctionDef):
                parameters = [each.arg for each in scope.args.args if each.arg != "self"]
                if name.id in parameters:
                    return self.arguments(scope.name, parameters.index(name.id))
        return set()

    def _items(self, node):
        for statement in self.tree.body:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == ast.unparse(node):
                node = statement.value
        return getattr(node, "elts", [])


def _matches(first, second):
    """Either may have unknown parts."""
    return any(
        re.fullmatch(".+".join(map(re.escape, pattern.split(ANY))), other)
        for pattern, other in ((first, second), (second, first))
    )


def _ids(files, modules):
    present = {
        name for path in files if path.endswith(".html") for name in re.findall(r' id="([^"]+)"', files[path])
    }
    present.add("manifest")  # The build adds it.
    for module in modules.values():
        made = [each.value for call in module.calls("element") for each in call.keywords if each.arg == "id"]
        # Each lab's root is made by its name, which must not pass for every id that begins with "lab-".
        present |= {name for value in made for name in module.strings(value)} - {ANY, "lab-" + ANY}
    for path, source in files.items():
        if module := modules.get(path):
            wanted = (
                module.arguments("by_id") | module.arguments("on_click") | module.arguments("show_figure")
            )
            for method, place in (
                ("querySelector", 0),
                ("querySelectorAll", 0),
                ("matches", 0),
                ("is_within", 1),
            ):
                wanted |= set(re.findall(r"#([\w-]+)", " ".join(module.arguments(method, place))))
        else:
            wanted = set(re.findall(r'\b(?:element|getElementById)\("([^"]+)"\)', source))
            wanted |= set(
                re.findall(r' (?:for|popovertarget|aria-controls|aria-labelledby)="([^"]+)"', source)
            )
        for name in sorted(wanted - present):
            if not any(_matches(name, each) for each in present):
                yield f"{path}: no element has the id {name}"


def _late_modules(modules):
    for path, module in modules.items():
        for function in module.functions:
            imported = [node.module for node in function.body if isinstance(node, ast.ImportFrom)]
            fetched = [call.args[0].value for call in module.calls("lazy") if call in function.decorator_list]
            if imported != fetched and (fetched or not set(imported) <= module.arguments("fetch")):
                yield f"{path}: {function.name} fetches {fetched}, but imports {imported}"
    for lab in LABS:
        if f"{PAGE}labs/{lab}.py" not in modules:
            yield f"The lab {lab} has no controls"


def _lab_settings(modules):
    for lab in LABS:
        module = modules[f"{PAGE}labs/{lab}.py"]
        named = {each.arg for call in module.calls("change") for each in call.keywords if each.arg}
        named |= module.arguments("number", 1) | module.arguments("choice", 1)
        for node in ast.walk(module.tree):
            if isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith("settings"):
                named |= module.strings(node.slice)
        known = importlib.import_module(f"playlife.app.board.labs.{lab}").EXPERIMENT.DEFAULTS
        for name in sorted(named - {ANY, *known}):
            yield f"The lab {lab} has no setting {name}"


def _buttons(files):
    kinds = {type_of(kind): kind for kind in FROM_BUTTONS}
    for path, source in files.items():
        for tag in re.findall(r"<\w[^<>]* data-send=[^<>]*>", source):
            name, value = re.search(r'data-send="([^"]*)"', tag)[1], re.search(r" value='([^']*)'", tag)
            try:
                decode(kinds[name], json.loads(html.unescape(value[1])) if value else {})
            except (KeyError, ProtocolError) as error:
                yield f"{path}: data-send {name}: {error}"
