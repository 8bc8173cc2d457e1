"""Turns the results of Identify into sentences."""

from playlife.app.messages.inspect import CellPeriod, Identified, Thing
from playlife.app.page.shell.dom import counted, joined, listed, named, text

MOST_LISTED = 10


def capitalised(name: str) -> str:
    """An object's name as a heading, in the page's language."""
    name = named(name)
    return name if is_code(name) else name[:1].upper() + name[1:]


def is_code(name: str) -> bool:
    """Whether the name is an apgcode, which is used for objects that have no common name."""
    return "_" in name


def kind_of(thing: Thing) -> str:
    """Return a short description, such as "Oscillator, period 2"."""
    period = thing["period"]
    return {
        "still life": text("Still life"),
        "oscillator": text("Oscillator, period {period}", period=period),
        "spaceship": text("Spaceship, period {period}", period=period),
        "gun": text("Gun, period {period}", period=period),
        "puffer": text("Puffer, period {period}", period=period),
        "rake": text("Rake, period {period}", period=period),
        "unsettled": text("Still changing"),
    }.get(thing["kind"], "")


def sentences(found: Identified) -> str:
    return joined((_fate(found), _heading(found), _slant(found), _output(found)))


def figures(found: Identified) -> list[tuple[str, str, str]]:
    """Each figure's label, value and meaning."""
    words = {
        "population": (text("Population"), text("The fewest and the most cells in a period")),
        "final population": (text("Final population"), text("How many cells it has once it has settled")),
        "box": (text("Bounding box"), text("The smallest and the largest in a period")),
        "box of all phases": (text("Box of all phases"), text("The smallest box that holds every phase")),
        "heat": (text("Heat"), text("How many cells change in a generation, on average")),
        "rotor": (text("Rotor"), text("The cells that change")),
        "stator": (text("Stator"), text("The cells that are always alive")),
        "volatility": (text("Volatility"), text("The share of its cells that change")),
        "mod": (text("Mod"), text("Generations until it is back, perhaps turned or mirrored")),
        "symmetry": (text("Symmetry"), text("Of one generation, as Catagolue names it")),
        "rules": (text("Works in rules"), text("It does the same in these, and in every rule between")),
    }
    rows = []
    for row in found.figures:
        label, meaning = words[row[0]]
        value = text("{least} to {most}", least=row[1], most=row[2]) if len(row) > 2 else row[1]
        rows.append((label, value, meaning))
    return rows


def cell_period(each: CellPeriod) -> str:
    return text("Cells of period {period}: {count}", period=each["period"], count=each["count"])


def as_text(found: Identified) -> str:
    """The whole finding, for the clipboard."""
    lines = [capitalised(found.name), sentences(found)]
    rows = figures(found)
    rows.insert(0, (text("apgcode"), found.apgcode, ""))
    lines += [joined((label, value), ":") for label, value, _ in rows if value]
    for each in found.cell_periods:
        lines.append(cell_period(each) + (f" ({each['mark']})" if found.chart else ""))
    lines.append(found.chart)
    return "\n".join(line for line in lines if line) + "\n"


def _fate(found: Identified) -> str:
    if found.kind == "settles" and not found.generation:
        return text("It has already settled.")
    facts = {"period": found.period, "speed": found.speed, "generation": found.generation}
    return {
        "empty": text("There are no live cells."),
        "still life": text("A still life: it never changes."),
        "oscillator": text("An oscillator with period {period}.", **facts),
        "spaceship": text("A spaceship with period {period} and speed {speed}.", **facts),
        "gun": text("A gun with period {period}.", **facts),
        "puffer": text("A puffer with period {period} and speed {speed}.", **facts),
        "rake": text("A rake with period {period} and speed {speed}.", **facts),
        "grows": text("It is still growing steadily after {generation} generations.", **facts),
        "dies": text("It dies at generation {generation}.", **facts),
        "settles": text("It settles at generation {generation}.", **facts),
    }.get(found.kind, text("It has not settled within {generation} generations.", **facts))


def _heading(found: Identified) -> str:
    return {
        (0, -1): text("It moves straight up."),
        (0, 1): text("It moves straight down."),
        (-1, 0): text("It moves to the left."),
        (1, 0): text("It moves to the right."),
        (-1, -1): text("It moves up and to the left."),
        (1, -1): text("It moves up and to the right."),
        (-1, 1): text("It moves down and to the left."),
        (1, 1): text("It moves down and to the right."),
    }.get((found.heading[0], found.heading[1]), "")


def _slant(found: Identified) -> str:
    return text("Its path is oblique: neither along the grid nor diagonal.") if found.oblique else ""


def _output(found: Identified) -> str:
    items = [counted(name, count) for name, count in found.output]
    if not items:
        return ""
    objects = listed(items[:MOST_LISTED] + (["…"] if len(items) > MOST_LISTED else []))
    if found.kind in ("gun", "rake"):
        return text("In each period it fires {objects}.", objects=objects)
    if found.kind in ("still life", "oscillator", "spaceship"):
        return text("It is made of {objects}.", objects=objects)
    if found.kind == "settles":
        return text("It leaves {objects}.", objects=objects)
    return text("In each period it leaves {objects}.", objects=objects)
