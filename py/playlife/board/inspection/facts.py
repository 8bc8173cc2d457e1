"""What the analysis found, as plain facts for the page to word."""

from playlife.board.outlines import thumbnail
from playlife.engine import Universe
from playlife.lexicon.analysis.identity import Identity
from playlife.lexicon.analysis.objects import UNSETTLED, Piece
from playlife.lexicon.wording import speed
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree
from playlife.rules import Rule

Facts = dict[str, object]


def of_identity(identity: Identity, rule: Rule) -> Facts:
    dx, dy = identity.displacement or (0, 0)
    hexagonal = rule.transition.neighbourhood == "H"
    across = 2 * dx - dy if hexagonal else dx  # As it is seen, where rows are sheared.
    pace, path = speed(identity.period or 1, (dx, dy)).split()
    return {
        "kind": identity.kind,
        "period": f"{identity.period or 0:,}",
        "speed": pace,
        "heading": [_sign(across), _sign(dy)],
        "oblique": path == "oblique" and not hexagonal,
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


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
