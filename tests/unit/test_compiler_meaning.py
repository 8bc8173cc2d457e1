"""A kernel means what the same Python means, or is refused with its line."""

import itertools
import runpy
import textwrap

import numpy as np
import pytest
import wasmtime

from playlife.compiler import CompileError, zeros

PREAMBLE = """\
from typing import Any, NamedTuple
from playlife.compiler import kernel, subroutine
from playlife.compiler.language import *
x = i = 99
"""
LEAST, MOST = -(2**31), 2**31 - 1


@pytest.fixture
def define(tmp_path):
    """Gives the kernel `f` of a file with this text."""

    def define(text):
        path = tmp_path / "sample_kernels.py"
        path.write_text(PREAMBLE + text, encoding="utf-8")
        return runpy.run_path(str(path))["f"]

    return define


def function(body, parameters="a: int, b: int", result="int", name="f", decorator="kernel"):
    return f"@{decorator}\ndef {name}({parameters}) -> {result}:\n{textwrap.indent(body, '    ')}\n"


def wrapped(number, bits=32):
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half


@pytest.mark.parametrize(
    "middle",
    [
        "# A comment in column 0.",
        '    """A string\nthat goes on in column 0,\ndef g():\n@kernel\n"""',
        "    out[1] = 1 + \\\n2",
        "    out[1] = (1 +\n2\n)",
        "\f",
        "    # A line\u2028separator and a form\ffeed end no line.",
    ],
)
def test_the_whole_function_is_compiled(define, middle):
    text = f"@kernel\n# Why.\ndef f(out: Ints) -> None:\n    out[0] = 1\n{middle}\n    out[0] = 2\ny = 0\n"
    out = zeros(2, np.int32)
    define(text)(out)
    assert out[0] == 2


def test_tabs_indent(define):
    assert define("@kernel\ndef f(a: int) -> int:\n\ta += 1\n\treturn a")(1) == 2


@pytest.mark.parametrize(
    ("body", "a", "b", "expected"),
    [
        ("return a < 0x80000000", 5, 0, True),
        ("return 0xFFFFFFFF <= a", 5, 0, False),
        ("return a > -2147483649", LEAST, 0, True),
        ("return -7 // 2", 0, 0, -4),
        ("return a // 2", -7, 0, -4),
        ("return a // b", -7, 2, -4),
        ("return a % 3", -7, 0, 2),
        ("return a % -4", 7, 0, -1),
        ("return a << b", 1, 32, 0),
        ("return a >> 33", 8, 0, 0),
        ("return lane(splat(a) >> b, 0)", -1, 32, 0),
        ("return lane(splat(a) << b, 0)", 1, 31, LEAST),
        ("return a & 0x80000001", -1, 0, LEAST + 1),
        ("return widen(0x80000000) > a", 0, 0, True),
        ("return 0 < b < a // b", 5, 0, False),
        ("return 1 < 0 < 1 // 0", 0, 0, False),
        ("return min((a, b)) + max(k * a for k in (1, 2))", 5, 3, 13),
        ("for k in (1, 2):\n    return k\nreturn 3", 0, 0, 1),
        ("for k in (1, 2):\n    if a:\n        k = 5\n    b += k\nreturn b", 0, 0, 3),
        ("for k in range(3):\n    while k:\n        k -= 1\n        b += 1\nreturn b", 0, 0, 3),
        (
            "for k in range(a, b, 16):\n    a = k\n    if k < 0:\n        break\nreturn a",
            MOST - 20,
            MOST,
            MOST - 4,
        ),
        (
            "for k in range(a, b, -9):\n    a = k\n    if k > 0:\n        break\nreturn a",
            LEAST + 10,
            LEAST,
            LEAST + 1,
        ),
        ("for k in range(widen(a) + 0x7FFFFFFF, widen(b) << 31):\n    return 1\nreturn 0", 1, 1, 0),
        ("range = unrolled\nfor k in range(3):\n    a += (4, 5, 6)[k]\nreturn a", 0, 0, 15),
        ("if a:\n    y = 1\nelse:\n    return 2\nreturn y", 1, 0, 1),
    ],
)
def test_a_kernel_gives_pythons_value(define, body, a, b, expected):
    assert define(function(body))(a, b) == expected


