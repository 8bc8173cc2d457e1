"""Reads a package's source to find which of its files each import needs."""

import ast
import math
from collections.abc import Container, Iterator

from playlife.app.site.archives import Files
from playlife.app.site.cache import SiteError


def module_name(path: str) -> str:
    folder, _, file = path.rpartition("/")
    return f"{folder}/{file.partition('.')[0]}".strip("/").removesuffix("/__init__").replace("/", ".")


def lineage(name: str) -> list[str]:
    """A module and its parent packages: "a.b.c" gives ["a", "a.b", "a.b.c"]."""
    parts = name.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def parse(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise SiteError(f"{path}, line {error.lineno}: {error.msg}") from error


class Imports:
    """A package's import graph. Imports inside functions are left out, as they do not run at load time."""

    def __init__(self, package: Files) -> None:
        self._imports = {
            module_name(path): set(_at_load(parse(path, source)))
            for path, source in package.items()
            if path.endswith(".py")
        }
        # A folder that holds only data is a namespace package, which imports nothing.
        for folder in {_folder_name(path) for path in package if not path.endswith((".py", ".pyc"))}:
            self._imports.setdefault(folder, set())

    def reached(self, entry: str, skipped: Container[str] = ()) -> set[str]:
        """The names that importing `entry` imports, those of libraries included, without going through `skipped`."""
        found: set[str] = set()
        waiting = [entry]
        while waiting:
            for name in set(lineage(waiting.pop())) - found:
                if name not in skipped:
                    found.add(name)
                    waiting += self._imports.get(name, ())
        return found

    def split(
        self, entry: str, files: Files, shared_from: float = math.inf
    ) -> tuple[Files, dict[str, Files]]:
        """The files that `entry` needs, and for each other module the further files that it needs.

        A module that needs over `shared_from` bytes is left out for modules in other packages, and for those inside
        it. They fetch it when they import it, so it is not stored many times over.
        """
        owners = {path: self._owner(path) for path in files}

        def files_of(modules: set[str]) -> Files:
            return {path: content for path, content in files.items() if owners[path] in modules}

        first = self.reached(entry)
        later = {name: files_of(self.reached(name) - first) for name in self._imports if name not in first}
        large = {name for name, needed in later.items() if sum(map(len, needed.values())) > shared_from}
        for name in large:
            neighbours = (name, name.rpartition(".")[0])
            skipped = {each for each in large if each != name and each.rpartition(".")[0] not in neighbours}
            brought = self.reached(neighbours[1]) - {name}  # Python imports a module's package first.
            later[name] = files_of(self.reached(name, skipped) - first - brought)
        return files_of(first), later

    def _owner(self, path: str) -> str:
        """Bytecode goes with its source, and data with the folder that holds it."""
        code = path.endswith((".py", ".pyc"))
        name = module_name(path.replace("__pycache__/", "")) if code else _folder_name(path)
        return [each for each in lineage(name) if each in self._imports][-1]


def _folder_name(path: str) -> str:
    return path.rpartition("/")[0].replace("/", ".")


def _at_load(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(str(module), aliases, 0):
            yield from (f"{module}.{alias.name}" for alias in aliases)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.expr() | ast.If(ast.Name("TYPE_CHECKING")):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _at_load(child)
