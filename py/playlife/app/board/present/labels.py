"""Where a script's labels are on the canvas. The page draws their text."""

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Document
from playlife.app.board.present.camera import current_view
from playlife.app.board.present.label_layout import Box, box_of, free_place
from playlife.app.messages.present import PlacedLabel
from playlife.render.viewport import Viewport
from playlife.scripts.camera_path import place_label
from playlife.scripts.script import Script
from playlife.scripts.syntax import filled

_MOST_SHOWN = 200
_SMALLEST, _LARGEST = 3, 300  # CSS pixels
_BEYOND_THE_EDGE = 300  # A label centred this many pixels off the canvas may still be partly visible.
# While editing, any label can be found and changed.
_EDITED_SIZES = 12, 40
_FAINTEST_EDITED = 0.45
_PRESENTED_SCALE = 1.5
_LARGEST_PHONE = 660, 500  # Present does not enlarge labels on a screen this narrow or this low.
# A step's label that is outside the view by up to this share of it shows on a wider screen, so it is brought in.
_WIDER_SCREEN = 1 / 3


def fields_of(document: Document) -> dict[str, str]:
    return {"N": document.name, "O": document.author, "R": str(document.rule)}


def placed(context: BoardContext, script: Script, moment: float, editing: bool) -> list[PlacedLabel]:
    viewport, universe = context.viewport, context.document.universe
    if not script.labels or not (view := current_view(viewport)):
        return []
    fields = fields_of(context.document) | {"G": f"{universe.generation:,}", "P": f"{universe.population:,}"}
    width, height = (side / viewport.ratio for side in viewport.window[2:4])
    enlarged = context.modes.is_active("present") and width > _LARGEST_PHONE[0] and height > _LARGEST_PHONE[1]
    has_legs = len(script.waypoints) > 1
    shown: list[PlacedLabel] = []
    for index, label in enumerate(script.labels):
        placement = place_label(label, script.track, moment, view, fading=label.style.scales or not has_legs)
        size, opacity = min(placement.size, _LARGEST), placement.opacity
        if editing:
            size, opacity = max(_EDITED_SIZES[0], min(size, _EDITED_SIZES[1])), max(opacity, _FAINTEST_EDITED)
        if not opacity or size < _SMALLEST or len(shown) == _MOST_SHOWN:
            continue
        x, y = viewport.on_canvas(placement.x, placement.y)
        if max(-x, -y, x - width, y - height) < _BEYOND_THE_EDGE:
            shown.append(
                PlacedLabel(
                    index=index,
                    text=filled(label.text, {} if editing else fields),
                    x=round(x, 1),
                    y=round(y, 1),
                    size=round(size * (_PRESENTED_SCALE if enlarged else 1), 1),
                    opacity=round(opacity, 2),
                    angle=label.style.angle,
                )
            )
    return shown if editing else _arranged(shown, script, viewport)


def _arranged(labels: list[PlacedLabel], script: Script, viewport: Viewport) -> list[PlacedLabel]:
    """Keep upright labels of a fixed size whole and apart. The others are part of the picture, and stay put."""
    left, top, width, height = (side / viewport.ratio for side in viewport.open_area)
    area = Box(left + width / 2, top + height / 2, width, height)
    in_a_step = viewport.directed and len(script.waypoints) > 1
    arranged: list[PlacedLabel] = []
    taken: list[Box] = []
    for label in labels:
        style, box = script.labels[label["index"]].style, box_of(label)
        reach = 2 * _WIDER_SCREEN if in_a_step and not any(style.drift) else 0
        if style.scales or style.angle:
            arranged.append(label)
        elif area.overlaps(Box(box.x, box.y, reach * width, reach * height)) and (
            place := free_place(box, area, taken)
        ):
            taken.append(place)
            label["x"], label["y"] = round(place.x, 1), round(place.y, 1)
            arranged.append(label)
    return arranged
