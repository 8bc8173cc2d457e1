"""Golly's rule files: a name, a table or a tree, and colours."""

import re
from functools import lru_cache

import numpy as np

from playlife.errors import PatternError
from playlife.rules.cost_budget import CostBudget
from playlife.rules.diagrams import unfold
from playlife.rules.multistate import CLASS_WORDS, MAX_STATES, Diagram
from playlife.rules.neighbourhood import NAMES
from playlife.rules.rule_table import read_table, unreadable
from playlife.rules.transition import Colour
from playlife.text.excerpt import excerpt

Lines = list[tuple[int, str]]

_TREE_NODE = re.compile(r"(?>[0-9]{1,9}+(?:\s++|$)){1,257}+")  # A depth, and an entry for each state.
TREE_ORDERS = {4: "N W E S C", 8: "NW NE SW SE N W E S C"}
HEXAGONAL_SECTION = "@HEXAGONAL"
"""Our own empty section, for a tree of eight neighbours that is drawn as hexagons. A tree has no way to say so."""

_LINE_COST = 15
_NODE_COST = 80
_GRADIENT_COST = 500
_CHARS_A_UNIT = 16


def read_rule_file(text: str) -> Diagram:
    result = _diagram_or_error(text)
    if isinstance(result, PatternError):
        raise PatternError(result.template, **result.values)
    return result


@lru_cache(maxsize=4)
def _diagram_or_error(text: str) -> Diagram | PatternError:
    """Errors are cached too, because every pattern in a zip is tried with the same rule file."""
    try:
        return _diagram(text)
    except PatternError as error:
        return PatternError(error.template, **error.values)  # Its traceback would keep all the work alive.


def _diagram(text: str) -> Diagram:
    budget = CostBudget()
    budget.spend(_LINE_COST * max(text.count("\n"), text.count("\r")) + len(text) // _CHARS_A_UNIT)
    name, sections = _sections(text)
    kind = next((title for title in sections if title in ("@TABLE", "@TREE")), None)
    if kind is None:
        raise PatternError("The rule file {name} has no @TABLE or @TREE.", name=excerpt(name))
    states, order, nodes, neighbourhood = (read_table if kind == "@TABLE" else _read_tree)(
        sections[kind], budget
    )
    if kind == "@TREE" and HEXAGONAL_SECTION in sections:
        neighbourhood = neighbourhood or "H"
    words, result = np.frombuffer(nodes, "<i4"), CLASS_WORDS * len(order)  # State 0 is always of class 0.
    for _ in order:
        result = words[result]
    if result:
        raise PatternError(
            "The rule {name} fills empty space with cells, which is not supported.", name=excerpt(name)
        )
    return Diagram(
        name, states, order, nodes, neighbourhood, _colours(sections.get("@COLORS", []), states, budget), text
    )


def _sections(text: str) -> tuple[str, dict[str, Lines]]:
    name, current = "", Lines()
    sections: dict[str, Lines] = {}
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = raw.partition("#")[0].strip("\ufeff").strip()
        if line.startswith("@"):
            title, *rest = line.split()
            current = []
            sections.setdefault(title, current)
            name = name or (rest[0] if title == "@RULE" and rest else "")
        elif line:
            current.append((number, line))
    if not name or ":" in name:
        raise PatternError("A rule file must start with @RULE and a name that has no colon.")
    return name, sections


def _read_tree(lines: Lines, budget: CostBudget) -> tuple[int, tuple[int, ...], bytes, str]:
    settings: dict[str, int] = {}
    nodes: list[list[int]] = []
    depths: list[int] = []
    for number, line in lines:
        budget.spend(_NODE_COST + len(line))
        if setting := re.fullmatch(r"(num_states|num_neighbors|num_nodes)\s*=\s*([0-9]{1,9})", line):
            if nodes:
                raise unreadable(number, line)
            settings[setting[1]] = int(setting[2])
            continue
        states = settings.get("num_states", 0)
        depth, *entries = map(int, line.split()) if _TREE_NODE.fullmatch(line) else [0]
        budget.spend(3 * len(entries))
        if not (2 <= states <= MAX_STATES and len(entries) == states):
            raise unreadable(number, line)
        if max(entries) >= (states if depth == 1 else len(nodes)):
            raise unreadable(number, line)
        if depth != 1 and set(map(depths.__getitem__, entries)) != {depth - 1}:
            raise unreadable(number, line)
        nodes.append(entries)
        depths.append(depth)
    order = TREE_ORDERS.get(settings.get("num_neighbors", 0), "").split()
    if not nodes or len(nodes) != settings.get("num_nodes") or depths[-1] != len(order):
        raise PatternError("The rule file's tree is incomplete, or its header does not match it.")
    words = unfold(
        len(nodes) - 1,
        lambda node, _: nodes[node],
        lambda state: state,
        [range(len(nodes[0]))] * len(order),
        budget,
    )
    return settings["num_states"], tuple(map(NAMES.index, order)), words, "V" if len(order) == 5 else ""


def _colours(lines: Lines, states: int, budget: CostBudget) -> tuple[tuple[int, Colour], ...]:
    colours: dict[int, Colour] = {}
    for _, line in lines:
        budget.spend(_NODE_COST)
        leading = re.match(r"(?:[0-9]{1,3}(?:\s+|$)){4,6}", line)
        numbers = [min(int(word), 255) for word in leading[0].split()] if leading else []
        if len(numbers) == 6:
            budget.spend(_GRADIENT_COST + 3 * states)
            shades = np.linspace(numbers[:3], numbers[3:], states - 1).round().astype(int).tolist()
            colours |= {state: (red, green, blue) for state, (red, green, blue) in enumerate(shades, 1)}
        elif numbers and numbers[0] < states:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return tuple(sorted(colours.items()))
