"""The starter's picture of the board."""

from playlife.app.page.shell.dom import by_id
from playlife.app.page.starter.run import Run
from playlife.app.page.starter.strokes import strokes
from playlife.motion.camera import SMALLEST_RULED_CELL

_MAJOR_EVERY = 10  # Cells between major grid lines, as on the real board.


class SvgRenderer:
    """Draws the starter's cells and grid as an SVG, in the same place, pixels and colours as the canvas."""

    def __init__(self) -> None:
        self._root, self._cells, self._grid = by_id("poster"), by_id("poster-cells"), by_id("poster-grid")
        self._settled, self._born = by_id("poster-settled"), by_id("poster-born")
        self._drawn: tuple[Run, int] | None = None
        self._window: tuple[int, ...] = ()

    def clear(self) -> None:
        self._drawn = None
        self._root.setAttribute("hidden", "")
        for path in (self._settled, self._born):
            path.removeAttribute("d")

    def show(self, run: Run) -> None:
        viewport, board = run.viewport, run.board
        (left, top), size = viewport.corner, viewport.pixels
        if self._drawn != (run, run.generation):
            self._drawn = run, run.generation
            survivors = run.survivors
            self._settled.setAttribute("d", strokes(board, survivors))
            self._born.setAttribute("d", strokes(board, run.cells ^ survivors))
            self._root.removeAttribute("hidden")
        x, y = board.x * size - left, board.y * size - top
        self._cells.setAttribute("transform", f"translate({x} {y}) scale({size})")
        window = size, viewport.width, viewport.height
        if self._window != window:
            self._window = window
            self._root.setAttribute("viewBox", f"0 0 {viewport.width} {viewport.height}")
            self._rule(
                size, max(1, int(viewport.ratio)) if size >= SMALLEST_RULED_CELL * viewport.ratio else 0
            )
        tile = _MAJOR_EVERY * size
        self._grid.setAttribute("patternTransform", f"translate({-left % tile} {-top % tile})")

    def _rule(self, size: int, thickness: int) -> None:
        tile = _MAJOR_EVERY * size
        lines = [
            f"M{at} 0h{thickness}v{tile}H{at}zM0 {at}h{tile}v{thickness}H0z" for at in range(0, tile, size)
        ]
        by_id("poster-major").setAttribute("d", lines[0])
        by_id("poster-minor").setAttribute("d", "".join(lines[1:]))
        for side in ("width", "height"):
            self._grid.setAttribute(side, tile)
