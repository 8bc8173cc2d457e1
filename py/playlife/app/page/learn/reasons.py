"""Turns the worker's reason for a cell's next state into sentences."""

from playlife.app.messages.learn import Reason
from playlife.app.page.shell.dom import joined, text


def verdict(reason: Reason, multistate: bool = False) -> str:
    cause, now, after = reason["cause"], reason["now"], reason["next"]
    if cause == "outside":
        return text("This is outside the grid.")
    if multistate and now == after:
        return text("It stays in state {state}.", state=now)
    if multistate:
        return text("It goes from state {now} to state {next}.", now=now, next=after)
    if any(reason["negative"]):
        return text("It will be drawn filled.") if after else text("It will be drawn empty.")
    if cause == "loneliness":
        return text("It dies of loneliness.")
    if cause == "crowding":
        return text("It dies of crowding.")
    if now:
        return text("It survives.") if after else text("It dies.")
    return text("A cell is born.") if after else text("It stays empty.")


def grounds(reason: Reason) -> str:
    general = {
        "outside": text("Nothing can live here."),
        "arrangement": text("In this rule it matters where the live neighbours are, and not just how many."),
        "range": text("This rule counts the live cells in a wider area round each cell."),
        "ageing": text("In this rule a dying cell moves on a state each generation, whatever is near it."),
        "generations": text("Only neighbours in state 1 count. A cell that does not survive fades away."),
        "table": text("This rule looks at the states of the cell and its neighbours, not at one count."),
    }
    if reason["cause"] in general:
        return general[reason["cause"]]
    sentences = [_count(reason["live"]), _need(reason)]
    if reason["joined"]:
        sentences.append(text("Neighbours across the joined edge count too."))
    if any(reason["negative"]):
        sentences.append(_negative(*reason["negative"]))
    return joined(sentences)


def _count(count: int) -> str:
    if count == 0:
        return text("It has no live neighbours.")
    if count == 1:
        return text("It has 1 live neighbour.")
    return text("It has {count} live neighbours.", count=count)


def _need(reason: Reason) -> str:
    dead, wanted = reason["cause"] in ("birth", "barren"), [str(count) for count in reason["wanted"]]
    if not wanted:
        return text("In this rule no cell is born.") if dead else text("In this rule no cell survives.")
    counts = wanted[-1]
    if len(wanted) > 1:
        counts = text("{several} or {last}", several=wanted[:-1], last=counts)
    if dead:
        return text("Birth needs {counts}.", counts=counts)
    return text("Survival needs {counts}.", counts=counts)


def _negative(now: bool, after: bool) -> str:
    if now and after:
        return text("With B0 the background is alive here, so the filled cells are the dead ones.")
    if now:
        return text(
            "With B0 the background flashes: filled means dead now, and alive in the next generation."
        )
    return text("With B0 the background flashes: filled means alive now, and dead in the next generation.")
