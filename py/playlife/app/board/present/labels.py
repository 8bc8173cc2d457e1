"""Where a script's labels are on the canvas. The page draws their text."""

from playlife.app.board.document.document import Document
from playlife.app.board.parts import Parts
from playlife.app.board.present.camera import present_shot
from playlife.app.messages.present import PlacedLabel
from playlife.scripts.camera_path import place_label
from playlife.scripts.script import Script
from playlife.scripts.syntax import filled

_MOST_SHOWN = 200
_SMALLEST, _LARGEST = 3, 300  # CSS pixels
_BEYOND_THE_EDGE = 300  # A label centred this many pixels off the canvas may still be partly visible.
# While editing, any label can be found and changed.
_EDITED_SIZES = 12, 40
_FAINTEST_EDITED = 0.45


def fields_of(document: Document) -> dict[str, str]:
    return {"N": document.name, "O": document.author, "R": str(document.rule)}


def placed(parts: Parts, script: Script, moment: float, editing: bool) -> list[PlacedLabel]:
    viewport, universe = parts.viewport, parts.document.universe
    if not script.labels or not (shot := present_shot(viewport)):
        return []
    fields = fields_of(parts.document) | {"G": f"{universe.generation:,}", "P": f"{universe.population:,}"}
    width, height = (side / viewport.ratio + _BEYOND_THE_EDGE for side in viewport.window[2:4])
    shown: list[PlacedLabel] = []
    for index, label in enumerate(script.labels):
        look = place_label(label, script.track, moment, shot)
        size, opacity = min(look.size, _LARGEST), look.opacity
        if editing:
            size, opacity = max(_EDITED_SIZES[0], min(size, _EDITED_SIZES[1])), max(opacity, _FAINTEST_EDITED)
        if not opacity or size < _SMALLEST or len(shown) == _MOST_SHOWN:
            continue
        x, y = viewport.on_canvas(look.x, look.y)
        if -_BEYOND_THE_EDGE < x < width and -_BEYOND_THE_EDGE < y < height:
            shown.append(
                PlacedLabel(
                    index=index,
                    text=filled(label.text, {} if editing else fields),
                    x=round(x, 1),
                    y=round(y, 1),
                    size=round(size, 1),
                    opacity=round(opacity, 2),
                    angle=label.style.angle,
                )
            )
    return shown
