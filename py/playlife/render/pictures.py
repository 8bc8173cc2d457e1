"""Pictures for the library and notebooks. They show the whole pattern in the page's light colours."""

import base64
import operator

from playlife.errors import PatternError
from playlife.limits import FASTEST_RATE
from playlife.quadtree.slices import Work, finish, finish_within
from playlife.render.export.image_exporter import ImageExporter
from playlife.render.export.picture import Picture, PictureFormat, PictureRequest
from playlife.render.theme import Theme
from playlife.snapshot import Snapshot

COLOURS = {
    "background": "fafbf8",
    "cell": "14513f",
    "grid": "e5eae2",
    "major": "d2d9cf",
    "outside": "e3e7e1",
    "edge": "8c9a92",
}
NOTEBOOK_SECONDS = 3.0
_NOTEBOOK_SIDE = 480  # Pixels
_FRAMES_WITHOUT_A_LOOP = 100


def picture(pattern: Snapshot, format: PictureFormat, frames: int | None, rate: int) -> bytes:
    if not 1 <= operator.index(rate) <= FASTEST_RATE:
        raise PatternError("A GIF shows from 1 to {limit} generations a second.", limit=FASTEST_RATE)
    return finish(_making(pattern, format, frames, rate)).data


def animation(pattern: Snapshot, rate: int) -> str | None:
    """Return an animated GIF as HTML for a notebook, or None if the pattern is empty or takes too long."""
    try:
        picture = finish_within(_making(pattern, "gif", None, rate, _NOTEBOOK_SIDE), NOTEBOOK_SECONDS)
    except PatternError:
        return None
    if picture is None:
        return None
    data = base64.b64encode(picture.data).decode()
    return f'<img src="data:image/gif;base64,{data}" alt="The pattern, running">'


def still(pattern: Snapshot) -> str | None:
    """An SVG for a notebook. None if the pattern is empty."""
    if not pattern.cells.bounds:
        return None
    return finish(_making(pattern, "svg", 1, 1, _NOTEBOOK_SIDE)).data.decode()


def _making(
    pattern: Snapshot, format: PictureFormat, frames: int | None, rate: int, side: int | None = None
) -> Work[Picture]:
    if not pattern.cells.bounds:
        raise PatternError("An empty pattern has no picture.")
    count = _FRAMES_WITHOUT_A_LOOP if frames is None else operator.index(frames)
    request = PictureRequest(format=format, whole=True, loop=frames is None, frames=count, rate=rate)
    theme = Theme({name: bytes.fromhex(colour) for name, colour in COLOURS.items()})
    return (yield from ImageExporter(pattern, theme, ruled=True).make(request, pattern.cells.bounds, side))
