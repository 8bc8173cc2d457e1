"""Finds a kernel's syntax tree."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

# Flags of a code object. `inspect` has them too, but is heavy to import.
CO_VARARGS = 0x04
CO_VARKEYWORDS = 0x08
CO_GENERATOR = 0x20


class CompileError(Exception):
    """A kernel uses Python that cannot be compiled. The message gives the file and line."""


class Source:
    """A function to be compiled. Other kernels inline it, or call it if it is a subroutine."""

    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        self.function = function
        self.inline = inline
        self.path = Path(function.__globals__["__file__"]).with_suffix(".py")

    @cached_property
    def tree(self) -> ast.FunctionDef:
        code = self.function.__code__
        lines = _lines(self.path)
        first = code.co_firstlineno
        if first > len(lines) or not lines[first - 1].startswith(("@", "def ")):
            raise self._error_at(first, "a kernel must be a plain function at the top level of its file")
        definition = _statement_at(lines, first)
        if not isinstance(definition, ast.FunctionDef) or definition.name != code.co_name:
            raise self._error_at(first, f"expected the plain function {code.co_name}")
        if code.co_flags & CO_GENERATOR:
            raise self.error(definition, "a kernel cannot yield")
        return definition

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """Each parameter's annotation, in order."""
        code, annotations = self.function.__code__, self.function.__annotations__
        names = code.co_varnames[: code.co_argcount]
        has_others = code.co_kwonlyargcount or code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)
        if has_others or self.function.__defaults__ or not all(name in annotations for name in names):
            raise self.error(self.tree, "parameters must be positional and annotated, with no defaults")
        return {name: annotations[name] for name in names}

    @cached_property
    def assignments(self) -> Counter[str]:
        """For each of the function's own names, in how many places it is given a value."""
        return Counter([*self.parameters, *assigned_names(self.tree.body)])

    @contextmanager
    def blaming(self, node: ast.AST) -> Iterator[None]:
        """Report any error inside as a CompileError at the node's line. Evaluating constants can raise anything."""
        try:
            yield
        except CompileError:
            raise
        except Exception as error:
            raise self.error(node, error) from error

    def error(self, node: ast.AST, cause: object) -> CompileError:
        return self._error_at(getattr(node, "lineno", 0), cause)

    def _error_at(self, line: int, cause: object) -> CompileError:
        return CompileError(f"{self.path.name}, line {line}: {cause}")


def assigned_names(statements: Iterable[ast.stmt]) -> Iterator[str]:
    """The name assigned by each assignment, with repeats."""
    for statement in _nested(statements):
        match statement:
            case ast.Assign(targets):
                for target in targets:
                    yield from names_in(target)
            case ast.AugAssign(target) | ast.For(target):
                yield from names_in(target)


def loop_variables(statements: Iterable[ast.stmt]) -> Iterator[str]:
    for statement in _nested(statements):
        if isinstance(statement, ast.For):
            yield from names_in(statement.target)


def names_in(target: ast.expr) -> list[str]:
    if isinstance(target, ast.Tuple):
        return [name for item in target.elts for name in names_in(item)]
    return [target.id] if isinstance(target, ast.Name) else []


def _nested(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        yield statement
        if isinstance(statement, ast.If | ast.While | ast.For):
            yield from _nested(statement.body + statement.orelse)


def _statement_at(lines: list[str], first: int) -> ast.stmt | None:
    """Parsing one function, not its whole file, keeps unused kernels off the start-up path."""
    blank_lines = "\n" * (first - 1)
    for end in range(first, len(lines) + 1):
        if end == len(lines) or _may_begin_statement(lines[end]):
            try:
                return ast.parse(blank_lines + "\n".join(lines[first - 1 : end])).body[0]
            except SyntaxError:
                continue  # The cut fell after a decorator or a backslash, or inside brackets or a string.
    return None


def _may_begin_statement(line: str) -> bool:
    return bool(line) and not line[0].isspace() and not line.startswith(("#", ")"))


@cache
def _lines(path: Path) -> list[str]:
    # `splitlines` also cuts at characters that end no line of Python, such as a form feed.
    return path.read_text(encoding="utf-8").split("\n")
