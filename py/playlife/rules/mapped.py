"""Two-state rules that go by which neighbours are alive: isotropic (Hensel), MAP and Wolfram."""

import base64
import re
from dataclasses import dataclass
from functools import cache
from itertools import compress, product

from playlife.errors import PatternError
from playlife.rules.neighbourhood import CENTRE, COUNTED, cells, tabulate
from playlife.rules.transition import TwoState
from playlife.text.excerpt import excerpt

# Alan Hensel's letters. Each shape stands for its rotations and reflections, and for their complements on 5 to 7.
_SHAPES = {
    1: "c NW, e N",
    2: "a NW N, c NW NE, e N W, i W E, k NW E, n NE SW",
    3: "a NW N W, c NW NE SW, e N W E, i NW N NE, j N NE W, k N E SW, n NW NE W, q N NE SW, r NW W E, y NW E SW",
    4: "a NW N NE W, c NW NE SW SE, e N W E S, i NW NE W E, j N W E SW, k NW N E SW, n NW N NE SW, q N NE E SW, "
    "r NW N W E, t NW W E SW, w N NE W SW, y NW NE E SW, z NE W E SW",
}
_RING = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

# By the number of base64 characters: the neighbourhood, and its cells from the highest bit down.
_MAP_ORDERS = {86: ("", "NW N NE W C E SW S SE"), 22: ("H", "S SE W C E NW N"), 6: ("V", "N W C E S")}
_HEXAGONAL_LAYERED_ORDER = "NW N W C E S SE"


@dataclass(frozen=True)
class Mapped(TwoState):
    """A rule given by a table of all 512 cases of the 3×3 square."""

    name: str
    table: int
    neighbourhood: str = ""
    lists: tuple[str, ...] = ()
    """Birth and survival as they are written, if the rule is isotropic."""

    def respelled(self, layered: bool) -> "Mapped":
        """Only a hexagonal MAP changes, since Golly orders its cells differently when it has more states."""
        return map_rule(self.table, "H", layered) if self.neighbourhood == "H" else self

    def __str__(self) -> str:
        return self.name


@cache
def letters_of(count: int) -> dict[str, set[int]]:
    """The cases of each letter of a count."""
    if count > 4:
        return {
            letter: {case ^ COUNTED[""] for case in cases} for letter, cases in letters_of(8 - count).items()
        }
    letters = {"": {0}} if not count else {}
    for shape in _SHAPES[count].split(", ") if count else ():
        letter, *names = shape.split()
        places = [_RING.index(name) for name in names]
        images = (
            [(sign * place + turn) % 8 for place in places] for sign in (1, -1) for turn in (0, 2, 4, 6)
        )
        letters[letter] = {cells(" ".join(_RING[place] for place in image)) for image in images}
    return letters


def parse_shapes(text: str, rule: str) -> tuple[str, set[int]]:
    """The canonical spelling and the cases of a list such as `2-a3`."""
    chosen: dict[int, set[str]] = {}
    for digit, minus, letters in re.findall(r"([0-8])(-?)([a-z]*)", text.lower()):
        known = set(letters_of(int(digit)))
        if unknown := sorted(set(letters) - known) or (["-"] if minus and not letters else []):
            raise PatternError(
                "The rule {rule} is invalid: count {count} has no letter {letter}.",
                rule=excerpt(rule),
                count=digit,
                letter=unknown[0],
            )
        chosen.setdefault(int(digit), set()).update(known - set(letters) if minus or not letters else letters)
    spelling = ""
    for count, kept in sorted(chosen.items()):
        dropped = set(letters_of(count)) - kept
        short = "-" + "".join(sorted(dropped)) if len(dropped) + 1 < len(kept) else "".join(sorted(kept))
        spelling += f"{count}{short if dropped else ''}" if kept else ""
    return spelling, {
        case for count, kept in chosen.items() for letter in kept for case in letters_of(count)[letter]
    }


def isotropic(birth: tuple[str, set[int]], survival: tuple[str, set[int]]) -> Mapped:
    table = tabulate(lambda case: case & ~CENTRE in (survival if case & CENTRE else birth)[1])
    return Mapped(f"B{birth[0]}/S{survival[0]}", table, lists=(birth[0], survival[0]))


def parse_map(code: str, layered: bool) -> Mapped:
    """`code` is the base64 that follows MAP, of one of the three lengths. `layered` is whether it has more states."""
    neighbourhood, order = _map_order(len(code), layered)
    bits, masks = base64.b64decode(code + "=="), [cells(name) for name in reversed(order.split())]

    def lives(case: int) -> int:
        index = sum(1 << place for place, mask in enumerate(masks) if case & mask)
        return bits[index >> 3] >> 7 - index % 8 & 1

    return Mapped("MAP" + code, tabulate(lives), neighbourhood)


def map_rule(table: int, neighbourhood: str, layered: bool = False) -> Mapped:
    """The MAP rule with this table, which must depend only on the cells of that neighbourhood."""
    length = next(length for length, (suffix, _) in _MAP_ORDERS.items() if suffix == neighbourhood)
    names = _map_order(length, layered)[1].split()
    cases = (" ".join(compress(names, bits)) for bits in product((0, 1), repeat=len(names)))
    number = int("".join(str(table >> cells(case) & 1) for case in cases), 2)
    return parse_map(base64.b64encode(number.to_bytes(2 ** len(names) // 8)).decode().rstrip("="), layered)


def _map_order(length: int, layered: bool) -> tuple[str, str]:
    neighbourhood, order = _MAP_ORDERS[length]
    return neighbourhood, _HEXAGONAL_LAYERED_ORDER if layered and neighbourhood == "H" else order


def wolfram(number: int) -> Mapped:
    if number > 254 or number % 2:
        raise PatternError(
            "The rule W{number} cannot run on the board: Wolfram numbers must be even, from 0 to 254.",
            number=number,
        )
    return Mapped(f"W{number}", tabulate(lambda case: case & CENTRE or number >> (case >> 6) & 1))
