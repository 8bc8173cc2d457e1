"""Puts the view where a script says, until the user moves it."""

import math
import time

from playlife.app.board.context import BoardContext
from playlife.motion.camera import FITTED_SHARE
from playlife.quadtree import Rect
from playlife.render.viewport import Viewport
from playlife.scripts import camera_path
from playlife.scripts.camera_path import CameraView
from playlife.scripts.script import FARTHEST, LARGEST_FITTED_ZOOM, Script

# A script's zoom is meant for a view of about this width, in CSS pixels. Others show as many cells.
_NARROWEST, _WIDEST = 600, 750
_ASPECT = 1.25
_MOST_CROPPED = 1.1  # The cell size may be rounded up by this factor to reach whole pixels.
_EASING_SECONDS = 0.14
_NEGLIGIBLE_PIXELS = 0.5
_NEGLIGIBLE_DOUBLINGS = 0.005
_GROWING_ROOM = 1.2
_LEAST_FILLED = 0.4  # AUTOFIT zooms in again when the cells fill less than this share of the view.
_REST_PER_LOOK = 20


def zoom_unit(viewport: Viewport) -> float:
    """The cell size on this screen of a script's zoom 1."""
    area = viewport.open_area
    width = min(area.width, _ASPECT * area.height) / viewport.ratio
    return width / max(_NARROWEST, min(width, _WIDEST))


def present_shot(viewport: Viewport) -> CameraView | None:
    """The current view in a script's terms, or None if it is zoomed out farther than a script allows."""
    seen = viewport.cells_in_view
    if max(map(abs, seen)) > FARTHEST:
        return None
    return CameraView(*viewport.point_in_middle, viewport.cell_size * viewport.stretch / zoom_unit(viewport))


def for_any_screen(shot: CameraView, viewport: Viewport, cells: Rect | None) -> CameraView:
    """Zoom the shot out if a screen of another shape would crop the cells that are in view."""
    if not cells or not (seen := cells.overlap(viewport.cells_in_view)):
        return shot
    across = 2 * max(shot.x - seen.x, seen.right - shot.x)
    down = 2 * max(shot.y - seen.y, seen.bottom - shot.y)
    zoom = _NARROWEST / max(across, _ASPECT * down)
    return shot._replace(zoom=zoom) if shot.zoom > zoom * _WIDEST / _NARROWEST else shot


class ScriptCamera:
    """Moves the view as a script directs, until the user pans or zooms."""

    def __init__(self, context: BoardContext, script: Script) -> None:
        self._context, self._viewport, self._script = context, context.viewport, script
        self._whole = self._fitted = context.document.start.cells.bounds or Rect(0, 0, 1, 1)
        self._in_charge = self._taking = False
        self._arriving = False  # From when the camera is taken until the board has reached that generation.
        self._leaving: CameraView | None = None  # Where an easing is to begin.
        self._lag = 0.0, 0.0, 0.0  # How far the view is from the script's: pixels, pixels and doublings.
        self._calm_at = 0, 0.0, 0.0  # With reduced motion, where the script was when the camera was taken.
        self._targets: list[CameraView] = []
        self._targets_for: object = None
        self._looked_at, self._next_look = -1, 0.0

    @property
    def pending(self) -> bool:
        return self._in_charge and any(self._lag)

    def take(self, easing: bool) -> None:
        self._in_charge = self._taking = self._arriving = True
        self._lag, self._next_look = (0, 0, 0), 0
        self._leaving = present_shot(self._viewport) if easing else None

    def release(self) -> None:
        if self._in_charge and self._viewport.directed:
            self._viewport.pan(0, 0)
        self._in_charge = False

    def shoot(self, leg: int, share: float, moment: float, seconds: float) -> None:
        viewport, calm = self._viewport, self._context.preferences.reduced_motion
        taking, self._taking = self._taking, False
        self._in_charge &= taking or viewport.directed
        if not self._in_charge:
            return
        if taking:
            self._calm_at = leg, share, moment
        if calm:
            leg, share, moment = self._calm_at
        leg = min(leg, len(self._script.waypoints) - 1)
        arriving, self._arriving = self._arriving, self._arriving and self._context.playback.travelling
        if self._script.waypoints[leg].fitting and (arriving or not calm) and self._refit() and not taking:
            self._leaving = present_shot(viewport)
        if max(map(abs, (*self._whole, *self._fitted))) > FARTHEST:
            self.release()
            return
        targets = self._sharp_targets()
        shot = camera_path.between(targets[max(0, leg - 1)], targets[leg], share, self._script.waypoints[leg])
        shot = camera_path.tracked(shot, self._script.track, moment)
        shot = shot if calm else self._eased(shot, seconds)
        size = shot.zoom * zoom_unit(viewport)
        viewport.look_at(shot.x, shot.y, size, gliding=not math.isclose(size, viewport.sharp_size(size)))

    def _eased(self, shot: CameraView, seconds: float) -> CameraView:
        """The lag is kept in pixels, so that the target comes steadily to the middle, whatever the zoom does."""
        if leaving := self._leaving:
            self._leaving = None
            across, down = (leaving.x - shot.x) * leaving.zoom, (leaving.y - shot.y) * leaving.zoom
            self._lag = across, down, math.log2(leaving.zoom / shot.zoom)
        across, down, doublings = (lag * math.exp(-seconds / _EASING_SECONDS) for lag in self._lag)
        if math.hypot(across, down) < _NEGLIGIBLE_PIXELS and abs(doublings) < _NEGLIGIBLE_DOUBLINGS:
            across = down = doublings = 0
        self._lag, zoom = (across, down, doublings), shot.zoom * 2**doublings
        return CameraView(shot.x + across / zoom, shot.y + down / zoom, zoom)

    def _refit(self) -> bool:
        """Whether the cells have outgrown what was fitted, or shrunk well inside it."""
        document, began = self._context.document, time.perf_counter()
        if document.revision == self._looked_at or (self._context.playback.busy and began < self._next_look):
            return False
        box, fitted = document.universe.bounds, self._fitted
        self._looked_at = document.revision
        self._next_look = began + _REST_PER_LOOK * (time.perf_counter() - began)
        if not box or (box.overlap(fitted) == box and max(box[2:]) >= _LEAST_FILLED * max(fitted[2:])):
            return False
        margin = round(min(max(box[2:]), FARTHEST) * (_GROWING_ROOM - 1) / 2) + 1
        self._fitted = Rect(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)
        return True

    def _sharp_targets(self) -> list[CameraView]:
        viewport = self._viewport
        if (facts := (viewport.open_area, viewport.ratio, self._fitted)) != self._targets_for:
            wanted = camera_path.targets(
                self._script, self._showing(self._whole), self._showing(self._fitted)
            )
            self._targets = [shot._replace(zoom=self._sharp(shot.zoom)) for shot in wanted]
            self._targets_for = facts
        return self._targets

    def _showing(self, cells: Rect) -> CameraView:
        viewport, area = self._viewport, self._viewport.open_area
        pixels = min(area.width / viewport.footprint(cells).width, area.height / cells.height)
        zoom = min(FITTED_SHARE * pixels / viewport.ratio / zoom_unit(viewport), LARGEST_FITTED_ZOOM)
        return CameraView(cells.x + cells.width / 2, cells.y + cells.height / 2, zoom)

    def _sharp(self, zoom: float) -> float:
        unit = zoom_unit(self._viewport)
        size = self._viewport.sharp_size(zoom * unit)
        if size > _MOST_CROPPED * zoom * unit:
            size = self._viewport.sharp_size(zoom * unit, at_most=True)
        return size / unit
