"""Formats an identity as the English text and JSON of `playlife identify`."""

from playlife.analysis.fate_result import Fate
from playlife.analysis.identity_result import ATTRIBUTES, Identity
from playlife.text import speeds


def speed(period: int, displacement: tuple[int, int]) -> str:
    """Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique"."""
    return f"{speeds.speed(period, displacement)} {speeds.heading(displacement)}"


def summary(fate: Fate | Identity) -> str:
    match fate.kind:
        case "settles" if fate.generation is None:
            return "already settled"
        case "dies" | "settles":
            return f"{fate.kind} at generation {fate.generation:,}"
        case "grows":
            return f"still growing steadily after {fate.generation:,} generations"
        case "unknown":
            return f"not settled within {fate.generation:,} generations"
    if fate.kind == "still life" or not (fate.period and fate.displacement):
        return fate.kind
    moving = f", {speed(fate.period, fate.displacement)}" if any(fate.displacement) else ""
    return f"{fate.kind}, period {fate.period:,}{moving}"


def lines(found: Identity) -> list[str]:
    output = {"settles": "leaves", "still life": "made of", "oscillator": "made of", "spaceship": "made of"}
    moves = found.displacement and any(found.displacement)
    said = {
        "name": found.name,
        "kind": summary(found),
        "displacement": moves and "x={} y={}".format(*found.displacement or ()),
        "apgcode": found.apgcode,
        output.get(found.kind, "each period"): ", ".join(f"{n:,} {name}" for name, n in found.output.items()),
    }
    for name, values in figures(found).items():
        said[name] = " to ".join(values)
    said["cell periods"] = ", ".join(
        f"{n:,} of period {period:,}" for period, n in found.cell_periods.items()
    )
    return [f"{label}: {value}" for label, value in said.items() if value]


def figures(found: Identity) -> dict[str, list[str]]:
    """Format each statistic that applies, as one value or as a minimum and a maximum."""
    # The box of all phases says nothing new if every phase fills it.
    overall = [found.overall_box] if found.overall_box and found.boxes != (found.overall_box,) * 2 else []
    population = "final population" if found.kind == "settles" else "population"
    written = {
        population: [f"{count:,}" for count in found.populations or ()],
        "box": [f"{width:,}×{height:,}" for width, height in found.boxes or ()],
        "box of all phases": [f"{width:,}×{height:,}" for width, height in overall],
        "heat": _number(found.heat),
        "rotor": _number(found.rotor),
        "stator": _number(found.stator),
        "volatility": _number(found.volatility),
        "mod": _number(found.mod),
        "symmetry": [found.symmetry] if found.symmetry else [],
        "rules": list(found.rules or ()),
    }
    return {name: list(dict.fromkeys(values)) for name, values in written.items() if values}


def as_json(found: Identity) -> dict[str, object]:
    return {name: getattr(found, name) for name in ATTRIBUTES}


def _number(value: float | None) -> list[str]:
    return [] if value is None else [f"{value:,.2f}".rstrip("0").rstrip(".")]
