"""Seeded random kernels give what plain Python gives, once its arithmetic is made to wrap round."""

import ast
import random
import runpy

import numpy as np
import pytest

SEEDS = range(12)
KERNELS_A_SEED = 25
CALLS_A_KERNEL = 8
WORDS = 4

VARIABLES = ["a", "b", "c"]
SMALL = [-33, -8, -7, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 31, 32, 33, 64, 255]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]

PREAMBLE = """\
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Ints, Long, Longs, unrolled

@kernel
def inlined(words: {array}, n: {number}) -> {number}:
    words[0] += 1
    if n & 1:
        return n
    n -= words[0]
    return n

@subroutine
def called(words: {array}, n: {number}) -> {number}:
    words[1] ^= n
    return words[1]
"""


class Writer:
    """Writes kernels that Python runs without an error. Their numbers all have one width."""

    def __init__(self, rng, bits):
        self.rng = rng
        self.bits = bits
        half = 1 << bits - 1
        self.numbers = [*SMALL, -half, 1 - half, half - 2, half - 1]

    def kernel(self, name, number, array):
        parameters = ", ".join(f"{variable}: {number}" for variable in VARIABLES)
        body = [*self.block(2, VARIABLES, can_break=False), f"return a ^ b ^ {self.expression(2, VARIABLES)}"]
        return "\n".join(
            ["@kernel", f"def {name}(words: {array}, {parameters}) -> {number}:", *indented(body)]
        )

    def expression(self, depth, names):
        pick = self.rng.choice
        if depth == 0:
            return pick(names)

        def inner():
            return self.expression(self.rng.randrange(depth), names)

        def operand():
            return inner() if self.rng.random() < 0.6 else str(pick(self.numbers))

        def divisor():
            return pick([f"({inner()} or 3)", str(pick(self.numbers) or 1), f"(({inner()} & 7) + 1)"])

        def count():
            return pick(
                [f"({inner()} & {pick([7, 31, 63, 127])})", f"({inner()} % 70)", str(abs(pick(SMALL)))]
            )

        def full_width(flag):
            """A truth value is an int, so it is widened by adding it to a number."""
            return f"{pick(names)} + ({flag})"

        forms = [
            lambda: f"{inner()} {pick('+-*&|^')} {operand()}",
            lambda: f"{operand()} {pick('+-*&|^')} {inner()}",
            lambda: f"{inner()} {pick(['//', '%'])} {divisor()}",
            lambda: f"{pick(self.numbers)} {pick(['//', '%'])} ({inner()} or 3)",
            lambda: f"{inner()} {pick(['<<', '>>'])} {count()}",
            lambda: f"{pick('-~')}{inner()}",
            lambda: f"{pick(['min', 'max'])}({operand()}, {inner()}, {operand()})",
            lambda: f"{inner()} and {inner()} or {operand()}",
            lambda: f"{inner()} if {operand()} else {operand()}",
            lambda: full_width(f"not {inner()}"),
            lambda: full_width(
                f"{operand()} {pick(COMPARISONS)} {operand()} {pick(COMPARISONS)} {operand()}"
            ),
            lambda: full_width(f"{inner()} {pick('<>')} {pick([2**31, 2**32 - 1, -(2**40)])}"),
            lambda: f"{inner()} + {pick(SMALL)} {pick(['//', '%'])} {pick(SMALL) or 2}",
            lambda: f"{pick(['inlined', 'called'])}(words, {operand()})",
            lambda: self.element(inner()),
        ]
        return f"({pick(forms)()})"

    def element(self, index):
        if self.bits == 64:
            return f"words[({index} > 0) + {self.rng.randrange(WORDS - 1)}]"  # An index is an int.
        return f"words[{index} % {WORDS}]"

    def block(self, depth, names, can_break):
        return [
            line for _ in range(self.rng.randint(1, 3)) for line in self.statement(depth, names, can_break)
        ]

    def statement(self, depth, names, can_break):
        pick = self.rng.choice

        def value():
            return self.expression(self.rng.randint(1, 3), names)

        def target():
            return pick([pick(names), pick(VARIABLES), self.element(self.expression(1, names))])

        def inner(names=names, can_break=can_break):
            return indented(self.block(depth - 1, names, can_break))

        def leave():
            ways = [f"return {value()}", "break", "continue"] if can_break else [f"return {value()}"]
            return [f"if {value()} & 3 == 1:", *indented([pick(ways)])]

        def counted_loop():
            name, start, step = f"i{depth}", pick(names), pick([1, -1, 2, -3, 16])
            # Near the ends of the numbers, the loop runs right up to them.
            reach, half = step * 3, 1 << self.bits - 1
            stop = f"min({start}, {half - 1 - reach})" if step > 0 else f"max({start}, {-half - reach})"
            return [
                f"for {name} in range({start}, {stop} + {reach}, {step}):",
                *inner([*names, name], can_break=True),
            ]

        def while_loop():
            turns = f"turns{depth}"
            head = [f"{turns} = 3", f"while {turns} and {value()}:", *indented([f"{turns} -= 1"])]
            return [*head, *inner(can_break=True)]

        def unrolled_loop():
            name = f"k{depth}"
            return [f"for {name} in {value()}, {pick(names)}:", *inner([*names, name], can_break=False)]

        simple = [
            lambda: [f"{target()} = {value()}"],
            lambda: [f"{target()} {pick('+-*&|^')}= {value()}"],
            lambda: [f"{target()}, {target()} = {pick(names)}, {value()}"],
            leave,
        ]
        compound = [
            lambda: [f"if {value()}:", *inner(), "else:", *inner()],
            counted_loop,
            while_loop,
            unrolled_loop,
        ]
        return pick(simple + compound if depth else simple)()


