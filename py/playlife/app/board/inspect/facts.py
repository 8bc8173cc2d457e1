"""Converts the results of an analysis into messages. The page turns those into sentences."""

from playlife.analysis import wording
from playlife.analysis.identity import Identity
from playlife.analysis.objects import UNSETTLED, Piece
from playlife.app.board.inspect import period_map
from playlife.app.board.view.thumbnails import thumbnail
from playlife.app.messages.inspect import Identified, Thing
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot
from playlife.text import speeds


def of_identity(identity: Identity, pattern: Snapshot, selection: bool) -> Identified:
    dx, dy = identity.displacement or (0, 0)
    hexagonal = pattern.rule.traits.lattice == "hexagons"
    # Hexagonal rows are drawn sheared, so use the direction on screen.
    across = 2 * dx - dy if hexagonal else dx
    return Identified(
        at=str(pattern.generation),
        selection=selection,
        kind=identity.kind,
        period=f"{identity.period or 0:,}",
        speed=speeds.speed(identity.period or 1, (dx, dy)),
        heading=[_sign(across), _sign(dy)],
        oblique=speeds.heading((dx, dy)) == "oblique" and pattern.rule.traits.lattice == "squares",
        generation="" if identity.generation is None else f"{identity.generation:,}",
        output=[[name, f"{count:,}"] for name, count in identity.output.items() if name != UNSETTLED],
        apgcode=identity.apgcode or "",
        name=identity.name or "",
        slug=identity.slug or "",
        figures=[[name, *values] for name, values in wording.figures(identity).items()],
        cell_periods=period_map.legend(identity),
        chart=period_map.chart(identity),
    )


def of_piece(piece: Piece, rule: ParsedRule) -> Thing:
    if not (cycle := piece.cycle):
        return Thing(name="", kind=UNSETTLED, period="")
    kind = "spaceship" if cycle.moves else "oscillator" if cycle.period > 1 else "still life"
    return Thing(name=piece.label(rule), kind=kind, period=f"{cycle.period:,}")


def picture_of(piece: Piece) -> str:
    return thumbnail(Simulation(Snapshot(Quadtree.from_cells(list(piece.cells))))) if piece.cycle else ""


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
