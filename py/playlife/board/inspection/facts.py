"""What the analysis found, as plain facts for the page to word."""

import math

from playlife.board.outlines import thumbnail
from playlife.engine import Universe
from playlife.lexicon.analysis.identity import Identity
from playlife.lexicon.analysis.objects import UNSETTLED, Piece
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import Rule

Facts = dict[str, object]


def of_identity(identity: Identity, pattern: Pattern) -> Facts:
    dx, dy = identity.displacement or (0, 0)
    hexagonal = pattern.rule.transition.neighbourhood == "H"
    across = 2 * dx - dy if hexagonal else dx  # As it is seen, where rows are sheared.
    return {
        "kind": identity.kind,
        "period": f"{identity.period or 0:,}",
        "speed": speed(dx, dy, identity.period or 1),
        "heading": [_sign(across), _sign(dy)],
        "oblique": _is_oblique(dx, dy) and not hexagonal,
        "generation": f"{identity.generation or 0:,}",
        "output": [[name, f"{count:,}"] for name, count in identity.output.items() if name != UNSETTLED],
        "apgcode": identity.apgcode or "",
        "name": identity.name or "",
        "slug": identity.slug or "",
    }


def of_piece(piece: Piece, rule: Rule) -> Facts:
    if not (cycle := piece.cycle):
        return {"name": "", "kind": UNSETTLED, "period": ""}
    kind = "spaceship" if cycle.moves else "oscillator" if cycle.period > 1 else "still life"
    return {"name": piece.label(rule), "kind": kind, "period": f"{cycle.period:,}"}


def picture_of(piece: Piece) -> str:
    return thumbnail(Universe(Pattern(Quadtree.from_cells(list(piece.cells))))) if piece.cycle else ""


def speed(dx: int, dy: int, period: int) -> str:
    """As Life's players write it: c/4, 2c/5, or (2,1)c/6."""
    major, minor = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if _is_oblique(dx, dy):
        return f"({major},{minor})c/{period}"
    cells, generations = (each // math.gcd(major, period) for each in (major, period))
    return f"{'' if cells == 1 else cells}c/{generations}".removesuffix("/1") if major else ""


def _is_oblique(dx: int, dy: int) -> bool:
    return bool(dx and dy) and abs(dx) != abs(dy)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
