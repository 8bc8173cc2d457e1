"""Puts the view where a script says, until the user moves it."""

import math
import time

from playlife.app.board.context import BoardContext
from playlife.motion.camera import FITTED_SHARE, LARGEST_FITTED_ZOOM
from playlife.quadtree import Rect
from playlife.render.regions import grown
from playlife.render.viewport import Viewport
from playlife.scripts import camera_path
from playlife.scripts.camera_path import CameraView
from playlife.scripts.script import FARTHEST, Script

# A script's zoom is meant for a view of about this width, in CSS pixels. Others show as many cells.
_NARROWEST, _WIDEST = 600, 750
_ASPECT = 1.25
_MOST_CROPPED = 1.1  # The cell size may be rounded up by this factor to reach whole pixels.
_EASING_SECONDS = 0.14
_NEGLIGIBLE_PIXELS = 0.5
_NEGLIGIBLE_DOUBLINGS = 0.005
_GROWING_ROOM = 1.2
_LEAST_FILLED = 0.4  # AUTOFIT zooms in again when the cells fill less than this share of the view.
_REST_PER_MEASURE = 20  # AUTOFIT waits this many times as long as finding the bounds took.


def zoom_unit(viewport: Viewport) -> float:
    """The cell size on this screen of a script's zoom 1."""
    area = viewport.open_area
    width = min(area.width, _ASPECT * area.height) / viewport.ratio
    return width / max(_NARROWEST, min(width, _WIDEST))


def current_view(viewport: Viewport) -> CameraView | None:
    """The current view in a script's terms, or None if it is zoomed out farther than a script allows."""
    seen = viewport.cells_in_view
    if max(map(abs, seen)) > FARTHEST:
        return None
    return CameraView(*viewport.point_in_middle, viewport.cell_size * viewport.stretch / zoom_unit(viewport))


def for_any_screen(view: CameraView, viewport: Viewport, cells: Rect | None) -> CameraView:
    """Zoom the view out if a screen of another shape would crop the cells that are in view."""
    if not cells or not (seen := cells.overlap(viewport.cells_in_view)):
        return view
    across = 2 * max(view.x - seen.x, seen.right - view.x)
    down = 2 * max(view.y - seen.y, seen.bottom - view.y)
    zoom = _NARROWEST / max(across, _ASPECT * down)
    return view._replace(zoom=zoom) if view.zoom > zoom * _WIDEST / _NARROWEST else view


class ScriptCamera:
    """Moves the view as a script directs, until the user pans or zooms."""

    def __init__(self, context: BoardContext, script: Script) -> None:
        self._context, self._viewport, self._script = context, context.viewport, script
        self._whole = self._fitted = context.document.start.cells.bounds or Rect(0, 0, 1, 1)
        self._in_control = self._just_taken = False
        self._arriving = False  # From when the camera is taken until the board has reached that generation.
        self._eased_from: CameraView | None = None  # Where an easing is to begin.
        self._lag = 0.0, 0.0, 0.0  # How far the view is from the script's: pixels, pixels and doublings.
        self._frozen_at = 0, 0.0, 0.0  # With reduced motion, where the script was when the camera was taken.
        self._open_area = self._viewport.open_area
        self._targets: list[CameraView] = []
        self._targets_for: object = None
        self._measured_revision, self._next_measure = -1, 0.0

    @property
    def pending(self) -> bool:
        return self._in_control and any(self._lag)

    def take_control(self, easing: bool) -> None:
        """Follow the script from now on. With `easing` the view glides there, and otherwise it jumps."""
        self._in_control = self._just_taken = self._arriving = True
        self._lag, self._next_measure = (0, 0, 0), 0
        self._eased_from = current_view(self._viewport) if easing else None

    def release_control(self) -> None:
        if self._in_control and self._viewport.directed:
            self._viewport.pan(0, 0)
        self._in_control = False

    def update(self, leg: int, share: float, moment: float, seconds: float) -> None:
        """Set the view for a point `share` of the way along a leg.

        `moment` is the generations since the start, and `seconds` the time since the last frame.
        """
        viewport, reduced_motion = self._viewport, self._context.preferences.reduced_motion
        just_taken, self._just_taken = self._just_taken, False
        self._in_control &= just_taken or viewport.directed
        if not self._in_control:
            return
        if just_taken:
            self._frozen_at = leg, share, moment
        if reduced_motion:
            leg, share, moment = self._frozen_at
        leg = min(leg, len(self._script.waypoints) - 1)
        arriving, self._arriving = self._arriving, self._arriving and self._context.playback.seeking
        fitting = self._script.waypoints[leg].fitting and (arriving or not reduced_motion)
        if fitting and self._refit() and not just_taken:
            self._eased_from = current_view(viewport)
        resized, self._open_area = self._open_area != viewport.open_area, viewport.open_area
        if resized and any(self._lag):  # A card has appeared during a glide, which goes on from where it is.
            self._eased_from = current_view(viewport)
        if max(map(abs, (*self._whole, *self._fitted))) > FARTHEST:
            self.release_control()
            return
        targets = self._sharp_targets()
        view = camera_path.between(targets[max(0, leg - 1)], targets[leg], share, self._script.waypoints[leg])
        view = camera_path.tracked(view, self._script.track, moment)
        view = view if reduced_motion else self._eased(view, seconds)
        size = view.zoom * zoom_unit(viewport)
        viewport.look_at(view.x, view.y, size, gliding=not math.isclose(size, viewport.sharp_size(size)))

    def _eased(self, view: CameraView, seconds: float) -> CameraView:
        """The lag is kept in pixels, so that the target comes steadily to the middle, whatever the zoom does."""
        if start := self._eased_from:
            self._eased_from = None
            across, down = (start.x - view.x) * start.zoom, (start.y - view.y) * start.zoom
            self._lag = across, down, math.log2(start.zoom / view.zoom)
        across, down, doublings = (lag * math.exp(-seconds / _EASING_SECONDS) for lag in self._lag)
        if math.hypot(across, down) < _NEGLIGIBLE_PIXELS and abs(doublings) < _NEGLIGIBLE_DOUBLINGS:
            across = down = doublings = 0
        self._lag, zoom = (across, down, doublings), view.zoom * 2**doublings
        return CameraView(view.x + across / zoom, view.y + down / zoom, zoom)

    def _refit(self) -> bool:
        """Fit again, and return True, if the cells have outgrown what was fitted or shrunk well inside it."""
        document, began = self._context.document, time.perf_counter()
        too_soon = self._context.playback.busy and began < self._next_measure
        if too_soon or document.revision == self._measured_revision:
            return False
        box, fitted = document.universe.bounds, self._fitted
        self._measured_revision = document.revision
        self._next_measure = began + _REST_PER_MEASURE * (time.perf_counter() - began)
        if not box or (box.overlap(fitted) == box and max(box[2:]) >= _LEAST_FILLED * max(fitted[2:])):
            return False
        margin = round(min(max(box[2:]), FARTHEST) * (_GROWING_ROOM - 1) / 2) + 1
        self._fitted = grown(box, margin)
        return True

    def _sharp_targets(self) -> list[CameraView]:
        """The view at each waypoint, with its zoom rounded so that cells are whole pixels."""
        viewport = self._viewport
        if (facts := (viewport.open_area, viewport.ratio, self._fitted)) != self._targets_for:
            wanted = camera_path.targets(
                self._script, self._view_of(self._whole), self._view_of(self._fitted)
            )
            self._targets = [view._replace(zoom=self._sharp(view.zoom)) for view in wanted]
            self._targets_for = facts
        return self._targets

    def _view_of(self, cells: Rect) -> CameraView:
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
