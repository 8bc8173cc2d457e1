"""Walks a kernel's syntax tree, working out constants as it goes and writing code for the rest."""

import ast
import builtins
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from playlife.compiler import wasm
from playlife.compiler.builder import Builder, Local, View, is_constant
from playlife.compiler.language import Intrinsic
from playlife.compiler.source import Source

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

Linker = Callable[[Builder, Source, list[Any]], Any]
"""Writes a call to a subroutine and gives its result."""


class Translator:
    """One function body, written into a builder: its own, or its caller's when inlined."""

    def __init__(self, out: Builder, link: Linker, source: Source, arguments: Sequence[Any]) -> None:
        if len(arguments) != len(source.parameters):
            raise TypeError(f"{source.function.__name__} takes {len(source.parameters)} arguments")
        self.out, self.link, self.source = out, link, source
        self.names: dict[str, Any] = {}
        self.variables: set[str] = set()
        self.loops: list[tuple[int, int]] = []
        self.result: Any = None
        self.exit = 0
        for name, argument in zip(source.parameters, arguments, strict=True):
            self.bind(name, argument)

    def run(self) -> Any:
        with self.out.block(wasm.BLOCK) as self.exit:
            returned = self.body(self.source.tree.body)
        if self.result is not None and not returned:
            raise self.source.error(self.source.tree, "a path through the function returns nothing")
        return self.result

    def body(self, statements: list[ast.stmt]) -> bool:
        """Gives whether the statements always return."""
        return any(self.guarded(self.statement, node) for node in statements)

    def value(self, node: ast.expr) -> Any:
        return self.guarded(self.expression, node)

    def guarded(self, translate: Callable[[Any], Any], node: ast.AST) -> Any:
        try:
            return translate(node)
        except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
            raise self.source.error(node, error) from error

    def bind(self, name: str, value: Any) -> None:
        if name in self.source.reassigned and name not in self.variables:
            self.names[name] = self.out.variable(value)
            self.variables.add(name)
        if name in self.variables:
            self.out.assign(self.names[name], value)
        else:
            self.names[name] = self.out.frozen(value)

    def assign(self, target: ast.expr, value: Any, scoped: bool = False) -> None:
        """`scoped` is for the variable of a written-out loop, which stays constant whatever its name."""
        match target:
            case ast.Name(name) if scoped:
                self.names[name] = value
                self.variables.discard(name)
            case ast.Name(name):
                self.bind(name, value)
            case ast.Tuple(targets):
                for inner, item in zip(targets, self.out.frozen(value), strict=True):
                    self.assign(inner, item, scoped)
            case ast.Subscript(array, index):
                self.out.store(self.value(array), self.value(index), value)
            case _:
                raise TypeError("only a name, a tuple or an element can be assigned to")

    def statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Expr(expression):
                self.value(expression)
            case ast.Assign([target], value):
                self.assign(target, self.value(value))
            case ast.AugAssign(ast.Subscript(array, index), op, value) if type(op) in OPERATORS:
                view, place = self.value(array), self.value(index)
                self.out.store(view, place, self.binary(op, self.out.load(view, place), self.value(value)))
            case ast.AugAssign(ast.Name(name), op, value) if type(op) in OPERATORS:
                self.bind(name, self.binary(op, self.names[name], self.value(value)))
            case ast.If(test, yes, no):
                condition = self.value(test)
                if not isinstance(condition, Local):
                    return self.body(yes if condition else no)
                with self.out.block(wasm.IF, condition):
                    returned = self.body(yes)
                    self.out.code += wasm.ELSE
                    return self.body(no) and returned
            case ast.While(test, body, []):
                self.loop(lambda: self.value(test), body)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), limits, []), body, []):
                self.counted_loop(name, [self.value(limit) for limit in limits], body)
            case ast.For(target, items, body, []):
                self.unrolled_loop(target, self.value(items), body)
            case ast.Break() | ast.Continue():
                self.out.jump(self.loops[-1][isinstance(node, ast.Continue)])
            case ast.Return(value):
                self.give(value and self.value(value))
                return True
            case _:
                raise TypeError(f"this {type(node).__name__} statement is not supported")
        return False

    def give(self, result: Any) -> None:
        if self.result is None and self.out.depth == self.exit:
            self.result = self.out.frozen(result)
            return
        if result is not None:
            self.result = self.result or self.out.variable(result)
            self.out.assign(self.result, result)
        self.out.jump(self.exit)

    def loop(self, test: Callable[[], Any], body: list[ast.stmt]) -> None:
        with self.out.block(wasm.BLOCK) as end, self.out.block(wasm.LOOP) as again:
            self.out.jump(end, unless=test())
            self.loops.append((end, again))
            self.body(body)
            self.loops.pop()
            self.out.jump(again)

    def counted_loop(self, name: str, limits: list[Any], body: list[ast.stmt]) -> None:
        start, stop, step = self.out.frozen((0, *limits, 1) if len(limits) == 1 else (*limits, 1)[:3])
        if not isinstance(step, int) or not step:
            raise TypeError("the step of a range must be a constant other than 0")
        counter = self.out.variable(start)
        self.out.assign(counter, start)

        def advance() -> Any:
            current = self.names[name] = self.out.frozen(counter)
            self.variables.discard(name)
            self.out.assign(counter, self.out.binary(operator.add, current, step))
            return self.out.binary(operator.lt if step > 0 else operator.gt, current, stop)

        self.loop(advance, body)
        self.names.pop(name, None)

    def unrolled_loop(self, target: ast.expr, items: Any, body: list[ast.stmt]) -> None:
        outer, self.loops = self.loops, []  # So that break and continue are refused, not misdirected.
        for item in self.out.frozen(tuple(items)):
            self.assign(target, item, scoped=True)
            if self.body(body):
                break
        self.loops = outer

    def binary(self, op: ast.AST, left: Any, right: Any) -> Any:
        return self.out.binary(OPERATORS[type(op)], left, right)

    def expression(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                for scope in (self.names, self.source.function.__globals__, vars(builtins)):
                    if name in scope:
                        return scope[name]
                raise LookupError(f"{name} is not defined")
            case ast.Tuple(items):
                return tuple(self.values(items))
            case ast.Attribute(owner, name):
                return getattr(self.value(owner), name)
            case ast.Subscript(owner, index):
                return self.subscript(self.value(owner), index)
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return self.binary(op, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Invert(), operand):
                return ~self.value(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return self.binary(ast.Sub(), 0, self.value(operand))
            case ast.UnaryOp(ast.Not(), operand):
                flag = self.value(operand)
                return self.binary(ast.Eq(), flag, 0) if isinstance(flag, Local) else not flag
            case ast.Compare(first, ops, rest) if all(type(op) in OPERATORS for op in ops):
                terms = self.values([first, *rest])
                tests = [self.binary(op, *terms[i : i + 2]) for i, op in enumerate(ops)]
                return reduce(lambda left, right: self.binary(ast.BitAnd(), left, right), tests)
            case ast.BoolOp(op, [first, *rest]):
                left = self.value(first)
                later = ast.copy_location(ast.BoolOp(op, rest), node) if rest[1:] else rest[0]
                branches = [lambda: left, lambda: self.value(later)]
                return self.either(left, *(branches if isinstance(op, ast.Or) else branches[::-1]))
            case ast.IfExp(test, yes, no):
                return self.either(self.value(test), lambda: self.value(yes), lambda: self.value(no))
            case ast.GeneratorExp(item, [ast.comprehension(target, items, [])]):
                return self.generated(item, target, self.value(items))
            case ast.Call(callee, arguments, []):
                return self.call(self.value(callee), self.values(arguments))
        raise TypeError(f"this {type(node).__name__} expression is not supported")

    def values(self, nodes: list[ast.expr]) -> list[Any]:
        groups = (self.value(n.value) if isinstance(n, ast.Starred) else [self.value(n)] for n in nodes)
        return [value for group in groups for value in group]

    def subscript(self, owner: Any, index: ast.expr) -> Any:
        if not isinstance(index, ast.Slice):
            place = self.value(index)
            return self.out.load(owner, place) if isinstance(owner, View) else owner[place]
        start, stop, step = (part and self.value(part) for part in (index.lower, index.upper, index.step))
        if not isinstance(owner, View):
            return owner[start:stop:step]
        if index.upper or index.step:
            raise TypeError("a slice of an array has only a start")
        return self.out.rest(owner, start)

    def either(self, condition: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        if not isinstance(condition, Local):
            return yes() if condition else no()
        with self.out.block(wasm.IF, condition):
            first = yes()
            result = self.out.variable(first)
            self.out.assign(result, first)
            self.out.code += wasm.ELSE
            self.out.assign(result, no())
        return result

    def generated(self, item: ast.expr, target: ast.expr, sources: Any) -> tuple[Any, ...]:
        names, variables = dict(self.names), set(self.variables)
        items = []
        for source in sources:
            self.assign(target, source, scoped=True)
            items.append(self.value(item))
        self.names, self.variables = names, variables
        return tuple(items)

    def call(self, callee: Any, arguments: list[Any]) -> Any:
        if isinstance(callee, Source):
            if callee.inline:
                return Translator(self.out, self.link, callee, arguments).run()
            return self.link(self.out, callee, arguments)
        if isinstance(callee, Intrinsic):
            if isinstance(callee.code, str):
                return getattr(self.out, callee.code)(*arguments)
            return self.out.apply(callee.code, callee.kinds, *arguments)
        if callee in (min, max) and not is_constant(tuple(arguments)):
            order = operator.lt if callee is min else operator.gt
            return reduce(lambda a, b: self.out.choose(self.out.binary(order, a, b), a, b), arguments)
        is_method = hasattr(callee, "__func__")
        is_record = isinstance(callee, type) and issubclass(callee, tuple)
        if is_method or is_record or callee in (len, zip, enumerate) or is_constant(tuple(arguments)):
            if callee in (print, range):
                raise TypeError(f"{callee.__name__} cannot be used here")
            return callee(*arguments)
        raise TypeError(f"{getattr(callee, '__name__', callee)} is not a kernel")
