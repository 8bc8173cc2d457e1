"""What `playlife identify` says, in English."""

from playlife import speeds
from playlife.analysis.findings import Fate


def speed(period: int, displacement: tuple[int, int]) -> str:
    """Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique"."""
    return f"{speeds.speed(period, displacement)} {speeds.heading(displacement)}"


def summary(fate: Fate) -> str:
    match fate.kind:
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
