"""Computes where a script's camera and labels are at a given moment."""

import math
from typing import NamedTuple

from playlife.scripts.script import Label, Pair, Script, Waypoint

_FADING_ZOOMS = 4  # A label disappears at this factor above or below its own zoom.


class CameraView(NamedTuple):
    """The point in the middle of the view, where (0.5, 0.5) is the middle of cell (0, 0), and pixels per cell."""

    x: float
    y: float
    zoom: float


class LabelPlacement(NamedTuple):
    """Where and how a label is drawn, in the coordinates of `CameraView`."""

    x: float
    y: float
    size: float
    opacity: float


def targets(script: Script, whole: CameraView, fitted: CameraView) -> list[CameraView]:
    """Return the view at each waypoint.

    `whole` fits the starting cells, and supplies any missing values. `fitted` fits the current cells, for
    AUTOFIT.
    """
    views, view = [], whole
    for waypoint in script.waypoints:
        view = CameraView(
            view.x if waypoint.x is None else waypoint.x,
            view.y if waypoint.y is None else waypoint.y,
            view.zoom if waypoint.zoom is None else waypoint.zoom,
        )
        view = fitted if waypoint.fitting else view
        views.append(view)
    return views


def between(start: CameraView, end: CameraView, share: float, leg: Waypoint) -> CameraView:
    def progress(axis: str) -> float:
        return share if axis in leg.even else share * share * (3 - 2 * share)

    return CameraView(
        start.x + (end.x - start.x) * progress("X"),
        start.y + (end.y - start.y) * progress("Y"),
        start.zoom * (end.zoom / start.zoom) ** progress("ZOOM"),
    )


def tracked(view: CameraView, track: Pair, generation: float) -> CameraView:
    return CameraView(view.x + track[0] * generation, view.y + track[1] * generation, view.zoom)


def place_label(
    label: Label, track: Pair, generation: float, view: CameraView, fading: bool = True
) -> LabelPlacement:
    """Without `fading`, the zoom either shows the label fully or hides it."""
    style = label.style
    carried = 0 if label.fixed else generation
    drifted = generation - (style.span[0] if style.span else 0)
    x = label.x + 0.5 + track[0] * carried + style.drift[0] * drifted
    y = label.y + 0.5 + track[1] * carried + style.drift[1] * drifted
    size = style.size * (view.zoom / label.zoom if style.scales else 1)
    if style.reach is not None and math.dist((x, y), view[:2]) > style.reach:
        return LabelPlacement(x, y, size, 0)
    by_zoom = _by_zoom(label, view.zoom)
    opacity = (
        style.opacity * (by_zoom if fading else math.ceil(by_zoom)) * _by_time(style.span, int(generation))
    )
    return LabelPlacement(x, y, size, opacity)


def _by_zoom(label: Label, zoom: float) -> float:
    """Return a label's opacity at this zoom. By default it fades from z/2 to z/4, and from 2z to 4z."""
    least, most = label.style.zooms or (label.zoom / _FADING_ZOOMS, label.zoom * _FADING_ZOOMS)
    if not least <= zoom <= most:
        return 0
    fading = min(1, math.log2(most / least) / 4)
    return min(1, math.log2(zoom / least) / fading, math.log2(most / zoom) / fading) if fading else 1


def _by_time(span: tuple[int, int, int] | None, generation: int) -> float:
    if not span:
        return 1
    first, last, fade = span
    inside = min(generation - first, last - generation)
    return 0 if inside < 0 else min(1, (inside + 1) / (fade + 1))
