"""The slow, plain twin of History, Super and Investigator: the tables of docs/rules.md, row by row."""

NEIGHBOURS = {"": (0, 1, 2, 3, 5, 6, 7, 8), "H": (0, 1, 3, 5, 7, 8), "V": (1, 3, 5, 7)}


def next_state(transition, square):
    """`square` is the nine states round a cell, in reading order."""
    own, beside = square[4], {square[place] for place in NEIGHBOURS[transition.neighbourhood]}

    def on(alive):
        case, table = int("".join("01"[state in alive] for state in square), 2), transition.base.table
        return not table >> 511 - case & 1 if table & 1 else table >> case & 1

    if transition.layer == "Investigator":
        return investigated(own, beside, on)
    return remembered(own, beside, on(range(1, 26, 2)))


def remembered(own, beside, on):
    live = {state for state in beside if state % 2}
    if own == 6:
        return 6
    if (own in (7, 8) or own >= 13) and 6 in beside:
        return 0
    if own % 2 and (not on or 6 in beside):
        return {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}.get(own, 0)
    if not own % 2 and on:
        return {4: 3, 8: 7}.get(own) or newborn(live)
    if own == 14:
        return 0
    if own == 16 and (live or 14 in beside):
        return 14
    if (cause := {18: 22, 20: 18, 22: 20}.get(own)) in beside:
        return cause
    return 18 if own == 24 and (live or beside & {14, 18}) else own


def newborn(live):
    highest = max(live)
    if (live == {highest} and highest >= 9) or (live == {3, highest} and highest >= 13):
        return highest
    if live in ({7, 9}, {7, 11}):
        return highest
    return 1 if live & {1, 3, 5, 9, 11} else 13


def investigated(own, beside, on):
    if own >= 2:
        return {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}.get(own, own)
    if own == 1 and beside & {2, 3, 6, 7, 14, 16}:
        return 0
    if own == 0 and beside & {8, 9, 12, 13, 14}:
        return 1
    if own == 0 and beside & {15, 16} and 1 not in beside:
        return 0
    return int(on({1, 2, 4, 6, 8, 10, 12, 15, 16} | ({18, 20} if own else {17, 19})))
