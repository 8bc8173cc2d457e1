"""Formats a spaceship's speed. The page imports this, so it must run in MicroPython."""


def speed(period: int, displacement: tuple[int, int]) -> str:
    """Return the speed in lowest terms, such as c/2, 2c/5 or (2,1)c/6."""
    across, along = sorted(map(abs, displacement))
    common = _common_factor(period, _common_factor(along, across))
    across, along, period = across // common, along // common, period // common
    if heading(displacement) == "oblique":
        return f"({along},{across})c/{period}"
    cells = str(along) if along > 1 else ""
    return cells + ("c" if period == 1 else f"c/{period}")


def heading(displacement: tuple[int, int]) -> str:
    across, along = sorted(map(abs, displacement))
    if not across:
        return "orthogonal"
    return "diagonal" if across == along else "oblique"


def _common_factor(first: int, second: int) -> int:
    """Return the greatest common divisor. MicroPython has no math.gcd."""
    while second:
        first, second = second, first % second
    return first