@pytest.mark.parametrize(("annotation", "bits"), [("int", 32), ("Long", 64)])
@pytest.mark.parametrize("symbol", ["//", "%", "<<", ">>"])
def test_operators_agree_at_the_edges(define, symbol, annotation, bits):
    f = define(function(f"return a {symbol} b", f"a: {annotation}, b: {annotation}", annotation))
    half = 1 << bits - 1
    numbers = [-half, 1 - half, -8, -7, -2, -1, 1, 2, 7, 8, half - 1]
    others = numbers if symbol in ("//", "%") else [0, 1, 31, 32, 33, 63, 64, 65, 256]
    for a, b in itertools.product([0, *numbers], others):
        assert f(a, b) == wrapped(f.function(a, b), bits), (a, b)


@pytest.mark.parametrize(("expression", "b"), [("a // b", 0), ("a % b", 0), ("a << b", -1), ("a >> b", -32)])
@pytest.mark.parametrize("a", [5, -5])
def test_a_kernel_traps_where_python_raises(define, expression, a, b):
    with pytest.raises(wasmtime.Trap):
        define(function(f"return {expression}"))(a, b)


TICK = function("out[0] += 1\nreturn out[0]", "out: Ints", name="tick")
TWICE = function("return n + n", "n: int", name="twice")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("out[1] = out[1] < 0 < tick(out)", [0, 0, 0]),
        ("out[1] = 0 < tick(out) < 2", [1, 1, 0]),
        ("out[1] = out[2] and tick(out)", [0, 0, 0]),
        ("out[tick(out)] += 5", [1, 5, 0]),
        ("out[0] += tick(out)", [1, 0, 0]),
        ("out[tick(out)] = tick(out)", [2, 0, 1]),
        ("out[0], out[out[0]] = 2, 7", [2, 0, 7]),
        ("out[1] = twice(tick(out))", [1, 2, 0]),
    ],
)
def test_effects_happen_once_and_in_order(define, body, expected):
    out = zeros(3, np.int32)
    define(TICK + TWICE + function(body, "out: Ints", "None"))(out)
    assert out.tolist() == expected


@pytest.mark.parametrize(
    "helper",
    [
        function("return n * n", "n: Long", "Long", name="g") + function("return g(a)", "a: int", "Long"),
        function("return n", "n: int", "Long", name="g") + function("return g(a) * a", "a: int", "Long"),
        function("return n[0] * n[1]", "n: tuple[Long, ...]", "Long", name="g")
        + function("return g((a, a))", "a: int", "Long"),
        "class Box(NamedTuple):\n    n: Long\n"
        + function("return box.n * box.n", "box: Box", "Long", name="g")
        + function("return g(Box(a))", "a: int", "Long"),
    ],
    ids=["parameter", "result", "tuple", "record"],
)
def test_an_inlined_long_has_64_bits(define, helper):
    assert define(helper)(2**20) == 2**40


@pytest.mark.parametrize("make", [zeros, np.zeros])
def test_arrays_that_overlap_see_each_other(define, make):
    f = define(function("whole[1] = 5\nrest[1] = rest[0] + 1", "whole: Ints, rest: Ints", "None"))
    numbers = make(4, np.int32)
    f(numbers[:3], numbers[1:])
    assert numbers.tolist() == [0, 5, 6, 0]


def test_an_array_in_the_other_byte_order_is_refused(define):
    with pytest.raises(TypeError, match="4-byte integers"):
        define(function("return words[0]", "words: Ints"))(np.ones(1, np.dtype(np.int32).newbyteorder()))


def test_constants_that_read_the_same_are_not_confused(define):
    class Amount:
        def __init__(self, size):
            self.size = size

        def __repr__(self):
            return "Amount"

    f = define(function("return amount.size", "amount: Any"))
    assert (f(Amount(1)), f(Amount(2))) == (1, 2)


HELPERS = """
class Gates:
    def pick(self, bits):
        return 1 if bits else 2
    def same(self, a, b):
        return a == b
GATES, LOG, TABLE = Gates(), [], {1: 2}
@subroutine
def fixed(n: Any) -> int:
    return n
@subroutine
def called(n: int) -> int:
    return n
"""


