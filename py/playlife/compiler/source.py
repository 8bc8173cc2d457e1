"""Finds a kernel's syntax tree."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any


class CompileError(Exception):
    """A kernel steps outside the subset. The message gives the file and line."""


class Source:
    """A function to be compiled. Other kernels inline it, or call it if it is a subroutine."""

    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        self.function = function
        self.inline = inline
        self.path = Path(function.__globals__["__file__"]).with_suffix(".py")

    @cached_property
    def tree(self) -> ast.FunctionDef:
        # Parsing one function, not its whole file, keeps unused kernels off the start-up path.
        first = self.function.__code__.co_firstlineno
        lines = _lines(self.path)
        last = first + 1
        while last < len(lines) and lines[last][:1] in ("", " ", ")"):
            last += 1
        definition = ast.parse("\n" * (first - 1) + "\n".join(lines[first - 1 : last])).body[0]
        assert isinstance(definition, ast.FunctionDef)
        return definition

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """Each parameter's annotation, in order."""
        code = self.function.__code__
        names = code.co_varnames[: code.co_argcount]
        if (
            code.co_kwonlyargcount
            or self.function.__defaults__
            or {*names} - {*self.function.__annotations__}
        ):
            raise self.error(self.tree, "parameters must be positional and annotated, with no defaults")
        return {name: self.function.__annotations__[name] for name in names}

    @cached_property
    def reassigned(self) -> set[str]:
        """The names that are given a value in more than one place."""
        counts = Counter(self.parameters.keys())
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                counts[node.id] += 1
        return {name for name, count in counts.items() if count > 1}

    def error(self, node: ast.AST, cause: object) -> CompileError:
        return CompileError(f"{self.path.name}, line {getattr(node, 'lineno', 0)}: {cause}")


@cache
def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
