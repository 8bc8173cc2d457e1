"""Translates expressions, working out constants as it goes and writing code for the rest."""

import ast
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from playlife.compiler import arithmetic, wasm
from playlife.compiler.language import Intrinsic
from playlife.compiler.scope import Scope
from playlife.compiler.source import CompileError, Source
from playlife.compiler.values import Local, RunTime, View, is_constant

OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
REARRANGING = (len, zip, enumerate)
"""Built-in functions that never look at the items of a tuple, which may therefore be run-time values."""

EAGER = (tuple, min, max)
"""The functions that may be given a generator. They use it up at once, as compiling it does."""

KernelCall = Callable[[Source, list[Any]], Any]
"""Inlines a kernel or calls a subroutine, and returns its result."""


class Expressions:
    """Translates the expressions of one function body into values."""

    def __init__(self, scope: Scope, call_kernel: KernelCall) -> None:
        self.scope = scope
        self.out = scope.out
        self.call_kernel = call_kernel

    def value(self, node: ast.expr) -> Any:
        # The same as `Source.blaming`, without its cost at every node.
        try:
            if isinstance(node, ast.Name):  # Half of all nodes are names, and `match` is slow.
                return self.scope.look_up(node.id)
            return self._translate(node)
        except CompileError:
            raise
        except Exception as error:
            raise self.scope.source.error(node, error) from error

    def values(self, nodes: list[ast.expr]) -> list[Any]:
        found: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                found.extend(self.items(node.value))
            else:
                found.append(self.value(node))
        return found

    def items(self, node: ast.expr) -> Any:
        """The value of an expression whose items are all taken at once, so that it may be a generator."""
        match node:
            case ast.GeneratorExp(item, [ast.comprehension(target, sources, [])]):
                outer_names = dict(self.scope.names)
                found = []
                for source in self.value(sources):
                    self.unpack(target, source, self.scope.define)
                    found.append(self.value(item))
                self.scope.names = outer_names
                return tuple(found)
        return self.value(node)

    def unpack(self, target: ast.expr, value: Any, bind: Callable[[str, Any], None]) -> None:
        match target:
            case ast.Name(name):
                bind(name, value)
            case ast.Tuple(targets):
                items = self.out.frozen(tuple(value))
                if len(items) != len(targets):
                    raise ValueError(f"expected {len(targets)} values to unpack, found {len(items)}")
                for inner, item in zip(targets, items, strict=True):
                    self.unpack(inner, item, bind)
            case ast.Subscript(array, index):
                self.out.store(self.value(array), self.value(index), value)
            case _:
                raise TypeError("only a name, a tuple or an element can be assigned to")

    def binary(self, op: ast.AST, left: Any, right: Any) -> Any:
        if type(op) not in OPERATORS:
            raise TypeError(f"the {type(op).__name__} operator is not supported")
        return arithmetic.operate(self.out, OPERATORS[type(op)], left, right)

    def call(self, callee: Any, nodes: list[ast.expr]) -> Any:
        takes_items = callee in EAGER and len(nodes) == 1 and not isinstance(nodes[0], ast.Starred)
        arguments = [self.items(nodes[0])] if takes_items else self.values(nodes)
        if isinstance(callee, Source):
            return self.call_kernel(callee, arguments)
        if isinstance(callee, Intrinsic):
            if isinstance(callee.code, str):
                return getattr(self.out, callee.code)(*arguments)
            return self.out.apply_to_bits(callee.code, callee.signature, *arguments)
        if callee in (min, max):
            numbers = arguments[0] if len(arguments) == 1 else arguments
            return reduce(partial(arithmetic.extreme, self.out, callee), numbers)
        return self._call_python(callee, tuple(arguments))

    def _call_python(self, callee: Any, arguments: tuple[Any, ...]) -> Any:
        if callee in (print, range):
            raise TypeError(f"{callee.__name__} cannot be used here")
        if isinstance(callee, type) and issubclass(callee, tuple):
            return callee(*arguments)
        is_method = hasattr(callee, "__func__")
        if is_method or callee in REARRANGING or is_constant(arguments):
            return callee(*(arguments if callee is len else self.out.frozen(arguments)))
        raise TypeError(f"{getattr(callee, '__name__', callee)} is not a kernel")

    def _translate(self, node: ast.expr) -> Any:
        match node:
            case ast.BinOp():
                return self.binary(node.op, self.value(node.left), self.value(node.right))
            case ast.Call() if not node.keywords:
                return self.call(self.value(node.func), node.args)
            case ast.Constant(value):
                return value
            case ast.Tuple(items):
                return tuple(self.values(items))
            case ast.Attribute(owner, name):
                return _attribute(self.value(owner), name)
            case ast.Subscript(owner, ast.Slice() as bounds):
                return self._slice(self.value(owner), bounds)
            case ast.Subscript(owner, index):
                return self._element(self.value(owner), self.value(index))
            case ast.UnaryOp(ast.Invert(), operand):
                return ~self.value(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return self.binary(ast.Sub(), 0, self.value(operand))
            case ast.UnaryOp(ast.Not(), operand):
                flag = self.value(operand)
                return self.binary(ast.Eq(), flag, 0) if isinstance(flag, Local) else not flag
            case ast.Compare(first, ops, terms):
                return self._compare(self.value(first), ops, terms)
            case ast.BoolOp(op, terms):
                return self._short_circuit(op, terms)
            case ast.IfExp(test, yes, no):
                return self._either(self.value(test), lambda: self.value(yes), lambda: self.value(no))
            case ast.Call():
                raise TypeError("keyword arguments are not supported")
            case ast.GeneratorExp():
                raise TypeError(
                    "a generator has one `for` and no `if`, and goes straight into tuple, min or max"
                )
        raise TypeError(f"this {type(node).__name__} expression is not supported")

    def _element(self, owner: Any, index: Any) -> Any:
        if isinstance(owner, View):
            return self.out.load(owner, index)
        if not is_constant(index):
            raise TypeError("only an array can have a run-time index")
        return owner[index]

    def _slice(self, owner: Any, bounds: ast.Slice) -> Any:
        nodes = bounds.lower, bounds.upper, bounds.step
        start, stop, step = (None if node is None else self.value(node) for node in nodes)
        if not isinstance(owner, View):
            return owner[start:stop:step]
        if start is None or stop is not None or step is not None:
            raise TypeError("a slice of an array has only a start")
        return self.out.rest(owner, start)

    def _compare(self, left: Any, ops: list[ast.cmpop], terms: list[ast.expr]) -> Any:
        right = self.value(terms[0])
        holds = self.binary(ops[0], left, right)
        if len(ops) == 1:
            return holds
        rest = partial(self._compare, right, ops[1:], terms[1:])
        if isinstance(holds, Local) and all(map(_is_harmless, terms[1:])):
            return holds & rest()
        return self._either(holds, rest, lambda: False)

    def _short_circuit(self, op: ast.boolop, terms: list[ast.expr]) -> Any:
        first = self.value(terms[0])
        if len(terms) == 1:
            return first
        rest = partial(self._short_circuit, op, terms[1:])
        if isinstance(op, ast.Or):
            return self._either(first, lambda: first, rest)
        return self._either(first, rest, lambda: first)

    def _either(self, condition: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        if not isinstance(condition, Local):
            return yes() if condition else no()
        with self.out.block(wasm.IF, condition):
            first = yes()
            result = self.out.variable(first)
            self.out.assign(result, first)
            self.out.code += wasm.ELSE
            self.out.assign(result, no())
        return result


def _attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, RunTime):
        raise AttributeError(f"numbers and arrays have no {name} in a kernel")
    return getattr(owner, name)


def _is_harmless(node: ast.expr) -> bool:
    """Whether it is safe to evaluate a term that Python would short-circuit. Doing so saves a branch."""
    if isinstance(node, ast.Attribute):
        return _is_harmless(node.value)
    return isinstance(node, ast.Name | ast.Constant)