def indented(lines):
    return [f"    {line}" for line in lines]


class Wrapping(ast.NodeTransformer):
    """Passes the result of each operator through `wrap`."""

    def visit_BinOp(self, node):
        return ast.Call(ast.Name("wrap", ast.Load()), [self.generic_visit(node)], [])

    def visit_UnaryOp(self, node):
        is_literal = isinstance(node.operand, ast.Constant)
        return node if is_literal else self.visit_BinOp(node)

    def visit_AugAssign(self, node):
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return node  # `WrappingList` sees to it.
        return [node, *ast.parse(f"{node.target.id} = wrap({node.target.id})").body]

    def visit_FunctionDef(self, node):
        node.decorator_list = []
        return self.generic_visit(node)


class WrappingList(list):
    def __init__(self, items, wrap):
        super().__init__(items)
        self.wrap = wrap

    def __setitem__(self, index, value):
        super().__setitem__(index, self.wrap(value))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_kernels_agree_with_python(tmp_path, seed):
    bits, number, array = (64, "Long", "Longs") if seed % 2 else (32, "int", "Ints")
    rng = random.Random(seed)
    writer = Writer(rng, bits)
    texts = {f"sample{n}": writer.kernel(f"sample{n}", number, array) for n in range(KERNELS_A_SEED)}
    source = "\n".join([PREAMBLE.format(number=number, array=array), *texts.values()])
    path = tmp_path / "random_kernels.py"
    path.write_text(source)
    compiled = runpy.run_path(str(path))

    def wrap(value):
        half = 1 << bits - 1
        return (value + half) % (2 * half) - half

    plain = {"wrap": wrap}
    exec(compile(ast.fix_missing_locations(Wrapping().visit(ast.parse(source))), path, "exec"), plain)
    for name, text in texts.items():
        for _ in range(CALLS_A_KERNEL):
            arguments = rng.choices(writer.numbers, k=len(VARIABLES))
            expected_words = WrappingList(rng.choices(writer.numbers, k=WORDS), wrap)
            words = np.array(expected_words, f"int{bits}")
            found = compiled[name](words, *arguments), words.tolist()
            assert found == (plain[name](expected_words, *arguments), expected_words), f"{arguments}\n{text}"
