"""Translates a kernel's statements."""

import ast
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args, get_origin

from playlife.compiler import wasm
from playlife.compiler.builder import Builder
from playlife.compiler.expressions import Expressions
from playlife.compiler.intervals import Interval
from playlife.compiler.language import Intrinsic, Long
from playlife.compiler.scope import Scope
from playlife.compiler.source import Source, assigned_names
from playlife.compiler.values import LIMITS, Local, interval_of, kind_of, rebuilt

Linker = Callable[[Builder, Source, list[Any]], Any]
"""Writes a call to a subroutine and returns its result."""


class LoopLabels(NamedTuple):
    """Where `break` and `continue` go."""

    end: int
    onward: int


class Translator:
    """Translates one function body into a builder, which is the caller's if the function is inlined.

    The methods for statements return whether they always jump away, so that what follows is never reached.
    """

    def __init__(self, out: Builder, link: Linker, source: Source, arguments: Sequence[Any]) -> None:
        if len(arguments) != len(source.parameters):
            raise TypeError(f"{source.function.__name__} takes {len(source.parameters)} arguments")
        self.out = out
        self.link = link
        self.source = source
        self.scope = Scope(out, source)
        self.expressions = Expressions(self.scope, self.call_kernel)
        self.value = self.expressions.value
        self.innermost: LoopLabels | None = None
        self.result: Any = None
        self.has_bare_return = False
        self.exit = 0
        for (name, annotation), argument in zip(source.parameters.items(), arguments, strict=True):
            self.scope.assign(name, self.widened(argument, annotation))

    def run(self) -> Any:
        with self.out.block(wasm.BLOCK) as self.exit:
            always_returns = self.body(self.source.tree.body)
        if self.result is not None and (self.has_bare_return or not always_returns):
            raise self.source.error(self.source.tree, "a path through the function returns nothing")
        return self.result

    def call_kernel(self, callee: Source, arguments: list[Any]) -> Any:
        if callee.inline:
            return Translator(self.out, self.link, callee, arguments).run()
        return self.link(self.out, callee, arguments)

    def widened(self, value: Any, annotation: Any) -> Any:
        """With a `Long` wherever the annotation has one, so that inlining does not change a width."""
        if annotation == Long:
            return self.out.widen(value)
        if not isinstance(value, tuple):
            return value
        annotations = _item_annotations(annotation, len(value))
        if len(annotations) != len(value):
            return value
        return rebuilt(value, list(map(self.widened, value, annotations)))

    def body(self, statements: list[ast.stmt]) -> bool:
        for node in statements:
            with self.source.blaming(node):
                if self.statement(node):
                    return True
        return False

    def statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Pass():
                pass
            case ast.Expr(expression):
                self.perform(expression)
            case ast.Assign([target], value):
                evaluate = self.expressions.items if isinstance(target, ast.Tuple) else self.value
                self.expressions.unpack(target, evaluate(value), self.scope.assign)
            case ast.AugAssign(ast.Subscript(array, index), op, value):
                view, place = self.value(array), self.value(index)
                old = self.out.load(view, place)
                self.out.store(view, place, self.expressions.binary(op, old, self.value(value)))
            case ast.AugAssign(ast.Name(name), op, value):
                old = self.scope.look_up(name)
                self.scope.assign(name, self.expressions.binary(op, old, self.value(value)))
            case ast.If(test, yes, no):
                return self.branch(self.value(test), yes, no)
            case ast.While(orelse=[_, *_]) | ast.For(orelse=[_, *_]):
                raise TypeError("a loop cannot have an else")
            case ast.While():
                self.while_loop(node)
            case ast.For(iter=ast.Call(ast.Name() as callee, limits, [])) if self.value(callee) is range:
                self.counted_loop(node, self.expressions.values(limits))
            case ast.For():
                return self.unrolled_loop(node)
            case ast.Break() | ast.Continue():
                if self.innermost is None:
                    raise TypeError("a loop that is written out cannot break or continue")
                self.out.jump(self.innermost.end if isinstance(node, ast.Break) else self.innermost.onward)
                return True
            case ast.Return(value):
                self.give(None if value is None else self.value(value))
                return True
            case _:
                raise TypeError(f"this {type(node).__name__} statement is not supported")
        return False

    def perform(self, expression: ast.expr) -> None:
        match expression:
            case ast.Call(function, arguments, []):
                callee = self.value(function)
                if not isinstance(callee, Source | Intrinsic):
                    raise TypeError("this call is not to a kernel, so it would happen once, while compiling")
                self.expressions.call(callee, arguments)
            case _:
                self.value(expression)

    def branch(self, condition: Any, yes: list[ast.stmt], no: list[ast.stmt]) -> bool:
        if not isinstance(condition, Local):
            return self.body(yes if condition else no)
        before = dict(self.scope.names)
        with self.out.block(wasm.IF, condition):
            yes_leaves = self.body(yes)
            after_yes, self.scope.names = self.scope.names, before
            self.out.code += wasm.ELSE
            no_leaves = self.body(no)
        if no_leaves:
            self.scope.names = after_yes
        elif not yes_leaves:
            self.scope.join(after_yes)
        return yes_leaves and no_leaves

    def give(self, result: Any) -> None:
        if result is None:
            self.has_bare_return = True
        else:
            result = self.widened(result, self.source.function.__annotations__.get("return"))
        is_the_only_way_out = self.result is None and self.out.depth == self.exit
        if is_the_only_way_out:
            self.result = self.out.frozen(result)
            return
        if result is not None:
            if self.result is None:
                self.result = self.out.variable(result)
            self.out.assign(self.result, result)
        self.out.jump(self.exit)

    def while_loop(self, node: ast.While) -> None:
        with self.looping(node) as end, self.out.block(wasm.LOOP) as again:
            self.out.jump_unless(self.value(node.test), end)
            self.loop_body(node, LoopLabels(end, again))
            self.out.jump(again)

    def counted_loop(self, node: ast.For, limits: list[Any]) -> None:
        out = self.out
        start, stop, step = out.frozen(_range_limits(limits))
        kind, visited = kind_of(start, stop), _visited(start, stop, step)
        is_before = operator.lt if step > 0 else operator.gt
        counter = Local(out, kind, mutable=True)
        out.assign(counter, start)

        def next_number() -> Any:
            current = out.frozen(counter)
            current.interval = visited
            out.assign(counter, out.binary(operator.add, current, step))
            self.bind_loop_variables(node, current)
            return current

        one_step_on = Interval(visited.low + step, visited.high + step)
        with self.looping(node) as end:
            if LIMITS[kind].covers(one_step_on):
                with out.block(wasm.LOOP) as again:
                    out.jump_unless(out.binary(is_before, next_number(), stop), end)
                    self.loop_body(node, LoopLabels(end, again))
                    out.jump(again)
                return
            # The step after the last could wrap round and pass the test, so test the distance remaining instead.
            out.jump_unless(out.binary(is_before, counter, stop), end)
            with out.block(wasm.LOOP) as again:
                current = next_number()
                with out.block(wasm.BLOCK) as onward:
                    self.loop_body(node, LoopLabels(end, onward))
                way_left = out.binary(operator.sub, *((stop, current) if step > 0 else (current, stop)))
                out.jump_if(out.exceeds(way_left, abs(step)), again)

    @contextmanager
    def looping(self, node: ast.While | ast.For) -> Iterator[int]:
        """Returns the label of a loop's end. The body may not run, so names first assigned in it are dropped."""
        self.scope.enter_loop(node)
        before = dict(self.scope.names)
        with self.out.block(wasm.BLOCK) as end:
            yield end
        self.scope.names = before

    def loop_body(self, node: ast.While | ast.For, labels: LoopLabels | None) -> bool:
        outer, self.innermost = self.innermost, labels
        leaves = self.body(node.body)
        self.innermost = outer
        return leaves

    def unrolled_loop(self, node: ast.For) -> bool:
        for item in self.out.frozen(tuple(self.value(node.iter))):
            self.bind_loop_variables(node, item)
            if self.loop_body(node, labels=None):
                return True
        return False

    def bind_loop_variables(self, node: ast.For, item: Any) -> None:
        changed = set(assigned_names(node.body))

        def bind(name: str, value: Any) -> None:
            if name in changed:
                self.scope.assign(name, value)
            else:
                self.scope.define(name, value)

        self.expressions.unpack(node.target, item, bind)


def _item_annotations(annotation: Any, count: int) -> Sequence[Any]:
    """The annotations of a record's fields or a tuple's items. Other types have none."""
    if hasattr(annotation, "_fields"):
        return list(annotation.__annotations__.values())
    items = get_args(annotation) if get_origin(annotation) is tuple else ()
    return items[:1] * count if Ellipsis in items else items


def _range_limits(limits: list[Any]) -> tuple[Any, Any, int]:
    match limits:
        case [stop]:
            return 0, stop, 1
        case [start, stop]:
            return start, stop, 1
        case [start, stop, int(step)] if step:
            return start, stop, step
        case [_, _, _]:
            raise TypeError("the step of a range must be a constant other than 0")
    raise TypeError("range takes 1 to 3 arguments")


def _visited(start: Any, stop: Any, step: int) -> Interval:
    """Where the variable of a loop over this range lies."""
    first, limit = interval_of(start), interval_of(stop)
    if step > 0:
        return Interval(first.low, max(first.low, limit.high - 1))
    return Interval(min(first.high, limit.low + 1), first.high)