def assert_refused(define, text, cause, *arguments):
    """At the line that is marked with `#!`."""
    line = (PREAMBLE + text).partition("#!")[0].count("\n") + 1
    with pytest.raises(CompileError, match=f"sample_kernels.py, line {line}: .*{cause}"):
        define(text)(*arguments)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("a == 0xFFFFFFFF #!", "does not fit in int"),
        ("a + 0x100000000 #!", "does not fit in int"),
        ("widen(a) < 0x8000000000000000 #!", "does not fit in Long"),
        ("a = min(a, 0x80000000) #!", "does not fit"),
        ("a // 0x80000000 #!", "does not fit"),
        ("0x80000000 >> a #!", "does not fit"),
        ("a = 0x80000000 #!", "does not fit"),
        ("called(0x80000000) #!", "does not fit"),
        ("a = widen(a) #!", "expected int, found Long"),
        ("a // 0 #!", "by zero"),
        ("1 // 0 #!", "by zero"),
        ("a << -1 #!", "negative shift"),
        ("a / 2 #!", "Div operator"),
        ("a is a #!", "Is operator"),
        ("a + 0.5 #!", "found float"),
        ("a = abs(a) #!", "not a kernel"),
        ("words[-1] #!", "index of -1"),
        ("words[-1:] #!", "index of -1"),
        ("TABLE[a] #!", "run-time index"),
        ("a = x #!\nx = 1", "x may have no value"),
        ("if a:\n    x = 1\na = x #!", "x may have no value"),
        ("if a:\n    x = 1\n    x = 2\nx += 1 #!", "x may have no value"),
        ("while a:\n    x = 1\n    a = 0\na = x #!", "x may have no value"),
        ("for k in (0, 1):\n    if k == 0 or a:\n        x = k\na = x #!", "x may have no value"),
        ("for i in range(3):\n    pass\na = i #!", "i may have no value"),
        ("for i in range(3):\n    for i in range(2):\n        pass\n    a = i #!", "i may have no value"),
        ("i = 5\nwhile a:\n    a -= i #!\n    for i in (1, 2):\n        pass", "i may have no value"),
        ("for i in range(0, 9, a): #!\n    pass", "must be a constant"),
        ("for i in range(0, 9, 1, 1): #!\n    pass", "1 to 3 arguments"),
        ("for i in range(a, 0x100000000): #!\n    pass", "does not fit"),
        ("for i in range(a): #!\n    pass\nelse:\n    a = 1", "cannot have an else"),
        ("while a:\n    for i in (1, 2):\n        break #!", "cannot break"),
        ("for n in (words[k] for k in (0, 1)): #!\n    words[1] = n", "a generator"),
        ("pairs = zip((a,), (a,)) #!", "an iterator"),
        ("view = words\nview = octets #!", "differs in type"),
        ("pair = (a, a), a\npair = a, (a, a) #!", "differs in type"),
        ("if words: #!\n    pass", "not known while compiling"),
        ("(a, 1) == (words[0], 1) #!", "only numbers"),
        ("a = GATES.pick(a) #!", "not known while compiling"),
        ("a = GATES.same(a, 1) #!", "only numbers"),
        ("a.kind #!", "have no kind"),
        ("LOG.append(1) #!", "once, while compiling"),
        ("fixed(a) #!", "takes a constant"),
        ("called(n=a) #!", "keyword arguments"),
    ],
)
def test_a_statement_that_would_differ_is_refused(define, body, cause):
    text = HELPERS + function(body, "a: int, words: Ints, octets: Bytes", "None")
    assert_refused(define, text, cause, 1, zeros(2, np.int32), zeros(2, np.uint8))


WRAPPER = """
import functools
def doubled(function):
    @functools.wraps(function) #!
    def wrapper(a):
        return 2 * function(a)
    return wrapper
@kernel
@doubled
def f(a: int) -> int:
    return a
"""
CLOSURE = """
def make(x):
    @kernel #!
    def f(a: int) -> int:
        return a + x
    return f
f = make(1)
"""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WRAPPER, "top level"),
        (CLOSURE, "top level"),
        ("f = kernel(lambda a: a) #!", "top level"),
        ("@kernel\ndef f(a: int = 1) -> int: #!\n    return a", "no defaults"),
        ("@kernel\ndef f(a: int, *x: int) -> int: #!\n    return x", "must be positional"),
        ("@kernel\ndef f(a: int): #!\n    return a", "needs an annotation"),
        ("@kernel\ndef f(a: int) -> int: #!\n    if a:\n        return\n    return 1", "returns nothing"),
        ("@kernel\ndef f(a: int) -> int: #!\n    return a\n    yield", "cannot yield"),
    ],
)
def test_a_function_that_would_differ_is_refused(define, text, cause):
    assert_refused(define, text, cause, 1)
