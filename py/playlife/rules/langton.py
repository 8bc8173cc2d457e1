"""Christopher Langton's loops, from "Self-reproduction in cellular automata", Physica D 10 (1984), 135-144."""

from functools import cache

from playlife.rules.diagrams import unfold
from playlife.rules.multistate import LANGTONS_LOOPS, Diagram
from playlife.rules.neighbourhood import NAMES

STATES = 8
TRANSITIONS = {
    (0, 0): "0000 0002 0003 0005 0022 0023 0032 0112 0202 0203 0205 0222",
    (0, 1): "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527",
    (0, 2): "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522",
    (0, 3): "0006",
    (0, 5): "0052 0212 1252 1725",
    (1, 0): "0271",
    (1, 1): (
        "0001 0006 0011 0012 0021 0051 0101 0111 0212 0221 1112 1122 1125 1126 1212 1222 1225 1232 1262 1322"
    ),
    (1, 2): "1152",
    (1, 3): "0226",
    (1, 4): "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324",
    (1, 5): "2425 2527",
    (1, 6): "0202 0262",
    (1, 7): "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426",
    (2, 0): "0025 0252",
    (2, 1): "0007 0232 0552 1126",
    (2, 2): (
        "0001 0002 0004 0012 0015 0021 0022 0023 0024 0026 0027 0052 0072 0102 0112 0122 0142 0172 "
        "0202 0203 0205 0212 0215 0221 0222 0227 0242 0245 0255 0262 0272 0312 0342 0422 0512 0521 "
        "0522 0622 0672 0712 0722 0742 0772 1122 1222 1224 1226 1227 1422 1522 1622 1722 2227 2244 "
        "2246 2276 2277"
    ),
    (2, 3): "0042 0207",
    (2, 5): "0057 0572",
    (2, 6): "0032 0321 0322",
    (2, 7): "0051",
    (3, 0): "0122",
    (3, 1): "0004 0042 0102 0251",
    (3, 2): "0002 0062",
    (3, 3): "0001 0012",
    (3, 6): "0007",
    (4, 0): "0112 0122 0125 0212 0252",
    (4, 1): "0222 0322",
    (4, 6): "0232",
    (5, 0): "0052 0222 1222",
    (5, 2): "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272",
    (5, 4): "0224",
    (5, 5): "0021 0022",
    (6, 0): "0212",
    (6, 1): "0001 0002 1213",
    (6, 5): "1212 1222",
    (7, 0): "0112 0122 0125 0212 0272",
    (7, 1): "0222 0225 0232",
    (7, 5): "0252",
    (7, 7): "0007",
}
"""For a state and the next, the neighbours N, E, S and W that lead there. Each holds in all four rotations."""


def table() -> dict[str, int]:
    """The next state for the digits of a cell and its neighbours. Any other case leaves the cell as it is."""
    return {
        f"{state}{ring[turn:]}{ring[:turn]}": after
        for (state, after), rings in TRANSITIONS.items()
        for ring in rings.split()
        for turn in range(4)
    }


@cache
def diagram() -> Diagram:
    cases, order = table(), tuple(map(NAMES.index, "CNESW"))
    beginnings = {case[:length] for case in cases for length in range(1, len(order) + 1)}

    def follow(seen: str, _depth: int) -> list[str]:
        """Once no transition can match, only the cell's own state matters."""
        return [
            seen + digit if seen + digit in beginnings else (seen + digit)[0] + "?" for digit in "01234567"
        ]

    nodes = unfold(
        "",
        follow,
        lambda seen: cases.get(seen, int(seen[0])),
        [range(STATES)] * len(order),
    )
    return Diagram(LANGTONS_LOOPS, STATES, order, nodes, "V")
