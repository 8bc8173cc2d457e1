"""What the view shows during a challenge."""

from playlife.app.board.challenges.pictures import Scene
from playlife.app.board.context import BoardContext
from playlife.quadtree import Rect
from playlife.render.regions import grown

# The smallest cells that are easy to draw on, in CSS pixels.
_FINGER_CELL, _MOUSE_CELL = 20, 8


class ChallengeView:
    """Shows the whole scene, or only the region where the whole would make cells too small to draw on."""

    def __init__(self, context: BoardContext, scene: Scene, drawn_by_hand: bool) -> None:
        self._viewport, self._preferences, self._scene = context.viewport, context.preferences, scene
        self._region = scene.region if drawn_by_hand else None
        self._chosen_for: Rect | None = None  # The open area, while the user has not changed the view.
        self._editing_view: Rect | None = None
        self._whole = True

    def show_for_editing(self) -> None:
        self._show(self._scene.box)
        least = _FINGER_CELL if self._preferences.touch else _MOUSE_CELL
        for margin in (1, 0):
            if self._region and self._viewport.cell_size < least:
                self._show(self._region, margin=margin)
        self._chosen_for = self._viewport.open_area

    def follow_layout(self) -> None:
        """Choose again if the room has changed, as it does when the card arrives."""
        if self._viewport.framed and self._chosen_for not in (None, self._viewport.open_area):
            self.show_for_editing()

    def switch(self) -> None:
        """Fit shows the whole scene, and pressed again, the region."""
        self._show(
            self._region if self._region and self._whole and self._viewport.framed else self._scene.box
        )

    def show_run(self, follow: bool) -> None:
        self._editing_view = self._editing_view or self._viewport.cells_in_view
        self._show(self._scene.box, follow)

    def end_run(self) -> None:
        if view := self._editing_view:
            self._viewport.show(view)
            self._viewport.watching = self._editing_view = None

    def _show(self, cells: Rect, follow: bool = False, margin: int = 1) -> None:
        self._whole, self._chosen_for = cells == self._scene.box, None
        self._viewport.show(grown(cells, margin))
        if not follow:
            self._viewport.watching = None
